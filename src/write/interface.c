#include "write/interface.h"

#include "link/fitting.h"

#define NOTICE "Written by Blitsmith for the %s. It is yours, with no conditions."

static const Call *call_at(const Build *build, guint index)
{
    return &g_array_index(build->api->calls, Call, index);
}

/* Each prefix has its own guard, so that one game can use several builds. */
static void open_header(GString *text, const Build *build)
{
    const char *prefix = build->fitting->prefix, *preamble = build->fitting->compiler->preamble;
    g_autofree char *upper = g_ascii_strup(prefix, -1);
    g_autofree char *guard = g_str_equal(prefix, DEFAULT_PREFIX)
                                 ? g_strdup("BLITSMITH_H")
                                 : g_strdup_printf("BLITSMITH_%s_H", upper);
    g_string_append_printf(text, "/* " NOTICE " */\n#ifndef %s\n#define %s\n\n",
                           build->machine->name, guard, guard);
    g_string_append_printf(text, "#include <stdint.h>\n\n%s", preamble ? preamble : "");
}

GString *interface_header(const Build *build)
{
    g_autoptr(GString) text = g_string_new(NULL);
    open_header(text, build);
    for (guint i = 0; i < build->api->constants->len; i++) {
        const Constant *constant = &g_array_index(build->api->constants, Constant, i);
        g_string_append_printf(text, constant->value < 0 ? "#define %s (%d)\n" : "#define %s %d\n",
                               constant->name, constant->value);
    }
    for (guint i = 0; i < build->api->calls->len; i++) {
        const Call *call = call_at(build, i);
        const char *mark = compiler_mark(build->fitting->compiler, call);
        g_string_append_printf(text, "\n/* %s */\n%s %s(%s)%s%s;\n", call->summary, call->result,
                               call->name, call->parameters, mark ? " " : "", mark ? mark : "");
    }
    g_autofree char *named = with_prefix(build, text->str);
    return g_string_append(g_string_new(named), "\n#endif\n");
}

void interface_equate(GString *text, const Dialect *dialect, const char *name, int value)
{
    g_autofree char *number = dialect_number(dialect, value);
    dialect_equate(dialect, text, name, number);
    g_string_append_c(text, '\n');
}

GString *interface_constants(const Build *build, const Dialect *dialect, const Spelling *spelling)
{
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "%s " NOTICE "\n\n", dialect->comment, build->machine->name);
    for (guint i = 0; i < build->api->constants->len; i++) {
        const Constant *constant = &g_array_index(build->api->constants, Constant, i);
        interface_equate(text, dialect, spelling_of(spelling, constant->name), constant->value);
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
    g_autoptr(Spelling) spelling = spelling_new(build, dialect, NULL);
    GString *text = interface_constants(build, dialect, spelling);
    for (guint i = 0; i < build->api->calls->len; i++) {
        const char *name = call_at(build, i)->name;
        if (!with_addresses && dialect->export)
            interface_export(text, dialect, spelling_of(spelling, name));
        else
            interface_equate(text, dialect, spelling_of(spelling, name),
                             with_addresses ? program_symbol(build->program, name) : 0);
    }
    return text;
}

int interface_c_entry(const Build *build, const Call *call)
{
    g_autofree char *entry = compiler_entry(build->program, call);
    return program_symbol(build->program, entry);
}
