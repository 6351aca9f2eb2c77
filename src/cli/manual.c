#include "cli/manual.h"

#include <stdio.h>

#include "base/embedded.h"
#include "cli/window/controls.h"

static void print_line(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Hyphens are escaped, so that options can be copied from the page. */
static void print_line(const char *format, ...)
{
    g_autoptr(GString) line = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(line, format, arguments);
    va_end(arguments);
    g_string_replace(line, "-", "\\-", 0);
    puts(line->str);
}

void manual_print_command(const Command *command, const GOptionEntry *options)
{
    print_line(".SS blitsmith %s %s\n%s", command->name, command->arguments, command->summary);
    for (const GOptionEntry *option = options; option->long_name; option++) {
        const char short_form[] = {'-', option->short_name, ',', ' ', '\0'};
        print_line(".TP\n\\fB%s--%s\\fR%s\\fI%s\\fR\n%s.", option->short_name ? short_form : "",
                   option->long_name, option->arg_description ? " " : "",
                   option->arg_description ? option->arg_description : "", option->description);
    }
    print_line(".PP\nExamples:");
    for (const Example *example = command->examples; example->line; example++)
        print_line(".TP\n\\fBblitsmith %s %s\\fR\n%s", command->name, example->line,
                   example->effect);
}

void manual_print(const Command *const *commands)
{
    g_autoptr(GString) page = g_string_new(embedded_file("cli/manual.1.in")->text);
    g_string_replace(page, "@VERSION@", BLITSMITH_VERSION, 0);
    g_auto(GStrv) parts = g_strsplit(page->str, "@LIST@\n", 0);
    fputs(parts[0], stdout);
    for (const Command *const *command = commands; *command; command++) {
        g_auto(GStrv) arguments = g_strdupv((char **)KEYS((*command)->name, MANUAL_OPTION));
        (*command)->run(&arguments, NULL);
    }
    fputs(parts[1], stdout);
    for (const Control *control = controls; control->keys; control++)
        print_line(".TP\n\\fB%s\\fR\n%s.", control->keys, control->effect);
    fputs(parts[2], stdout);
}
