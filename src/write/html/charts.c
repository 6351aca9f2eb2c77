/* Maps with their pins and route, and the walkthrough that links to those pins. */
#include "write/html/html.h"

enum { CELL = 32, LARGEST_CELL_SHOWN = 36, MOST_SIDE_BY_SIDE = 4 };

static const Pin *pin_at(const Chart *chart, guint index)
{
    return &g_array_index(chart->pins, Pin, index);
}

static void add_route(const Chart *chart, GString *html)
{
    html_add(html, "<path class=\"route\" d=\"");
    for (guint i = 0; i < chart->legs->len; i++) {
        Leg leg = g_array_index(chart->legs, Leg, i);
        html_add(html, "M%d %dL%d %d", leg.from.x * CELL + CELL / 2, leg.from.y * CELL + CELL / 2,
                 leg.to.x * CELL + CELL / 2, leg.to.y * CELL + CELL / 2);
    }
    html_add(html, "\"/>\n");
}

/* Pins that share a cell take its corners. */
static Point pin_place(const Chart *chart, guint index)
{
    Point cell = pin_at(chart, index)->cell;
    int before = 0, sharing = 0;
    for (guint i = 0; i < chart->pins->len; i++) {
        bool shares = pin_at(chart, i)->cell.x == cell.x && pin_at(chart, i)->cell.y == cell.y;
        sharing += shares;
        before += shares && i < index;
    }
    static const Point corners[MOST_SIDE_BY_SIDE] = {{-1, -1}, {1, 1}, {1, -1}, {-1, 1}};
    Point corner = sharing > 1 ? corners[before % MOST_SIDE_BY_SIDE] : (Point){0, 0};
    return (Point){cell.x * CELL + CELL / 2 + corner.x * CELL / 4,
                   cell.y * CELL + CELL / 2 + corner.y * CELL / 4};
}

static void add_map(const Page *page, const Chart *chart, guint number, GString *html)
{
    Size size = {chart->cells.width * CELL, chart->cells.height * CELL};
    html_add(html,
             "<svg viewBox=\"0 0 %d %d\" width=\"%d\" aria-label=\"%s\"><image width=\"%d\" "
             "height=\"%d\" preserveAspectRatio=\"none\" href=\"",
             size.width, size.height, chart->cells.width * LARGEST_CELL_SHOWN, chart->title,
             size.width, size.height);
    html_add_art(html, chart->art, page->build->machine);
    html_add(html, "\"/>\n");
    add_route(chart, html);
    for (guint i = 0; i < chart->pins->len; i++) {
        const Pin *pin = pin_at(chart, i);
        if (!rect_holds((Rect){0, 0, chart->cells.width, chart->cells.height}, pin->cell.x,
                        pin->cell.y))
            continue;
        Point at = pin_place(chart, i);
        html_add(html,
                 "<a href=\"#p%u-%d\"><title>%s (%s)</title><circle cx=\"%d\" cy=\"%d\" r=\"10\"/>"
                 "<text x=\"%d\" y=\"%d\">%d</text></a>\n",
                 number, pin->number, pin->name, pin->kind, at.x, at.y, at.x, at.y + 4,
                 pin->number);
    }
    html_add(html, "</svg>\n");
}

void charts_write(const Page *page, GString *html)
{
    const GPtrArray *charts = page->exhibits->charts;
    for (guint number = 0; number < charts->len; number++) {
        const Chart *chart = charts->pdata[number];
        html_add(html, "<h3>%s</h3>\n<div class=\"chart\">", chart->title);
        add_map(page, chart, number, html);
        html_add(html, "<table>\n");
        for (guint i = 0; i < chart->pins->len; i++) {
            const Pin *pin = pin_at(chart, i);
            html_add(html,
                     "<tr id=\"p%u-%d\"><td class=\"n\">%d<td>%s "
                     "<code>%s</code><small>%s</small></tr>\n",
                     number, pin->number, pin->number, pin->name, pin->kind, pin->remark);
        }
        html_add(html, "</table></div>\n");
    }
}

void walkthrough_write(const Page *page, GString *html)
{
    const GArray *steps = page->exhibits->steps;
    if (steps->len == 0)
        return;
    html_add(html, "<p class=\"note\">The way to an ending in the fewest moves. It is the line on "
                   "the maps.</p>\n<table>\n");
    for (guint i = 0; i < steps->len; i++) {
        const Step *step = &g_array_index(steps, Step, i);
        guint number = 0;
        g_ptr_array_find(page->exhibits->charts, step->chart, &number);
        html_add(html, "<tr><td class=\"n\">%u<td>%s<td>%s<td>", i + 1, step->chart->title,
                 step->moves);
        for (guint j = 0; j < step->chart->pins->len; j++) {
            const Pin *pin = pin_at(step->chart, j);
            if (pin->number == step->pin)
                html_add(html, "<a href=\"#p%u-%d\">%d %s</a> <code>%s</code>", number, pin->number,
                         pin->number, pin->name, pin->kind);
        }
        html_add(html, "</tr>\n");
    }
    html_add(html, "</table>\n");
}
