#include <locale.h>
#include <stdio.h>

#include "base/names.h"
#include "cli/command.h"

static const Command *const commands[] = {&new_command, &build_command, &play_command};

static void print_usage(FILE *stream)
{
    fputs("Blitsmith compiles pictures into drawing code for 8-bit computers.\n\n", stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(stream, "  blitsmith %-6s %-18s %s\n", commands[i]->name, commands[i]->arguments,
                commands[i]->summary);
    fputs("\nAdd --help to a command for its options.\n", stream);
}

static bool run(char ***arguments, GError **error)
{
    const char *name = **arguments;
    if (g_str_equal(name, "--help") || g_str_equal(name, "-h")) {
        print_usage(stdout);
        return true;
    }
    if (g_str_equal(name, "--version")) {
        puts("blitsmith " BLITSMITH_VERSION);
        return true;
    }
    const char *names[G_N_ELEMENTS(commands) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(name, commands[i]->name))
            return commands[i]->run(arguments, error);
        names[i] = commands[i]->name;
    }
    g_autofree char *advice = name_advice(name, names);
    return fail(error, FAULT_USAGE, "there is no command '%s'; %s", name, advice);
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    if (argc < 2) {
        print_usage(stderr);
        return FAULT_USAGE;
    }
    g_auto(GStrv) arguments = g_strdupv(argv + 1);
    g_autoptr(GError) error = NULL;
    if (run(&arguments, &error))
        return 0;
    fprintf(stderr, "blitsmith: %s\n", error->message);
    /* Errors from GLib are about the user's files. */
    return error->domain == BLITSMITH_ERROR ? error->code : FAULT_INPUT;
}
