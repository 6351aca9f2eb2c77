/* Every section as it was assembled, with the time of each instruction. There can be 30,000 lines,
 * so these are put together by hand and not through html_add. */
#include <string.h>

#include "write/dialect.h"
#include "write/html/html.h"

enum { DATA_LINES_SHOWN = 16, DATA_BYTES_SHOWN = 16, COMMENT_COLUMN = 24, TIME_COLUMNS = 13 };

typedef struct {
    const Build *build;
    GString *html, *line;
    GHashTable *labels; /* the names that are anchors */
    int sum;            /* of the times since the last label */
} Lister;

static bool is_word(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

static void add_text(GString *html, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '<' || text[i] == '&')
            g_string_append(html, text[i] == '<' ? "&lt;" : "&amp;");
        else
            g_string_append_c(html, text[i]);
    }
}

/* Makes each label a link. */
static void add_source(Lister *lister, char *text)
{
    while (*text) {
        size_t length = 1;
        while (is_word(*text) && is_word(text[length]))
            length++;
        char after = text[length];
        text[length] = '\0';
        if (length > 1 && g_hash_table_contains(lister->labels, text))
            g_string_append_printf(lister->html, "<a href=\"#l-%s\">%s</a>", text, text);
        else
            add_text(lister->html, text, length);
        text += length;
        *text = after;
    }
}

static void add_spaces(GString *html, int count)
{
    for (; count > 0; count--)
        g_string_append_c(html, ' ');
}

static void add_hex(GString *html, int byte)
{
    g_string_append_c(html, "0123456789abcdef"[byte >> 4]);
    g_string_append_c(html, "0123456789abcdef"[byte & 15]);
}

/* The address, and room for as many bytes as an instruction can have. */
static void add_place(Lister *lister, int address, int size)
{
    GString *html = g_string_append(lister->html, "<i>");
    add_hex(html, address >> 8);
    add_hex(html, address & 255);
    add_spaces(html, 2);
    for (int i = 0; i < size; i++)
        add_hex(html, lister->build->binary->bytes[address + i]);
    add_spaces(html, 2 * (LONGEST_OPCODE - size));
    g_string_append(html, "</i>");
}

static void describe_instruction(Lister *lister, const Instruction *instruction)
{
    int cycles = lister->build->machine->cycles(instruction->opcode, false);
    int taken = lister->build->machine->cycles(instruction->opcode, true);
    char time[32];
    lister->sum += cycles;
    if (taken == cycles)
        g_snprintf(time, sizeof time, "%4d   %6d", cycles, lister->sum);
    else
        g_snprintf(time, sizeof time, "%4d/%-2d%6d", cycles, taken, lister->sum);
    g_string_append(lister->html, time);
    dialect_fill(lister->line, instruction->opcode->syntax, instruction->operands);
}

static void describe_data(Lister *lister, const Item *item)
{
    add_spaces(lister->html, TIME_COLUMNS);
    if (item->kind == ITEM_SPACE) {
        g_string_printf(lister->line, "ds %d", item->size);
        return;
    }
    g_string_assign(lister->line, item->kind == ITEM_WORDS ? "dw" : "db");
    for (int i = 0; item->values[i] && i <= DATA_BYTES_SHOWN; i++)
        g_string_append(g_string_append_c(lister->line, i ? ',' : ' '),
                        i < DATA_BYTES_SHOWN ? item->values[i] : "…");
}

static void add_item(Lister *lister, const Section *section, const Item *item)
{
    GString *html = lister->html, *line = g_string_truncate(lister->line, 0);
    if (item->kind == ITEM_LABEL) {
        html_add(html, "<b id=\"l-%s\">%s:</b>", item->name, item->name);
        lister->sum = 0;
    } else if (item->kind != ITEM_COMMENT) {
        bool is_code = item->kind == ITEM_INSTRUCTION;
        add_place(lister, section->address + item->offset, is_code ? item->size : 0);
        if (is_code)
            describe_instruction(lister, &item->instruction);
        else
            describe_data(lister, item);
        add_spaces(html, 3);
        add_source(lister, line->str);
    }
    if (item->comment) {
        add_spaces(html, item->kind == ITEM_COMMENT ? 0 : MAX(1, COMMENT_COLUMN - (int)line->len));
        add_text(g_string_append(html, "<em>;"), item->comment, strlen(item->comment));
        g_string_append(html, "</em>");
    }
    g_string_append_c(html, '\n');
}

/* A long run of data is cut short. */
static void add_items(Lister *lister, const Section *section)
{
    int data_lines = lister->sum = 0;
    for (guint i = 0; i < section->items->len; i++) {
        const Item *item = section_item(section, i);
        bool is_data = item->kind > ITEM_INSTRUCTION;
        if (item->kind == ITEM_EQUATE || (is_data && item->size == 0))
            continue;
        data_lines = is_data ? data_lines + 1 : 0;
        if (data_lines <= DATA_LINES_SHOWN)
            add_item(lister, section, item);
        else if (data_lines == DATA_LINES_SHOWN + 1)
            g_string_append(lister->html, "<i>…</i>\n");
    }
}

static void add_section(Lister *lister, const Section *section, int index)
{
    int instructions = 0, cycles = 0;
    for (guint i = 0; i < section->items->len; i++) {
        const Item *item = section_item(section, i);
        if (item->kind == ITEM_INSTRUCTION) {
            instructions++;
            cycles += lister->build->machine->cycles(item->instruction.opcode, false);
        }
    }
    html_add(lister->html,
             "<details><summary><i>$%04x</i><b>%s</b><span>%s</span><span>%s</span><span>%s</span>"
             "</summary><pre id=\"s%d\">\n",
             section->address, section->name, GROUPED(section->size),
             instructions ? GROUPED(instructions) : "", instructions ? GROUPED(cycles) : "", index);
    add_items(lister, section);
    g_string_append(lister->html, "</pre></details>\n");
}

void listing_write(const Page *page, GString *html)
{
    g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < page->sections->len; i++) {
        const Section *section = page->sections->pdata[i];
        for (guint j = 0; j < section->items->len; j++)
            if (section_item(section, j)->kind == ITEM_LABEL)
                g_hash_table_add(labels, section_item(section, j)->name);
    }
    html_add(html,
             "<p class=\"note\">Open a section for its listing. Each line has its address, its "
             "bytes, its time in %s (a branch has "
             "two: not taken, and taken), and the sum since the last label with no branch taken. "
             "These come from the instruction table: they have the wait states, but not what "
             "depends on the data, such as an index that crosses a page.</p>\n"
             "<div class=\"heads\"><i></i><b></b><span>bytes</span><span>instructions</span>"
             "<span title=\"Each instruction once, with no branch taken\">%s</span></div>\n",
             page->build->machine->time_unit, page->build->machine->time_unit);
    Lister lister = {page->build, html, line, labels, 0};
    for (guint i = 0; i < page->sections->len; i++)
        add_section(&lister, page->sections->pdata[i], i);
}
