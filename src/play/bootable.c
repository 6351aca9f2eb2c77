#include "play/bootable.h"

#include <string.h>

#include "play/frame_rate.h"
#include "play/play.h"
#include "read/file.h"

bool bootable_is_file(const char *path)
{
    return machine_of_image(path) && !g_file_test(path, G_FILE_TEST_IS_DIR);
}

static Bootable *bootable_new(const Machine *machine, const Output *image, const char *source)
{
    Bootable *bootable = g_atomic_rc_box_new(Bootable);
    *bootable = (Bootable){machine,
                           {g_strdup(image->name), g_bytes_ref(image->contents)},
                           g_path_get_basename(image->name),
                           g_path_get_dirname(source),
                           .inputs = g_ptr_array_new_with_free_func(g_free)};
    *strrchr(bootable->name, '.') = '\0';
    return bootable;
}

Bootable *bootable_read(const char *path, GError **error)
{
    g_autoptr(GBytes) contents = file_read(path, error);
    if (!contents)
        return NULL;
    Bootable *bootable =
        bootable_new(machine_of_image(path), &(Output){(char *)path, contents}, path);
    g_ptr_array_add(bootable->inputs, g_strdup(path));
    return bootable;
}

Bootable *bootable_of_build(const Build *build)
{
    const Project *project = build->project;
    const Output *image = outputs_image(build->outputs);
    /* The build's own Machine is a copy, which goes when the build does. */
    Bootable *bootable = bootable_new(machine_of_image(image->name), image, project->path);
    for (guint i = 0; i < project->inputs->len; i++)
        g_ptr_array_add(bootable->inputs, g_strdup(project->inputs->pdata[i]));
    bootable->map = code_map_new(build);
    bootable->rate = frame_rate_stated(build);
    return bootable;
}

Bootable *bootable_ref(Bootable *bootable)
{
    return g_atomic_rc_box_acquire(bootable);
}

static void clear(void *data)
{
    Bootable *bootable = data;
    g_clear_pointer(&bootable->map, code_map_unref);
    g_ptr_array_unref(bootable->inputs);
    g_bytes_unref(bootable->image.contents);
    g_free(bootable->image.name);
    g_free(bootable->name);
    g_free(bootable->folder);
}

void bootable_unref(Bootable *bootable)
{
    g_atomic_rc_box_release_full(bootable, clear);
}
