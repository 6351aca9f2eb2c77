#include "write/html/exhibits.h"

#include "read/tiled.h"

static void exhibit_clear(void *data)
{
    Exhibit *exhibit = data;
    g_free(exhibit->name);
    g_free(exhibit->file);
    g_clear_pointer(&exhibit->source, picture_free);
    art_free(exhibit->shown);
}

static void pin_clear(void *data)
{
    Pin *pin = data;
    g_free(pin->name);
    g_free(pin->kind);
    g_free(pin->remark);
}

static void chart_free(void *data)
{
    Chart *chart = data;
    g_free(chart->title);
    art_free(chart->art);
    g_array_unref(chart->pins);
    g_array_unref(chart->legs);
    g_free(chart);
}

static void step_clear(void *step)
{
    g_free(((Step *)step)->moves);
}

static GArray *list_new(guint size, GDestroyNotify clear)
{
    GArray *list = g_array_new(FALSE, FALSE, size);
    g_array_set_clear_func(list, clear);
    return list;
}

Exhibits *exhibits_new(void)
{
    Exhibits *exhibits = g_new(Exhibits, 1);
    *exhibits = (Exhibits){.gallery = list_new(sizeof(Exhibit), exhibit_clear),
                           .icons = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           .charts = g_ptr_array_new_with_free_func(chart_free),
                           .steps = list_new(sizeof(Step), step_clear)};
    return exhibits;
}

void exhibits_free(Exhibits *exhibits)
{
    g_array_unref(exhibits->gallery);
    g_hash_table_unref(exhibits->icons);
    g_ptr_array_unref(exhibits->charts);
    g_array_unref(exhibits->steps);
    g_free(exhibits);
}

void exhibits_add(Exhibits *exhibits, const char *name, const char *file, Exhibit exhibit)
{
    exhibit.name = g_strdup(name);
    exhibit.file = g_strdup(file);
    exhibit.zoom = MAX(1, exhibit.zoom);
    g_array_append_val(exhibits->gallery, exhibit);
}

/* Engines keep only the machine's pens, so the file is read again. */
void exhibits_add_file(Exhibits *exhibits, Build *build, const Node *file, Exhibit exhibit)
{
    exhibit.source = project_original(build->project, file);
    const Node *name = file->text ? file : node_find(file, "image");
    exhibits_add(exhibits, exhibit.name ? exhibit.name : file->key, name->text, exhibit);
}

void exhibits_add_icon(Exhibits *exhibits, const char *asset, const Art *art)
{
    g_hash_table_insert(exhibits->icons, g_strdup(asset), (Art *)art);
}

Chart *exhibits_add_chart(Exhibits *exhibits, const char *title, Size cells, Art *art)
{
    Chart *chart = g_new(Chart, 1);
    *chart = (Chart){g_strdup(title), cells, art, list_new(sizeof(Pin), pin_clear),
                     list_new(sizeof(Leg), NULL)};
    g_ptr_array_add(exhibits->charts, chart);
    return chart;
}

void chart_add_pin(Chart *chart, Point cell, int number, const char *name, const char *kind,
                   const char *remark)
{
    Pin pin = {cell, number, g_strdup(name), g_strdup(kind), g_strdup(remark)};
    g_array_append_val(chart->pins, pin);
}

void chart_add_leg(Chart *chart, Point from, Point to)
{
    g_array_append_vals(chart->legs, &(Leg){from, to}, 1);
}

void exhibits_add_step(Exhibits *exhibits, const char *moves, const Chart *chart, int pin)
{
    g_array_append_vals(exhibits->steps, &(Step){g_strdup(moves), chart, pin}, 1);
}
