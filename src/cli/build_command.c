#include <stdio.h>

#include "cli/command.h"
#include "cli/terminal.h"

static bool run(char ***arguments, GError **error)
{
    g_autofree char *folder = NULL;
    BuildOptions settings = {.with_page = true};
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder,
         "Where the files go (default: out/ beside the project)", "DIR"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &settings.threads,
         "Threads to use (default: one for each core)", "N"},
        G_OPTION_ENTRY_NULL,
    };
    const char *path;
    if (!command_parse(&build_command, options, arguments, &path, error))
        return false;
    if (settings.threads < 0 || settings.threads > 256)
        return fail(error, FAULT_USAGE, "--jobs must be from 1 to 256");

    if (folder && !*folder)
        return fail(error, FAULT_USAGE, "--output needs a folder's name");
    settings.folder = folder;
    g_autoptr(Build) build = build_with_progress(path, settings, error);
    if (!build || !outputs_write(build->outputs, build->folder, error))
        return false;
    g_autoptr(GString) table = report_to_table(build->report);
    fputs(table->str, stdout);
    return true;
}

static const Example examples[] = {
    {"game", "Build game/blitsmith.yaml into game/out."},
    {"-o release -j 1", "Build the project in this folder into release, on one core."},
    {0},
};

const Command build_command = {"build", "[PROJECT]",
                               "Compile a project, prove it and write its files.", examples, run};
