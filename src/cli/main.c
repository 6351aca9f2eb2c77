#include <locale.h>
#include <stdio.h>

#include "base/names.h"
#include "cli/manual.h"
#include "cli/terminal.h"

static const Command *const commands[] = {&new_command, &build_command, &play_command, NULL};

static void print_usage(FILE *stream)
{
    fputs("Blitsmith compiles pictures into drawing code for 8-bit computers.\n\n", stream);
    for (const Command *const *command = commands; *command; command++)
        fprintf(stream, "  blitsmith %-6s %-18s %s\n", (*command)->name, (*command)->arguments,
                (*command)->summary);
    fputs("\nTo start:\n"
          "  blitsmith new game --machine zx81\n"
          "  blitsmith play game\n\n"
          "Add --help to a command for its options. --version prints the version, and\n"
          "--man the source of the manual page.\n",
          stream);
}

static void run(char ***arguments, GError **error)
{
    const char *name = **arguments, *names[G_N_ELEMENTS(commands)] = {NULL};
    for (int i = 0; commands[i]; i++) {
        names[i] = commands[i]->name;
        if (g_str_equal(name, names[i])) {
            commands[i]->run(arguments, error);
            return;
        }
    }
    if (g_strv_contains(KEYS("--help", "-h", "help"), name)) {
        print_usage(stdout);
    } else if (g_str_equal(name, "--version")) {
        puts("blitsmith " BLITSMITH_VERSION);
    } else if (g_str_equal(name, MANUAL_OPTION)) {
        manual_print(commands);
    } else {
        bool is_option = *name == '-';
        g_autofree char *advice =
            name_advice(name, is_option ? KEYS("--help", "--version", MANUAL_OPTION) : names);
        fail(error, FAULT_USAGE, "there is no %s '%s'; %s",
             is_option ? "option before a command called" : "command", name, advice);
    }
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
    run(&arguments, &error);
    if (!error)
        return 0;
    terminal_print_error(error->message);
    /* Errors from GLib are about the user's files. */
    return error->domain == BLITSMITH_ERROR ? error->code : FAULT_INPUT;
}
