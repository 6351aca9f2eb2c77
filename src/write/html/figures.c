/* The tables: report.json, with what its fields mean. */
#include "engines/engine.h"
#include "machines/hardware.h"
#include "write/html/html.h"

enum { ICON_HEIGHT = 24 };

static int64_t number_of(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static const char *text_of(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

/* The numbers that engines and the machine have explained, with nested ones as `outer.inner`. */
static void gather_facts(const Page *page, const char *prefix, json_t *object, json_t *facts)
{
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value)
    {
        g_autofree char *field = g_strconcat(prefix, key, json_is_object(value) ? "." : "", NULL);
        if (json_is_object(value))
            gather_facts(page, field, value, facts);
        else if (json_is_integer(value) && *page_meaning(page, field))
            json_object_set_new(facts, field, json_integer(json_integer_value(value)));
    }
}

void figures_write(const Page *page, GString *html)
{
    const Build *build = page->build;
    json_t *facts = json_object(), *value;
    gather_facts(page, "", build->report, facts);
    int64_t frame = number_of(facts, build->machine->free_time_field);
    html_add(html,
             "<p class=\"note\">Counted in %s by running the final bytes, from each call to its "
             "return. The display's own time is left out.</p>\n<table><tr><th><th class=\"n\">mean"
             "<th class=\"n\">worst<th class=\"n\" title=\"The worst, as a share of the time that "
             "the display leaves\">frames</tr>\n",
             build->machine->time_unit);
    const char *name;
    json_object_foreach(json_object_get(build->report, "figures"), name, value)
    {
        int64_t worst = number_of(value, "worst");
        html_add(
            html,
            "<tr><td><code>%s</code><small>%s</small><td class=\"n\"><b>%s</b><td class=\"n\">%s",
            name, page_meaning(page, name), GROUPED(number_of(value, "mean")), GROUPED(worst));
        if (frame > 0)
            html_add(html, "<td class=\"n bar\" style=\"--bar:%d%%\">%.2f",
                     (int)MIN(100, 100 * worst / frame), (double)worst / frame);
        html_add(html, "</tr>\n");
    }
    html_add(html, "</table>\n<table class=\"facts\">\n");
    json_object_foreach(facts, name, value)
        html_add(html, "<tr><td class=\"n\">%s<td>%s<td><code>%s</code></tr>\n",
                 GROUPED(json_integer_value(value)), page_meaning(page, name), name);
    html_add(html, "</table>\n");
    json_decref(facts);
}

static void add_icon(const Page *page, const char *name, GString *html)
{
    const Art *art = g_hash_table_lookup(page->exhibits->icons, name);
    html_add(html, "<td class=\"icon\">");
    if (!art)
        return;
    int height = art->size.height * MAX(1, ICON_HEIGHT / art->size.height);
    html_add(html, "<img alt=\"\" width=\"%d\" height=\"%d\" src=\"",
             art->size.width * page->build->machine->hardware->pixel_width * height /
                 art->size.height,
             height);
    html_add_art(html, art, page->build->machine);
    html_add(html, "\">");
}

static void add_assets(const Page *page, const char *key, const GPtrArray *assets, GString *html)
{
    int64_t slowest = 0, largest = 0;
    for (guint i = 0; i < assets->len; i++) {
        slowest = MAX(slowest, number_of(assets->pdata[i], "worst"));
        largest = MAX(largest, number_of(assets->pdata[i], "bytes"));
    }
    g_autofree char *field = g_strconcat("assets.", key, NULL);
    html_add(html,
             "<h3>%s</h3>\n<p class=\"note\">%s</p>\n<table><tr><th><th><th>variant<th "
             "class=\"n\">bytes",
             key, page_meaning(page, field));
    if (slowest)
        html_add(html, "<th class=\"n\">mean %s<th class=\"n\">worst",
                 page->build->machine->time_unit);
    html_add(html, "</tr>\n");
    for (guint i = 0; i < assets->len; i++) {
        const json_t *asset = assets->pdata[i];
        html_add(html, "<tr>");
        add_icon(page, text_of(asset, "name"), html);
        html_add(html, "<td><code>%s</code><td>%s", text_of(asset, "name"),
                 text_of(asset, "variant"));
        html_add_bar(html, number_of(asset, "bytes"), largest);
        if (json_object_get(asset, "worst")) {
            html_add_bar(html, number_of(asset, "mean"), slowest);
            html_add_bar(html, number_of(asset, "worst"), slowest);
        }
        html_add(html, "</tr>\n");
    }
    html_add(html, "</table>\n");
}

void assets_write(const Page *page, GString *html)
{
    const json_t *all = json_object_get(page->build->report, "assets");
    for (const EngineRun *run = page->build->engines; run->engine; run++) {
        g_autoptr(GPtrArray) assets = g_ptr_array_new();
        for (size_t i = 0; i < json_array_size(all); i++)
            if (g_str_equal(text_of(json_array_get(all, i), "engine"), run->engine->key))
                g_ptr_array_add(assets, json_array_get(all, i));
        if (assets->len > 0)
            add_assets(page, run->engine->key, assets, html);
    }
}

void coverage_write(const Page *page, GString *html)
{
    const Build *build = page->build;
    const json_t *cases = json_object_get(json_object_get(build->report, "proof"), "engines");
    html_add(html,
             "<p class=\"note\">The final image ran on the built-in machine, beside a plain "
             "reference that shares no code with the compiler. That covers Blitsmith's calls, "
             "and not the logic of a game that uses them.</p>\n"
             "<table><tr><th><th class=\"n\">cases<th></tr>\n");
    for (const EngineRun *run = build->engines; run->engine; run++)
        html_add(html, "<tr><td><code>%s</code><td class=\"n\">%s<td>%s</tr>\n", run->engine->key,
                 GROUPED(number_of(cases, run->engine->key)),
                 run->engine->coverage ? run->engine->coverage : "");
    if (build->machine->coverage)
        html_add(html, "<tr><td><code>%s</code><td><td>%s</tr>\n", build->machine->name,
                 build->machine->coverage);
    html_add(html, "</table>\n");
}
