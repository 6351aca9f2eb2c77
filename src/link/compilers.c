#include "link/compilers.h"

#include <string.h>

#include "asm/source.h"

#define ADAPTED "_adapter"

static const Compiler sdcc = {
    .name = "sdcc",
    .mark = "__sdcccall(1)",
    .dialects = {&pasmo_dialect, &sdas_dialect},
};

static const Compiler sdcc0 = {
    .name = "sdcc0",
    .passing = PASSING_PACKED,
    .preamble = "#ifdef __SDCCCALL\n"
                "#define BS_STACK_CALL __sdcccall(0)\n"
                "#else\n"
                "#define BS_STACK_CALL /* before SDCC 4.2 there is no other convention */\n"
                "#endif\n\n",
    .mark = "BS_STACK_CALL",
    .dialects = {&sdas_dialect},
};

static const Compiler z88dk = {
    .name = "z88dk",
    .passing = PASSING_SMALL_C,
    .mark = "__smallc",
    .dialects = {&z88dk_dialect},
};

static const Compiler cc65 = {.name = "cc65", .dialects = {&ca65_dialect}};

const Compiler *const z80_compilers[] = {&sdcc, &sdcc0, &z88dk, NULL};
const Compiler *const mos6502_compilers[] = {&cc65, NULL};
const Dialect *const z80_assemblers[] = {&pasmo_dialect, &sdas_dialect,  &sjasmplus_dialect,
                                         &rasm_dialect,  &z88dk_dialect, NULL};
const Dialect *const mos6502_assemblers[] = {&ca65_dialect, &acme_dialect, &tass_dialect,
                                             &kick_dialect, NULL};

enum { MOST_PARAMETERS = 8, RETURN_ADDRESS = 2, NOWHERE = -1 };

typedef struct {
    int count;
    int sizes[MOST_PARAMETERS];
    int offsets[MOST_PARAMETERS]; /* from SP, as the compiler passes them */
    int in_registers;             /* how many of them our entry point takes there */
} Parameters;

static int size_of(const char *declaration)
{
    if (strchr(declaration, '*') || strstr(declaration, "int16_t"))
        return 2;
    return !g_str_equal(declaration, "void");
}

static Parameters parameters_of(const Call *call, Passing passing)
{
    Parameters all = {0};
    g_auto(GStrv) declarations = g_strsplit(call->parameters, ",", MOST_PARAMETERS);
    for (; declarations[all.count] && size_of(declarations[all.count]); all.count++)
        all.sizes[all.count] = size_of(declarations[all.count]);
    for (int i = 0, offset = RETURN_ADDRESS; i < all.count; offset += all.sizes[i++])
        all.offsets[i] =
            passing == PASSING_PACKED ? offset : RETURN_ADDRESS + 2 * (all.count - 1 - i);
    all.in_registers = MIN(all.count, all.sizes[0] == 2 && all.sizes[1] == 1 ? 1 : 2);
    return all;
}

static bool is_fast_call(const Compiler *compiler, Parameters parameters)
{
    return compiler->passing == PASSING_SMALL_C && parameters.count == 1;
}

const char *compiler_mark(const Compiler *compiler, const Call *call)
{
    return is_fast_call(compiler, parameters_of(call, compiler->passing)) ? "__z88dk_fastcall"
                                                                          : compiler->mark;
}

/* Walks HL over the caller's arguments. */
typedef struct {
    Program *program;
    int offset; /* of HL from where SP was at the entry, or NOWHERE */
} Walker;

static void fetch(Walker *walker, char target, int offset)
{
    if (walker->offset == NOWHERE)
        emit(walker->program, "ld hl,%d\nadd hl,sp", walker->offset = offset);
    for (; walker->offset != offset; walker->offset += walker->offset < offset ? 1 : -1)
        emit(walker->program, walker->offset < offset ? "inc hl" : "dec hl");
    emit(walker->program, "ld %c,(hl)", target);
}

/* The arguments that our entry point takes from the stack, last first and without padding. */
static void push_rest(Walker *walker, Parameters all)
{
    bool half_full = false;
    for (int i = all.count - 1; i >= all.in_registers; i--) {
        for (int byte = all.sizes[i] - 1; byte >= 0; byte--, half_full = !half_full) {
            fetch(walker, half_full ? 'c' : 'b', all.offsets[i] + byte);
            emit(walker->program, half_full ? "push bc" : "");
        }
    }
    emit(walker->program, half_full ? "push bc\ninc sp" : "");
}

/* Whatever ends in L or H is fetched last, since HL points the way. */
static void load_registers(Walker *walker, Parameters all)
{
    bool has_second = all.in_registers == 2;
    if (has_second && all.sizes[1] == 2) {
        fetch(walker, 'd', all.offsets[1] + 1);
        fetch(walker, 'e', all.offsets[1]);
    }
    if (all.sizes[0] == 2) {
        fetch(walker, 'a', all.offsets[0] + 1);
        fetch(walker, 'l', all.offsets[0]);
        emit(walker->program, "ld h,a");
    } else if (all.sizes[0] == 1) {
        fetch(walker, 'a', all.offsets[0]);
    }
    if (has_second && all.sizes[1] == 1)
        fetch(walker, 'l', all.offsets[1]);
}

void compiler_emit_entry(const Compiler *compiler, const Call *call, Owner owner, Program *program)
{
    Parameters all = parameters_of(call, compiler->passing);
    int result = size_of(call->result);
    bool fast = is_fast_call(compiler, all), pushes = all.in_registers < all.count;
    bool agrees = result == 0 && (all.count == 0 || (fast && all.sizes[0] == 2));
    if (compiler->passing == PASSING_OURS || agrees)
        return;
    g_autofree char *label = g_strconcat(call->name, ADAPTED, NULL);
    program_section(program, owner, label);
    emit(program, "; %s %s(%s), from C.\n%s:", call->result, call->name, call->parameters, label);
    if (fast) {
        emit(program, all.sizes[0] == 1 ? "ld a,l" : "");
    } else {
        Walker walker = {program, NOWHERE};
        push_rest(&walker, all);
        load_registers(&walker, all);
    }
    if (result == 0 && !pushes)
        emit(program, "jp %s", call->name);
    else
        emit(program, "call %s%s\n%sret", pushes ? "_" : "", call->name,
             (const char *[]){"", "ld l,a\nld h,0\n", "ex de,hl\n"}[result]);
}

char *compiler_entry(const Program *program, const Call *call)
{
    g_autofree char *adapted = g_strconcat(call->name, ADAPTED, NULL);
    g_autofree char *own = g_strconcat("_", call->name, NULL);
    return g_strdup(program_has(program, adapted) ? adapted
                    : program_has(program, own)   ? own
                                                  : call->name);
}
