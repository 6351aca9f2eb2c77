/* What engines hand to report.html: pictures, maps and steps. The page knows nothing more of them.
 * Every string is copied, and is shown as plain text. */
#pragma once

#include "art/art.h"

/* The user's art beside what the machine makes of it. */
typedef struct {
    char *name;
    char *file;      /* as the project names it */
    Picture *source; /* or NULL */
    Art *shown;
    int zoom; /* how many of the screen's lines a row of `shown` covers; 0 for 1 */
    /* To animate `shown`: this many of its rows are seen, and they move on by `stride` rows. */
    int rows_seen, stride;
    int steps_per_second;
    bool source_follows; /* the source has the same shape, and moves with it */
} Exhibit;

typedef struct {
    Point cell; /* one outside the map is only listed */
    int number;
    char *name, *kind, *remark;
} Pin;

typedef struct {
    Point from, to;
} Leg;

/* A map with numbered pins, and a route over it. */
typedef struct {
    char *title;
    Size cells;
    Art *art; /* stretched over the cells */
    GArray *pins, *legs;
} Chart;

/* A line of a walkthrough. */
typedef struct {
    char *moves;
    const Chart *chart;
    int pin; /* the number of the one that the moves lead to */
} Step;

typedef struct Exhibits {
    GArray *gallery;   /* of Exhibit */
    GHashTable *icons; /* the name of an asset in the report, to its Art */
    GPtrArray *charts;
    GArray *steps;
} Exhibits;

Exhibits *exhibits_new(void);
void exhibits_free(Exhibits *exhibits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exhibits, exhibits_free)

/* Takes over the pictures. */
void exhibits_add(Exhibits *exhibits, const char *name, const char *file, Exhibit exhibit);

/* The same, with the picture or map that `file` names as the source, and its key as the name. */
void exhibits_add_file(Exhibits *exhibits, Build *build, const Node *file, Exhibit exhibit);

/* `art` must outlive the exhibits. */
void exhibits_add_icon(Exhibits *exhibits, const char *asset, const Art *art);

/* Takes over `art`. */
Chart *exhibits_add_chart(Exhibits *exhibits, const char *title, Size cells, Art *art);
void chart_add_pin(Chart *chart, Point cell, int number, const char *name, const char *kind,
                   const char *remark);
void chart_add_leg(Chart *chart, Point from, Point to);
void exhibits_add_step(Exhibits *exhibits, const char *moves, const Chart *chart, int pin);

/* A setting names one file, or several by name. This walks either. */
static inline const Node *nth_file(const Node *setting, int index)
{
    return project_is_one_picture(setting) ? setting : node_child(setting, index);
}
