#include "link/fitting.h"

#include <string.h>

#include "link/registers.h"
#include "link/toolchain.h"

enum { MOST_CHOICES = 8, LONGEST_PREFIX = 16 };

static bool read_tools(Fitting *fitting, const Toolchain *toolchain, const Node *root,
                       GError **error)
{
    const char *compilers[MOST_CHOICES + 1] = {NULL}, *assemblers[MOST_CHOICES + 1] = {NULL};
    for (int i = 0; toolchain->compilers[i]; i++)
        compilers[i] = toolchain->compilers[i]->name;
    for (int i = 0; toolchain->assemblers[i]; i++)
        assemblers[i] = toolchain->assemblers[i]->name;
    int compiler = 0, assembler = -1;
    if (!node_choice(node_find(root, "compiler"), compilers, &compiler, error) ||
        !node_choice(node_find(root, "assembler"), assemblers, &assembler, error))
        return false;
    fitting->compiler = toolchain->compilers[compiler];
    if (assembler >= 0)
        fitting->dialects[0] = toolchain->assemblers[assembler];
    else
        memcpy(fitting->dialects, fitting->compiler->dialects, sizeof fitting->dialects);
    return true;
}

static bool read_prefix(Fitting *fitting, const Node *node, GError **error)
{
    const char *text = DEFAULT_PREFIX;
    if (!node_text(node, &text, error))
        return false;
    if (!g_regex_match_simple("\\A[A-Za-z](_?[A-Za-z0-9])*_?\\z", text, 0, 0) ||
        strlen(text) > LONGEST_PREFIX)
        return fail_at(error, node->place,
                       "'prefix' starts every symbol, so it must be a letter and then letters, "
                       "digits and single underscores, %d at most",
                       LONGEST_PREFIX);
    fitting->prefix = g_ascii_strdown(text, strlen(text) - g_str_has_suffix(text, "_"));
    return true;
}

bool fitting_read(Build *build, GError **error)
{
    const Node *root = build->project->root;
    Fitting *fitting = build->fitting = g_new0(Fitting, 1);
    if (!read_tools(fitting, build->machine->toolchain, root, error) ||
        !read_prefix(fitting, node_find(root, "prefix"), error) || !registers_check(build, error) ||
        !territory_read(&fitting->territory, build->machine, root, error))
        return false;
    build->machine = &fitting->territory.machine;
    return true;
}

void fitting_free(Fitting *fitting)
{
    g_free(fitting->prefix);
    g_free(fitting);
}

bool fitting_add_system(Build *build, GError **error)
{
    const GArray *calls = build->api->calls;
    guint of_engines = calls->len;
    if (!build->machine->add_system(build, error) ||
        !territory_settle_system(&build->fitting->territory, build, error))
        return false;
    for (guint i = 0; i < calls->len; i++)
        compiler_emit_entry(build->fitting->compiler, &g_array_index(calls, Call, i),
                            i < of_engines ? OWNER_ENGINE : OWNER_SYSTEM, build->program);
    return true;
}
