#include "write/html/page.h"

#include "base/embedded.h"
#include "base/parallel.h"
#include "engines/engine.h"
#include "write/html/html.h"

static const struct {
    const char *id, *title;
    void (*write)(const Page *page, GString *html);
} parts[] = {
    {"screen", "Screen", film_write},
    {"figures", "Figures", figures_write},
    {"art", "Art", gallery_write},
    {"maps", "Maps", charts_write},
    {"walkthrough", "Walkthrough", walkthrough_write},
    {"assets", "Assets", assets_write},
    {"budget", "Speed against budget", curve_write},
    {"memory", "Memory", memory_write},
    {"proof", "Proof", coverage_write},
    {"code", "Code", listing_write},
};

typedef struct {
    Page page;
    GString *texts[G_N_ELEMENTS(parts)];
} Draft;

static void write_part(int index, void *context)
{
    Draft *draft = context;
    parts[index].write(&draft->page, draft->texts[index] = g_string_new(NULL));
}

static int by_address(const void *a, const void *b)
{
    return (*(Section *const *)a)->address - (*(Section *const *)b)->address;
}

static GPtrArray *sections_in_memory(const Program *program)
{
    GPtrArray *sections = g_ptr_array_new();
    for (guint i = 0; i < program->sections->len; i++)
        if (program_section_at(program, i)->size > 0)
            g_ptr_array_add(sections, program_section_at(program, i));
    g_ptr_array_sort(sections, by_address);
    return sections;
}

static void add_head(const Build *build, GString *html)
{
    html_add(html,
             "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" "
             "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<title>%s: Blitsmith report</title>\n",
             build->project->name);
    g_string_append_printf(html, "<style>\n%s:root { --first-pen: #%06x; }\n</style>\n",
                           embedded_file("write/html/page.css.in")->text,
                           build->machine->palette[0] & RGB_BITS);
}

static void add_summary(const Build *build, GString *html)
{
    const json_t *report = build->report;
    html_add(html, "<header><h1>%s</h1>\n<p><b>%s</b> for the <b>%s</b>: <b>%s</b> bytes",
             build->project->name, outputs_image(build->outputs)->name, build->machine->name,
             GROUPED(json_integer_value(json_object_get(report, "bytes"))));
    if (build->project->budget != NO_BUDGET)
        html_add(html, " of a budget of %s", GROUPED(build->project->budget));
    html_add(
        html, ", proved in <b>%s</b> cases.</p>\n",
        GROUPED(json_integer_value(json_object_get(json_object_get(report, "proof"), "cases"))));
    const json_t *warnings = json_object_get(report, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        html_add(html, "<p class=\"warning\">%s</p>\n",
                 json_string_value(json_array_get(warnings, i)));
    html_add(html, "</header>\n");
}

GString *page_write(Build *build)
{
    g_autoptr(Exhibits) exhibits = exhibits_new();
    for (const EngineRun *run = build->engines; run->engine; run++)
        if (run->engine->exhibit)
            run->engine->exhibit(run->state, build, exhibits);
    g_autoptr(GPtrArray) sections = sections_in_memory(build->program);
    Draft draft = {.page = {build, exhibits, sections}};
    parallel_for(G_N_ELEMENTS(parts), build->options.threads, write_part, &draft);

    GString *html = g_string_new(NULL);
    add_head(build, html);
    add_summary(build, html);
    html_add(html, "<nav>");
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (draft.texts[i]->len)
            html_add(html, "<a href=\"#%s\">%s</a> ", parts[i].id, parts[i].title);
    html_add(html, "</nav>\n<main>\n");
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (draft.texts[i]->len)
            g_string_append_printf(html, "<section id=\"%s\"><h2>%s</h2>\n%s</section>\n",
                                   parts[i].id, parts[i].title, draft.texts[i]->str);
        g_string_free(draft.texts[i], TRUE);
    }
    html_add(html, "</main>\n<footer>Blitsmith " BLITSMITH_VERSION "</footer>\n</html>\n");
    return html;
}
