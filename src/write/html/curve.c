/* The planner's table as a graph: the best time that it predicts for each budget. */
#include <math.h>

#include "write/html/html.h"

enum { WIDTH = 960, HEIGHT = 320, LEFT = 56, RIGHT = 940, TOP = 28, BOTTOM = 280, MOST_TICKS = 8 };

typedef struct {
    const Plan *plan;
    int fixed;          /* bytes that every plan needs beside its variants */
    double first, last; /* budgets */
    double slowest;     /* as a multiple of the chosen plan's time */
} Graph;

static double x_of(const Graph *graph, double budget)
{
    return LEFT + (RIGHT - LEFT) * (budget - graph->first) / (graph->last - graph->first);
}

static double y_of(const Graph *graph, double ratio)
{
    return BOTTOM - (BOTTOM - TOP) * ratio / graph->slowest;
}

static double ratio_of(const Graph *graph, PlanPoint point)
{
    return (double)point.cycles / MAX(1, graph->plan->choice.cycles);
}

/* The least doubling of `step` that keeps the ticks few. */
static double tick_step(double range, double step)
{
    while (range / step > MOST_TICKS)
        step *= 2;
    return step;
}

static void add_axes(const Graph *graph, GString *html)
{
    double step = tick_step(graph->slowest, 0.25);
    for (int i = 0; i * step <= graph->slowest; i++)
        html_add(html,
                 "<path class=\"grid\" d=\"M%d %.1fH%d\"/><text x=\"%d\" y=\"%.1f\" "
                 "text-anchor=\"end\">%g×</text>\n",
                 LEFT, y_of(graph, i * step), RIGHT, LEFT - 8, y_of(graph, i * step) + 4, i * step);
    step = tick_step(graph->last - graph->first, 256);
    for (int i = ceil(graph->first / step); i * step <= graph->last; i++)
        html_add(html,
                 "<path class=\"grid\" d=\"M%.1f %dv5\"/><text x=\"%.1f\" y=\"%d\" "
                 "text-anchor=\"middle\">%gk</text>\n",
                 x_of(graph, i * step), BOTTOM, x_of(graph, i * step), BOTTOM + 20,
                 i * step / 1024);
    html_add(html,
             "<text x=\"%d\" y=\"14\">predicted time, beside this build's</text>"
             "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">budget</text>\n",
             LEFT, RIGHT, HEIGHT - 2);
}

/* Steps that are too close to tell apart share the first one's tip. */
static void add_steps(const Graph *graph, const GArray *curve, GString *html)
{
    g_autoptr(GString) tips = g_string_new(NULL);
    html_add(html, "<path class=\"curve\" d=\"M%d %.1f", LEFT,
             y_of(graph, ratio_of(graph, g_array_index(curve, PlanPoint, 0))));
    double drawn = -INFINITY, tipped = -INFINITY;
    for (guint i = 0; i < curve->len; i++) {
        PlanPoint point = g_array_index(curve, PlanPoint, i);
        double x = x_of(graph, graph->fixed + point.bytes), y = y_of(graph, ratio_of(graph, point));
        if (fabs(y - drawn) >= 0.2 || i + 1 == curve->len)
            html_add(html, "H%.1fV%.1f", x, drawn = y);
        if (x - tipped >= 8)
            html_add(tips,
                     "<circle class=\"tip\" cx=\"%.1f\" cy=\"%.1f\" r=\"6\"><title>%s bytes: "
                     "%.2f×</title></circle>\n",
                     tipped = x, y, GROUPED(graph->fixed + point.bytes), ratio_of(graph, point));
    }
    g_string_append_printf(html, "H%d\"/>\n%s", RIGHT, tips->str);
}

static void add_choice(const Graph *graph, GString *html)
{
    double limit = x_of(graph, graph->fixed + graph->plan->allowed);
    if (limit < RIGHT)
        html_add(html,
                 "<rect class=\"beyond\" x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\"><title>"
                 "More than this build was allowed</title></rect>\n",
                 limit, TOP, RIGHT - limit, BOTTOM - TOP);
    double x = x_of(graph, graph->fixed + graph->plan->choice.bytes), y = y_of(graph, 1);
    bool is_left = x < WIDTH / 2.0;
    html_add(html,
             "<circle class=\"choice\" cx=\"%.1f\" cy=\"%.1f\" r=\"6\"/><text class=\"choice\" "
             "x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">chosen: a plan of %s bytes</text>\n",
             x, y, x + (is_left ? 8 : -8), y + 22, is_left ? "start" : "end",
             GROUPED(graph->fixed + graph->plan->choice.bytes));
}

void curve_write(const Page *page, GString *html)
{
    const Build *build = page->build;
    const GArray *curve = build->plan->curve;
    if (curve->len < 2)
        return;
    PlanPoint smallest = g_array_index(curve, PlanPoint, 0);
    PlanPoint fastest = g_array_index(curve, PlanPoint, curve->len - 1);
    Graph graph = {build->plan, build->fixed_bytes, .first = build->fixed_bytes + smallest.bytes};
    graph.last = graph.first + 1.08 * (fastest.bytes - smallest.bytes);
    graph.slowest = 1.05 * ratio_of(&graph, smallest);
    html_add(
        html,
        "<p class=\"note\">This curve is the planner's <b>prediction</b>: the time of every "
        "asset, weighted by how often it should run. The figures above are <b>counted</b>. The "
        "smallest budget, %s bytes, should take %.2f times as long as this build. ",
        GROUPED(graph.fixed + smallest.bytes), ratio_of(&graph, smallest));
    if (fastest.cycles < build->plan->choice.cycles)
        html_add(html,
                 "With %s bytes it should take %.2f times as long; the shaded part is beyond "
                 "what the budget, the program, the reserve or the image allowed.",
                 GROUPED(graph.fixed + fastest.bytes), ratio_of(&graph, fastest));
    else
        html_add(html, "No budget up to %s bytes would be faster.",
                 GROUPED(graph.fixed + build->plan->horizon));
    html_add(html,
             "</p>\n<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"Predicted time against "
             "budget\">\n",
             WIDTH, HEIGHT);
    add_axes(&graph, html);
    add_choice(&graph, html);
    add_steps(&graph, curve, html);
    html_add(html, "</svg>\n");
}
