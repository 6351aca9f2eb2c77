#include "write/report.h"

#include <string.h>

#include "base/geometry.h"

enum { MOST_ASSETS_PRINTED = 24, NARROWEST_NAMES = 24 };

void tally_add(Tally *tally, int cycles, int units)
{
    tally->total += cycles;
    tally->count += units;
    tally->worst = MAX(tally->worst, ceil_div(cycles, units));
}

void tally_merge(Tally *tally, Tally other)
{
    tally->total += other.total;
    tally->count += other.count;
    tally->worst = MAX(tally->worst, other.worst);
}

int tally_mean(Tally tally)
{
    return (tally.total + tally.count / 2) / tally.count;
}

Report *report_new(void)
{
    return json_object();
}

void report_free(Report *report)
{
    json_decref(report);
}

void report_begin(Report *report, const char *machine, const char *image, const char *unit,
                  int bytes)
{
    json_object_update_new(report, json_pack("{ss ss ss si s{si s{}} s{} s[]}", "machine", machine,
                                             "image", image, "unit", unit, "bytes", bytes, "proof",
                                             "cases", 0, "engines", "figures", "assets"));
}

void report_set(Report *report, const char *field, int value)
{
    json_object_set_new(report, field, json_integer(value));
}

void report_warn(Report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *bytes = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    json_object_update_missing_new(report, json_pack("{s[]}", "warnings"));
    json_array_append_new(json_object_get(report, "warnings"), json_string(text));
}

void report_add_cases(Report *report, int64_t cases)
{
    json_t *count = json_object_get(json_object_get(report, "proof"), "cases");
    json_integer_set(count, json_integer_value(count) + cases);
}

void report_interrupts_off(Report *report, int cycles)
{
    if (cycles > json_integer_value(json_object_get(report, "interrupts_off")))
        report_set(report, "interrupts_off", cycles);
}

static json_t *tally_to_json(Tally tally)
{
    if (tally.count == 0)
        return json_object();
    return json_pack("{si si}", "mean", tally_mean(tally), "worst", tally.worst);
}

void report_add_figure(Report *report, const char *name, Tally tally)
{
    if (tally.count > 0)
        json_object_set_new(json_object_get(report, "figures"), name, tally_to_json(tally));
}

void report_add_asset(Report *report, const char *name, const char *variant, int bytes, Tally tally)
{
    json_t *asset = json_pack("{ss ss si}", "name", name, "variant", variant, "bytes", bytes);
    json_object_update_new(asset, tally_to_json(tally));
    json_array_append_new(json_object_get(report, "assets"), asset);
}

void report_credit(Report *report, const char *engine)
{
    json_t *proof = json_object_get(report, "proof"), *engines = json_object_get(proof, "engines");
    json_int_t cases = json_integer_value(json_object_get(proof, "cases"));
    const char *earlier;
    json_t *count;
    json_object_foreach(engines, earlier, count) cases -= json_integer_value(count);
    json_object_set_new(engines, engine, json_integer(cases));
    json_t *assets = json_object_get(report, "assets");
    for (size_t i = 0; i < json_array_size(assets); i++)
        json_object_update_missing_new(json_array_get(assets, i),
                                       json_pack("{ss}", "engine", engine));
}

static int append_json(const char *text, size_t size, void *string)
{
    g_string_append_len(string, text, size);
    return 0;
}

GString *report_to_json(const Report *report)
{
    GString *text = g_string_new(NULL);
    json_dump_callback(report, append_json, text, JSON_INDENT(2));
    return g_string_append_c(text, '\n');
}

static const char *text_of(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static void append_row(GString *table, int width, const char *name, const json_t *row)
{
    g_string_append_printf(table, "  %-*s", width, name);
    for (const char *const *key = (const char *const[]){"mean", "worst", "bytes", NULL}; *key;
         key++) {
        const json_t *value = json_object_get(row, *key);
        if (value)
            g_string_append_printf(table, " %7d", (int)json_integer_value(value));
        else if (text_of(row, "variant"))
            g_string_append_printf(table, " %7s", "");
    }
    if (text_of(row, "variant"))
        g_string_append_printf(table, "  %s", text_of(row, "variant"));
    g_string_append_c(table, '\n');
}

static int name_width(const json_t *assets)
{
    size_t width = NARROWEST_NAMES;
    for (size_t i = 0; i < MIN(json_array_size(assets), MOST_ASSETS_PRINTED); i++)
        width = MAX(width, strlen(text_of(json_array_get(assets, i), "name")));
    return (int)width;
}

GString *report_to_table(const Report *report)
{
    int width = name_width(json_object_get(report, "assets"));
    GString *table = g_string_new(NULL);
    const json_t *warnings = json_object_get(report, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        g_string_append_printf(table, "%s\n", json_string_value(json_array_get(warnings, i)));
    g_string_append_printf(table, "  %-*s %7s %7s %7s\n", width, text_of(report, "unit"), "mean",
                           "worst", "bytes");
    const json_t *assets = json_object_get(report, "assets");
    for (size_t i = 0; i < MIN(json_array_size(assets), MOST_ASSETS_PRINTED); i++)
        append_row(table, width, text_of(json_array_get(assets, i), "name"),
                   json_array_get(assets, i));
    if (json_array_size(assets) > MOST_ASSETS_PRINTED)
        g_string_append_printf(table, "  and %zu more in report.json\n",
                               json_array_size(assets) - MOST_ASSETS_PRINTED);

    const char *name;
    json_t *figure;
    json_object_foreach(json_object_get(report, "figures"), name, figure)
        append_row(table, width, name, figure);
    const json_t *interrupts_off = json_object_get(report, "interrupts_off");
    if (interrupts_off)
        g_string_append_printf(table, "  %-*s %7s %7d\n", width, "interrupts_off", "",
                               (int)json_integer_value(interrupts_off));
    g_string_append_printf(
        table, "%s: %d bytes, proved in %" JSON_INTEGER_FORMAT " cases\n", text_of(report, "image"),
        (int)json_integer_value(json_object_get(report, "bytes")),
        json_integer_value(json_object_get(json_object_get(report, "proof"), "cases")));
    return table;
}
