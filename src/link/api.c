#include "link/api.h"

static void constant_clear(void *constant)
{
    g_free(((Constant *)constant)->name);
}

static void import_clear(void *data)
{
    g_free(((Import *)data)->name);
    g_free(((Import *)data)->wanter);
}

Api *api_new(void)
{
    Api *api = g_new(Api, 1);
    api->calls = g_array_new(FALSE, FALSE, sizeof(Call));
    api->constants = g_array_new(FALSE, FALSE, sizeof(Constant));
    g_array_set_clear_func(api->constants, constant_clear);
    api->imports = g_array_new(FALSE, FALSE, sizeof(Import));
    g_array_set_clear_func(api->imports, import_clear);
    return api;
}

void api_free(Api *api)
{
    g_array_unref(api->calls);
    g_array_unref(api->constants);
    g_array_unref(api->imports);
    g_free(api);
}

void api_add_calls(Api *api, const Call *calls)
{
    for (; calls->name; calls++)
        g_array_append_vals(api->calls, calls, 1);
}

void api_add_constant(Api *api, int value, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_array_append_vals(api->constants, &(Constant){g_ascii_strup(name, -1), value}, 1);
}

void api_define_constants(const Api *api, Program *program)
{
    for (guint i = 0; i < api->constants->len; i++) {
        const Constant *constant = &g_array_index(api->constants, Constant, i);
        if (!program_has(program, constant->name))
            program_define(program, constant->name, constant->value);
    }
}

void api_add_import(Api *api, const char *name, Place place, const char *wanter)
{
    g_array_append_vals(api->imports, &(Import){g_strdup(name), place, g_strdup(wanter)}, 1);
}
