#include "support/bare.h"

#include "asm/source.h"
#include "link/fitting.h"

Build *bare_build(Scratch *scratch, const char *project, const char *source, GError **error)
{
    g_autoptr(Build) build = g_new(Build, 1);
    *build =
        (Build){.project = project_read(scratch_write(scratch, PROJECT_FILE, "%s", project), NULL),
                .api = api_new(),
                .plan = plan_new(),
                .most_planned = ADDRESS_SPACE,
                .disk_files = outputs_new(),
                .cartridge_files = outputs_new(),
                .binary = g_new0(Binary, 1),
                .outputs = outputs_new(),
                .report = report_new()};
    build->machine = machine_of_project(build->project, NULL);
    if (!fitting_read(build, error))
        return NULL;
    const Machine *machine = build->machine;
    build->isa = machine->isa_new();
    build->program = program_new(build->isa);
    g_auto(GStrv) parts = g_regex_split_simple("\\A((?:\\w+ equ \\d+\\n)+)", source, 0, 0);
    bool has_constants = g_strv_length(parts) == 3;
    emit(build->program, "%s", has_constants ? parts[1] : "");
    if (!fitting_add_system(build, error))
        return NULL;
    emit(build->program, "section test\n%s", has_constants ? parts[2] : source);
    bool built = layout_place(build->program, machine->regions, error) &&
                 program_resolve(build->program, error) &&
                 program_encode(build->program, build->binary, error) &&
                 machine->add_images(build, error);
    return built ? g_steal_pointer(&build) : NULL;
}

Build *must_build_bare(Scratch *scratch, const char *project, const char *source)
{
    g_autoptr(GError) error = NULL;
    Build *build = bare_build(scratch, project, source, &error);
    g_assert_no_error(error);
    return build;
}

char *source_with_constants(const char *path, const char *format, ...)
{
    g_autofree char *full_path = g_build_filename(SOURCE_DIR, "tests/data", path, NULL);
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(full_path, &text, NULL, NULL));
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *constants = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_strconcat(constants, "\n", text, NULL);
}

const Output *find_output(const Build *build, const char *suffix)
{
    for (guint i = 0; i < build->outputs->files->len; i++) {
        const Output *output = build->outputs->files->pdata[i];
        if (g_str_has_suffix(output->name, suffix))
            return output;
    }
    g_error("no output ends in %s", suffix);
}
