#include "support/scratch.h"

#include <glib/gstdio.h>
#include <string.h>

Scratch *scratch_new(void)
{
    Scratch *scratch = g_new(Scratch, 1);
    scratch->path = g_dir_make_tmp("blitsmith-test-XXXXXX", NULL);
    scratch->strings = g_ptr_array_new_with_free_func(g_free);
    g_assert_nonnull(scratch->path);
    return scratch;
}

void scratch_free(Scratch *scratch)
{
    RUN(scratch, "rm", "-rf", scratch->path);
    g_ptr_array_unref(scratch->strings);
    g_free(scratch->path);
    g_free(scratch);
}

static const char *keep(Scratch *scratch, char *string)
{
    g_ptr_array_add(scratch->strings, string);
    return string;
}

const char *scratch_path(Scratch *scratch, const char *name)
{
    return keep(scratch, g_build_filename(scratch->path, name, NULL));
}

const char *scratch_write_bytes(Scratch *scratch, const char *name, const void *bytes, size_t size)
{
    const char *path = scratch_path(scratch, name);
    g_mkdir_with_parents(keep(scratch, g_path_get_dirname(path)), 0700);
    g_assert_true(
        g_file_set_contents_full(path, bytes, size, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
    return path;
}

const char *scratch_write(Scratch *scratch, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return scratch_write_bytes(scratch, name, text, strlen(text));
}

GBytes *scratch_read(Scratch *scratch, const char *name)
{
    char *contents;
    gsize size;
    g_autoptr(GError) error = NULL;
    g_file_get_contents(scratch_path(scratch, name), &contents, &size, &error);
    g_assert_no_error(error);
    return g_bytes_new_take(contents, size);
}

Outcome scratch_run(Scratch *scratch, const char *const *command)
{
    g_autofree char *out = NULL;
    g_autofree char *err = NULL;
    g_autoptr(GError) error = NULL;
    int wait_status;
    g_spawn_sync(scratch->path, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &err,
                 &wait_status, &error);
    g_assert_no_error(error);
    Outcome outcome = {0, keep(scratch, g_strconcat(out, err, NULL))};
    if (!g_spawn_check_wait_status(wait_status, &error))
        outcome.status = error->domain == G_SPAWN_EXIT_ERROR ? error->code : -1;
    return outcome;
}

Build *must_build(const char *path)
{
    g_autoptr(GError) error = NULL;
    Build *build = build_project(path, (BuildOptions){0}, &error);
    g_assert_no_error(error);
    return build;
}

void assert_refused(const char *path, const char *pattern)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Build) build = build_project(path, (BuildOptions){0}, &error);
    if (build)
        g_error("it builds, but should give \"%s\"", pattern);
    g_assert_error(error, BLITSMITH_ERROR, FAULT_INPUT);
    assert_matches(error->message, pattern);
}

void assert_matches(const char *text, const char *pattern)
{
    if (!g_pattern_match_simple(pattern, text))
        g_error("expected \"%s\", got \"%s\"", pattern, text);
}

int report_look_up(const Build *build, const char *const *keys)
{
    const json_t *value = build->report;
    for (; *keys; keys++)
        value = json_object_get(value, *keys);
    g_assert_true(json_is_integer(value));
    return json_integer_value(value);
}
