#include "write/html/html.h"

#include <string.h>

#include "engines/engine.h"
#include "write/gif.h"

void html_add(GString *html, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(html, markup);
}

void html_add_data(GString *html, const char *type, GBytes *bytes)
{
    g_autofree char *text = g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_string_append_printf(html, "data:%s;base64,%s", type, text);
    g_bytes_unref(bytes);
}

void html_add_art(GString *html, const Art *art, const Machine *machine)
{
    int area = art->size.width * art->size.height;
    g_autofree uint8_t *pens = g_malloc(area);
    for (int i = 0; i < area; i++)
        pens[i] = MIN(art->pens[i], machine->pen_count);
    g_autoptr(Gif) gif =
        gif_new((GifFormat){art->size, 1, machine->palette, machine->pen_count, 1});
    gif_add_frame(gif, pens);
    html_add_data(html, "image/gif", gif_finish(gif));
}

const char *html_group(int64_t number, char *buffer)
{
    char digits[24], *next = buffer;
    int count = g_snprintf(digits, sizeof digits, "%" G_GINT64_FORMAT, number);
    for (int i = 0; i < count; i++) {
        if (i > (number < 0) && (count - i) % 3 == 0)
            *next++ = ',';
        *next++ = digits[i];
    }
    return buffer;
}

void html_add_bar(GString *html, int64_t value, int64_t most)
{
    html_add(html, "<td class=\"n bar\" style=\"--bar:%d%%\">%s</td>",
             (int)(100 * value / MAX(most, 1)), GROUPED(value));
}

static const char *look_up(const Meaning *meanings, const char *field)
{
    for (; meanings && meanings->field; meanings++)
        if (g_str_equal(meanings->field, field))
            return meanings->text;
    return NULL;
}

const char *page_meaning(const Page *page, const char *field)
{
    const char *text = look_up(page->build->machine->meanings, field);
    for (const EngineRun *run = page->build->engines; run->engine && !text; run++)
        text = look_up(run->engine->meanings, field);
    return text ? text : "";
}

bool section_has_code(const Section *section)
{
    for (guint i = 0; i < section->items->len; i++)
        if (section_item(section, i)->kind == ITEM_INSTRUCTION)
            return true;
    return false;
}
