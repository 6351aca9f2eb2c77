/* The project file. This reads the keys that all projects share; machines and engines read their
 * own from `root`. */
#pragma once

#include "read/animation.h"
#include "read/node.h"

#define PROJECT_FILE "blitsmith.yaml"

enum { NO_BUDGET = -1 };

typedef struct {
    char *path;
    Node *root;
    char *name;             /* safe as a file name in the output folder */
    int budget;             /* or NO_BUDGET */
    int reserve;            /* bytes to keep free */
    bool converts_colours;  /* `colours: nearest` */
    GHashTable *animations; /* each picture file that has been read, by its path in `inputs` */
    int64_t spent;          /* bytes of memory for those, and for maps */
    GPtrArray *inputs;      /* the path of every file read, for the dependency file */
} Project;

/* `path` is a project file or its folder. */
Project *project_read(const char *path, GError **error);
void project_free(Project *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Project, project_free)

/* Adds a file to the inputs. The project owns the copy of the path that this returns. */
const char *project_add_input(Project *project, const char *path);

/* The path of the existing file that `node` names, which joins the inputs. */
const char *project_file(Project *project, const Node *node, GError **error);

/* Counts memory that a small file can ask for, and fails past the limit. */
bool project_spend(Project *project, int64_t bytes, Place place, GError **error);

/* The picture file that `node` names, as it was saved. The project owns it, and reads it once. */
const Animation *project_animation(Project *project, const Node *node, GError **error);

/* Reads the key `colours`, of the project or of one picture. */
bool project_read_colours(const Node *map, bool *converts, GError **error);

/* Where the project names a picture, it may give these keys instead of just a file. */
#define PICTURE_KEYS "image", "cut", "pixel", "transparent", "colours"

/* Whether `node` is one picture, rather than several by name. */
bool project_is_one_picture(const Node *node);

/* The picture, first frame or rendered Tiled map that `node` names. */
Picture *project_picture(Project *project, const Node *node, GError **error);

/* The same, but a picture that is the size of `screen` enlarged, such as one with double-wide
 * pixels, is shrunk to it. */
Picture *project_screen_picture(Project *project, const Node *node, Size screen, GError **error);

/* For a report: what the artist drew for a picture or a sheet, with its frames in a row. */
Picture *project_original(Project *project, const Node *node);
