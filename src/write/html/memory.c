/* The memory map: a row for each 4 KB, on which every section is a link to its listing. */
#include <string.h>

#include "write/html/html.h"

enum { ROW_BYTES = 4096, ROW_HEIGHT = 22, MARGIN = 56, BYTES_PER_PIXEL = 4 };

typedef enum { USE_CODE, USE_DATA, USE_WORK, USE_SYSTEM, USE_GAME, USE_SCREEN, USE_FREE, USES } Use;

static const struct {
    const char *class, *title;
} uses[USES] = {
    {"code", "engines' code"},  {"data", "engines' data"},
    {"work", "working memory"}, {"system", "start-up, stack and game layer"},
    {"game", "your program"},   {"screen", "screen"},
    {"free", "free"},
};

typedef struct {
    GString *html;
    int first_row;
    uint8_t use_of[ADDRESS_SPACE]; /* USES where it is not ours */
} Atlas;

static Use use_of(const Section *section)
{
    if (section->owner != OWNER_ENGINE)
        return section->owner == OWNER_SCREEN ? USE_SCREEN : USE_SYSTEM;
    return section->blank ? USE_WORK : section_has_code(section) ? USE_CODE : USE_DATA;
}

/* `section` is the index of the one to link to, or negative. */
static void add_span(Atlas *atlas, int start, int end, Use use, const char *name, int section)
{
    GString *html = atlas->html;
    memset(atlas->use_of + start, use, end - start);
    if (section >= 0)
        html_add(html, "<a href=\"#s%d\">", section);
    html_add(html, "<path class=\"%s\" d=\"", uses[use].class);
    for (int at = start, next; at < end; at = next) {
        next = MIN(end, (at / ROW_BYTES + 1) * ROW_BYTES);
        g_string_append_printf(
            html, "M%g %dh%gv%dH%gz", MARGIN + (double)(at % ROW_BYTES) / BYTES_PER_PIXEL,
            (at / ROW_BYTES - atlas->first_row) * ROW_HEIGHT, (double)(next - at) / BYTES_PER_PIXEL,
            ROW_HEIGHT - 3, MARGIN + (double)(at % ROW_BYTES) / BYTES_PER_PIXEL);
    }
    html_add(html, "\"><title>%s: $%04x-$%04x, %s bytes</title></path>", name, start, end - 1,
             GROUPED(end - start));
    g_string_append(html, section >= 0 ? "</a>\n" : "\n");
}

static void add_gaps(Atlas *atlas)
{
    for (int start = 0, end; start < ADDRESS_SPACE; start = end + 1) {
        for (end = start; end < ADDRESS_SPACE && atlas->use_of[end] == USE_FREE;)
            end++;
        if (end > start)
            add_span(atlas, start, end, USE_FREE, uses[USE_FREE].title, -1);
    }
}

static Region extent_of(const Page *page)
{
    Region extent = {ADDRESS_SPACE, 0, 0};
    for (const Region *region = page->build->machine->regions; region->end; region++)
        extent = (Region){MIN(extent.start, region->start), MAX(extent.end, region->end), 0};
    for (guint i = 0; i < page->sections->len; i++) {
        const Section *section = page->sections->pdata[i];
        extent.start = MIN(extent.start, section->address);
        extent.end = MAX(extent.end, section->address + section->size);
    }
    return extent;
}

static void add_legend(const Atlas *atlas)
{
    int bytes[USES + 1] = {0};
    for (int address = 0; address < ADDRESS_SPACE; address++)
        bytes[atlas->use_of[address]]++;
    html_add(atlas->html, "<ul class=\"legend\">");
    for (Use use = 0; use < USES; use++)
        if (bytes[use])
            html_add(atlas->html, "<li><i class=\"%s\"></i>%s <b>%s</b></li>", uses[use].class,
                     uses[use].title, GROUPED(bytes[use]));
    html_add(atlas->html, "</ul>\n");
}

void memory_write(const Page *page, GString *html)
{
    const Build *build = page->build;
    Region extent = extent_of(page);
    g_autofree Atlas *atlas = g_new(Atlas, 1);
    atlas->html = html;
    atlas->first_row = extent.start / ROW_BYTES;
    memset(atlas->use_of, USES, sizeof atlas->use_of);
    int rows = ceil_div(extent.end, ROW_BYTES) - atlas->first_row;
    html_add(html,
             "<p class=\"note\">Point at a block for its name, or follow it to its listing. The "
             "engines' code, data and working memory count against the budget.</p>\n"
             "<svg class=\"atlas\" viewBox=\"0 0 %d %d\" aria-label=\"Memory map\">\n",
             MARGIN + ROW_BYTES / BYTES_PER_PIXEL, rows * ROW_HEIGHT);
    for (int row = 0; row < rows; row++)
        html_add(html, "<text y=\"%d\">$%04x</text>", row * ROW_HEIGHT + 14,
                 (atlas->first_row + row) * ROW_BYTES);
    for (const Region *region = build->machine->regions; region->end; region++)
        if (region->kind != WITHHELD)
            memset(atlas->use_of + region->start, USE_FREE, region->end - region->start);
    if (build->game) {
        int start = layout_largest_gap(build->program, build->machine->regions).start;
        add_span(atlas, start, start + build->game_bytes, USE_GAME, uses[USE_GAME].title, -1);
    }
    for (guint i = 0; i < page->sections->len; i++) {
        const Section *section = page->sections->pdata[i];
        add_span(atlas, section->address, section->address + section->size, use_of(section),
                 section->name, i);
    }
    add_gaps(atlas);
    html_add(html, "</svg>\n");
    add_legend(atlas);
}
