/* The project file. This reads the keys that all projects share; machines and engines read their
 * own from `root`. */
#pragma once

#include "read/node.h"
#include "read/picture.h"

#define PROJECT_FILE "blitsmith.yaml"

enum { NO_BUDGET = -1 };

typedef struct {
    char *path;
    Node *root;
    char *name;        /* safe as a file name in the output folder */
    int budget;        /* or NO_BUDGET */
    int reserve;       /* bytes to keep free */
    GPtrArray *inputs; /* the path of every file read, for the dependency file */
} Project;

/* `path` is a project file or its folder. */
Project *project_read(const char *path, GError **error);
void project_free(Project *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Project, project_free)

/* Adds a file to the inputs. The project owns the copy of the path that this returns. */
const char *project_add_input(Project *project, const char *path);

/* The path of the existing file that `node` names, which joins the inputs. */
const char *project_file(Project *project, const Node *node, GError **error);

Picture *project_picture(Project *project, const Node *node, GError **error);
