#include "read/project.h"

#include <string.h>

#include "read/file.h"
#include "read/yaml.h"

enum { LONGEST_NAME = 100, MOST_SPENT = 384 << 20 };

static bool read_name(Project *project, GError **error)
{
    const Node *node = node_find(project->root, "name");
    const char *name = "game";
    if (!node_text(node, &name, error))
        return false;
    if (!g_regex_match_simple("\\A[^.\\-\\p{Cc}/\\\\:*?\"<>|][^\\p{Cc}/\\\\:*?\"<>|]*\\z", name, 0,
                              0) ||
        strlen(name) > LONGEST_NAME)
        return fail_at(error, node->place,
                       "'name' names the output files, so it cannot start with . or -, hold any "
                       "of / \\ : * ? \" < > |, or be longer than %d bytes",
                       LONGEST_NAME);
    project->name = g_strdup(name);
    return true;
}

bool project_read_colours(const Node *map, bool *converts, GError **error)
{
    int choice = *converts;
    bool read = node_choice(node_find(map, "colours"), KEYS("exact", "nearest"), &choice, error);
    *converts = choice;
    return read;
}

Project *project_read(const char *path, GError **error)
{
    g_autoptr(Project) project = g_new0(Project, 1);
    project->path = g_file_test(path, G_FILE_TEST_IS_DIR)
                        ? g_build_filename(path, PROJECT_FILE, NULL)
                        : g_strdup(path);
    project->budget = NO_BUDGET;
    project->inputs = g_ptr_array_new_with_free_func(g_free);
    project->animations = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)animation_free);
    project_add_input(project, project->path);

    const Node *root = project->root = yaml_read(project->path, error);
    bool read = root && node_check_map(root, NULL, NULL, error) && read_name(project, error) &&
                node_bytes(node_find(root, "budget"), &project->budget, error) &&
                node_bytes(node_find(root, "reserve"), &project->reserve, error) &&
                project_read_colours(root, &project->converts_colours, error);
    return read ? g_steal_pointer(&project) : NULL;
}

void project_free(Project *project)
{
    g_clear_pointer(&project->root, node_free);
    g_hash_table_unref(project->animations);
    g_ptr_array_unref(project->inputs);
    g_free(project->path);
    g_free(project->name);
    g_free(project);
}

const char *project_add_input(Project *project, const char *path)
{
    guint index = project->inputs->len;
    if (!g_ptr_array_find_with_equal_func(project->inputs, path, g_str_equal, &index))
        g_ptr_array_add(project->inputs, g_strdup(path));
    return project->inputs->pdata[index];
}

const char *project_file(Project *project, const Node *node, GError **error)
{
    const char *name = NULL;
    if (!node_text(node, &name, error))
        return NULL;
    g_autofree char *path = file_beside(node->place.file, name);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return project_add_input(project, path);
    fail_at(error, node->place,
            "there is no file '%s'; a path is relative to the file that names it", path);
    return NULL;
}

bool project_spend(Project *project, int64_t bytes, Place place, GError **error)
{
    project->spent += bytes;
    return project->spent <= MOST_SPENT ||
           fail_at(error, place,
                   "the project's pictures, maps and tiles are over the limit of %d MB in memory",
                   MOST_SPENT >> 20);
}

const Animation *project_animation(Project *project, const Node *node, GError **error)
{
    const char *path = project_file(project, node, error);
    Animation *animation = g_hash_table_lookup(project->animations, path);
    if (!path || animation || !(animation = animation_read(path, error)))
        return animation;
    g_hash_table_insert(project->animations, (char *)path, animation);
    for (guint i = 0; i < animation->frames->len; i++)
        animation_frame(animation, i)->convertible = project->converts_colours;
    return project_spend(project, sizeof(Colour) * animation->pixels, node->place, error)
               ? animation
               : NULL;
}
