#include "write/interface.h"

#include "link/toolchain.h"
#include "machines/machine.h"

#define NOTICE "Written by Blitsmith for the %s. It is yours, with no conditions."

static const Call *call_at(const Build *build, guint index)
{
    return &g_array_index(build->api->calls, Call, index);
}

GString *interface_header(const Build *build)
{
    const char *convention = build->machine->toolchain->convention;
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "/* " NOTICE " */\n", build->machine->name);
    g_string_append(text, "#ifndef BLITSMITH_H\n#define BLITSMITH_H\n\n#include <stdint.h>\n\n");
    for (guint i = 0; i < build->api->constants->len; i++) {
        const Constant *constant = &g_array_index(build->api->constants, Constant, i);
        g_string_append_printf(text, constant->value < 0 ? "#define %s (%d)\n" : "#define %s %d\n",
                               constant->name, constant->value);
    }
    for (guint i = 0; i < build->api->calls->len; i++) {
        const Call *call = call_at(build, i);
        g_string_append_printf(text, "\n/* %s */\n%s %s(%s)%s%s;\n", call->summary, call->result,
                               call->name, call->parameters, convention ? " " : "",
                               convention ? convention : "");
    }
    return g_string_append(text, "\n#endif\n");
}

static void append_value(GString *text, const Dialect *dialect, const char *name, int value)
{
    g_autofree char *number = dialect_number(dialect, value);
    dialect_equate(dialect, text, name, number);
    g_string_append_c(text, '\n');
}

GString *interface_constants(const Build *build, const Dialect *dialect)
{
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "; " NOTICE "\n\n", build->machine->name);
    for (guint i = 0; i < build->api->constants->len; i++) {
        const Constant *constant = &g_array_index(build->api->constants, Constant, i);
        append_value(text, dialect, constant->name, constant->value);
    }
    return g_string_append_c(text, '\n');
}

void interface_export(GString *text, const Dialect *dialect, const char *name)
{
    g_string_append(text, "        ");
    dialect_fill(text, dialect->export, (char *[]){(char *)name});
    g_string_append_c(text, '\n');
}

GString *interface_include(const Build *build, const Dialect *dialect, bool with_addresses)
{
    GString *text = interface_constants(build, dialect);
    for (guint i = 0; i < build->api->calls->len; i++) {
        const char *name = call_at(build, i)->name;
        if (!with_addresses && dialect->export)
            interface_export(text, dialect, name);
        else
            append_value(text, dialect, name,
                         with_addresses ? program_symbol(build->program, name) : 0);
    }
    return text;
}

int interface_c_entry(const Build *build, const Call *call)
{
    g_autofree char *own = g_strconcat("_", call->name, NULL);
    return program_symbol(build->program, program_has(build->program, own) ? own : call->name);
}
