/* All that it takes to play a game: from an image file, or from a build, which it may outlive. */
#pragma once

#include "machines/hardware.h"
#include "play/code_map.h"

typedef struct {
    const Machine *machine;
    Output image;
    char *name;        /* the image's, without its folder and its suffix */
    char *folder;      /* of the image file, or of the project */
    GPtrArray *inputs; /* the paths of the files that it comes from */
    CodeMap *map;      /* or NULL, for an image file */
    int rate;          /* the updates a second that the project states, or 0 */
} Bootable;

/* Whether `path` names an image, and not a project. */
bool bootable_is_file(const char *path);
Bootable *bootable_read(const char *path, GError **error);
/* The build must have made its images. */
Bootable *bootable_of_build(const Build *build);

Bootable *bootable_ref(Bootable *bootable);
void bootable_unref(Bootable *bootable);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bootable, bootable_unref)
