/* Follows each tutorial, from the page itself: its `sh` blocks are run, its `diff` blocks are
 * applied, and its `text` blocks must be in what the last commands printed. */
#include <string.h>

#include "support/scratch.h"

typedef struct {
    Scratch *scratch;
    const char *output;
    int commands;
} Reader;

/* Each block starts where the last one ended. A game that would open a window runs without. */
static void run_commands(Reader *reader, const char *commands)
{
    static const char script[] =
        "blitsmith() { case \"$*\" in play) set -- play --frames 30;; esac;"
        " \"$0\" \"$@\"; }\n"
        "top=$PWD; [ ! -e here ] || cd -P here\n"
        "eval \"$1\"\n"
        "ln -sfn \"$PWD\" \"$top/here\"";
    Outcome outcome = RUN(reader->scratch, "sh", "-ec", script, BLITSMITH_COMMAND, commands);
    if (outcome.status != 0)
        g_error("%sgave status %d:\n%s", commands, outcome.status, outcome.output);
    reader->output = outcome.output;
    reader->commands++;
}

static void apply_edit(Reader *reader, const char *edit)
{
    g_auto(GStrv) lines = g_strsplit(edit, "\n", -1);
    g_autoptr(GString) before = g_string_new(NULL);
    g_autoptr(GString) after = g_string_new(NULL);
    for (char **line = lines + 1; **line; line++) {
        if (**line != '+')
            g_string_append_printf(before, "%s\n", *line + 1);
        if (**line != '-')
            g_string_append_printf(after, "%s\n", *line + 1);
    }
    g_autofree char *name = g_strconcat("here/", lines[0] + strlen("--- "), NULL);
    g_autoptr(GBytes) file = scratch_read(reader->scratch, name);
    g_autoptr(GString) text = g_string_new(g_bytes_get_data(file, NULL));
    if (g_string_replace(text, before->str, after->str, 0) != 1)
        g_error("%s must have this once:\n%s", name, before->str);
    scratch_write(reader->scratch, name, "%s", text->str);
}

/* Times and sizes move as the compiler improves, so any number stands for any other. */
static char *without_figures(const char *text)
{
    g_autoptr(GRegex) figure = g_regex_new("\\s*\\b\\d+\\b|\\s+", 0, 0, NULL);
    return g_regex_replace_literal(figure, text, -1, 0, " ", 0, NULL);
}

static void check_output(const Reader *reader, const char *excerpt)
{
    g_autofree char *printed = without_figures(reader->output);
    g_autofree char *wanted = without_figures(excerpt);
    if (!strstr(printed, g_strstrip(wanted)))
        g_error("the page has\n%sbut the command printed\n%s", excerpt, reader->output);
}

static void follow(const void *path)
{
    g_autofree char *page = NULL;
    g_assert_true(g_file_get_contents(path, &page, NULL, NULL));
    g_autoptr(Scratch) scratch = scratch_new();
    Reader reader = {.scratch = scratch};
    g_auto(GStrv) parts = g_strsplit(page, "```", -1);
    for (guint i = 1; i < g_strv_length(parts); i += 2) {
        const char *body = strchr(parts[i], '\n') + 1;
        if (g_str_has_prefix(parts[i], "sh\n"))
            run_commands(&reader, body);
        else if (g_str_has_prefix(parts[i], "diff\n"))
            apply_edit(&reader, body);
        else
            check_output(&reader, body);
    }
    g_assert_cmpint(reader.commands, >, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/tutorials/sprites", SOURCE_DIR "/docs/tutorial-sprites.md", follow);
    g_test_add_data_func("/tutorials/scroll", SOURCE_DIR "/docs/tutorial-scroll.md", follow);
    g_test_add_data_func("/tutorials/dungeon", SOURCE_DIR "/docs/tutorial-dungeon.md", follow);
    return g_test_run();
}
