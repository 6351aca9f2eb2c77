#include "cli/command.h"

bool command_parse(const Command *command, const GOptionEntry *options, char ***arguments,
                   const char **path, GError **error)
{
    g_autofree char *usage = g_strdup_printf("blitsmith %s", command->name);
    g_set_prgname(usage);
    g_autoptr(GOptionContext) context = g_option_context_new(command->arguments);
    g_option_context_set_summary(context, command->summary);
    g_option_context_add_main_entries(context, options, NULL);

    g_autoptr(GError) misuse = NULL;
    if (!g_option_context_parse_strv(context, arguments, &misuse))
        return fail(error, FAULT_USAGE, "%s; see '%s --help'", misuse->message, usage);
    char **paths = *arguments + 1;
    paths += g_strcmp0(*paths, "--") == 0;
    if (g_strv_length(paths) > 1)
        return fail(error, FAULT_USAGE, "'%s' is one path too many; see '%s --help'", paths[1],
                    usage);
    *path = *paths ? *paths : ".";
    return true;
}
