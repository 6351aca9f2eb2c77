#include "cli/command.h"

#include <stdio.h>
#include <string.h>

#include "base/names.h"
#include "cli/manual.h"

static char *examples_text(const Command *command)
{
    GString *text = g_string_new("Examples:\n");
    for (const Example *example = command->examples; example->line; example++)
        g_string_append_printf(text, "  blitsmith %s %s\n      %s\n", command->name, example->line,
                               example->effect);
    return g_string_free(text, FALSE);
}

/* For the first long option that the command lacks; or NULL. */
static char *advise(const GOptionEntry *options, char *const *arguments)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    g_ptr_array_add(known, g_strdup("--help"));
    for (const GOptionEntry *option = options; option->long_name; option++)
        g_ptr_array_add(known, g_strconcat("--", option->long_name, NULL));
    const char *const *names = (const char *const *)known->pdata;
    for (char *const *word = arguments; *word && !g_str_equal(*word, "--"); word++) {
        g_autofree char *name = g_strndup(*word, strcspn(*word, "="));
        if (g_str_has_prefix(name, "-") && strlen(name) > 2 && !g_strv_contains(names, name)) {
            g_autofree char *advice = name_advice(name, names);
            return g_strdup_printf("there is no option '%s'; %s", name, advice);
        }
    }
    return NULL;
}

bool command_parse(const Command *command, const GOptionEntry *options, char ***arguments,
                   const char **path, GError **error)
{
    if (g_strcmp0((*arguments)[1], MANUAL_OPTION) == 0) {
        manual_print_command(command, options);
        return false;
    }
    g_autofree char *usage = g_strdup_printf("blitsmith %s", command->name);
    g_autofree char *examples = examples_text(command), *advice = advise(options, *arguments);
    g_set_prgname(usage);
    g_autoptr(GOptionContext) context = g_option_context_new(command->arguments);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, examples);
    g_option_context_add_main_entries(context, options, NULL);

    g_autoptr(GError) misuse = NULL;
    if (!g_option_context_parse_strv(context, arguments, &misuse))
        return advice && misuse->code == G_OPTION_ERROR_UNKNOWN_OPTION
                   ? fail(error, FAULT_USAGE, "%s", advice)
                   : fail(error, FAULT_USAGE, "%s; see '%s --help'", misuse->message, usage);
    char **paths = *arguments + 1;
    paths += g_strcmp0(*paths, "--") == 0;
    if (g_strv_length(paths) > 1)
        return fail(error, FAULT_USAGE, "'%s' is one path too many; see '%s --help'", paths[1],
                    usage);
    *path = *paths ? *paths : ".";
    return true;
}
