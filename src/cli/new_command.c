#include <stdio.h>

#include "cli/command.h"
#include "write/starter.h"

static bool run(char ***arguments, GError **error)
{
    g_autofree char *machine = NULL;
    gboolean in_assembly = FALSE;
    const GOptionEntry options[] = {
        {"machine", 'm', 0, G_OPTION_ARG_FILENAME, &machine, "The machine: pc6001mk2, zx81 or c64",
         "M"},
        {"asm", 0, 0, G_OPTION_ARG_NONE, &in_assembly, "Write the game in assembly, not in C",
         NULL},
        G_OPTION_ENTRY_NULL,
    };
    const char *folder;
    if (!command_parse(&new_command, options, arguments, &folder, error))
        return false;
    if (!(*arguments)[1] || !*folder)
        return fail(error, FAULT_USAGE, "name a folder, as in 'blitsmith new game --machine zx81'");
    g_auto(GStrv) names = starter_write(machine, in_assembly, folder, error);
    if (!names)
        return false;
    g_autofree char *list = g_strjoinv(", ", names);
    g_autofree char *quoted = g_shell_quote(folder);
    printf("Wrote %s. To play it:\n  blitsmith play %s\n", list, quoted);
    return true;
}

static const Example examples[] = {
    {"game --machine zx81", "Start a ZX81 game in C, in the folder game."},
    {"game --machine pc6001mk2 --asm", "Start a PC-6001mkII game in assembly."},
    {0},
};

const Command new_command = {"new", "DIR --machine M",
                             "Write a small game with its art, to start from.", examples, run};
