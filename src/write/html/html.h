/* What the parts of report.html share. */
#pragma once

#include "write/html/exhibits.h"

typedef struct {
    const Build *build;
    const Exhibits *exhibits;
    GPtrArray *sections; /* those that take memory, by address; a link to one is #sINDEX */
} Page;

/* Appends markup. Every argument is escaped, so text from the user's files stays text. */
void html_add(GString *html, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* These append a data: address. The first takes over `bytes`. */
void html_add_data(GString *html, const char *type, GBytes *bytes);
void html_add_art(GString *html, const Art *art, const Machine *machine);

/* With commas between the thousands. The text lasts until the end of the calling block. */
#define GROUPED(number) html_group(number, (char[32]){0})
const char *html_group(int64_t number, char *buffer);

/* A cell of a table, with a bar behind its number. */
void html_add_bar(GString *html, int64_t value, int64_t most);

/* What an engine or the machine says that a field of the report means, or "". */
const char *page_meaning(const Page *page, const char *field);

bool section_has_code(const Section *section);

/* The parts. One that has nothing to say appends nothing. */
void film_write(const Page *page, GString *html);
void figures_write(const Page *page, GString *html);
void gallery_write(const Page *page, GString *html);
void assets_write(const Page *page, GString *html);
void charts_write(const Page *page, GString *html);
void walkthrough_write(const Page *page, GString *html);
void curve_write(const Page *page, GString *html);
void memory_write(const Page *page, GString *html);
void coverage_write(const Page *page, GString *html);
void listing_write(const Page *page, GString *html);
