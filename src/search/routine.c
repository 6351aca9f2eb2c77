#include "search/routine.h"

#include "asm/source.h"

/* In `syntax`, %r is the register, %p its pair, %s the source register, and %b, %n and %w are the
 * operand as a bit, a byte and a word. `sample` is one form, for the costs. */
static const struct {
    const char *syntax, *sample;
} forms[OP_KINDS] = {
    [OP_LOAD] = {"ld %r,%n", "ld b,*"},
    [OP_LOAD_PAIR] = {"ld %p,%w", "ld bc,*"},
    [OP_COPY] = {"ld %r,%s", "ld b,c"},
    [OP_CLEAR_A] = {"xor a", "xor a"},
    [OP_INVERT_A] = {"cpl", "cpl"},
    [OP_INC] = {"inc %r", "inc b"},
    [OP_DEC] = {"dec %r", "dec b"},
    [OP_INC_PAIR] = {"inc %p", "inc bc"},
    [OP_DEC_PAIR] = {"dec %p", "dec bc"},
    [OP_ADD] = {"add hl,%p", "add hl,bc"},
    [OP_SET] = {"set %b,%r", "set 0,h"},
    [OP_RES] = {"res %b,%r", "res 0,h"},
    [OP_READ] = {"ld %r,(hl)", "ld b,(hl)"},
    [OP_WRITE] = {"ld (hl),%r", "ld (hl),b"},
    [OP_WRITE_NUMBER] = {"ld (hl),%n", "ld (hl),*"},
    [OP_AND] = {"and %r", "and b"},
    [OP_AND_NUMBER] = {"and %n", "and *"},
    [OP_OR] = {"or %r", "or b"},
    [OP_OR_NUMBER] = {"or %n", "or *"},
    [OP_POINT_SP] = {"ld sp,hl", "ld sp,hl"},
    [OP_PUSH] = {"push %p", "push bc"},
    [OP_POP] = {"pop %p", "pop bc"},
    [OP_LDI] = {"ldi", "ldi"},
    [OP_READ_PAGE] = {"ld a,(bs_under_xor)", "ld a,(*)"},
    [OP_XOR_H] = {"xor h", "xor h"},
};

OpCosts op_costs(const InstructionSet *isa, int (*cycles)(const Opcode *opcode, bool taken))
{
    OpCosts costs;
    for (int kind = 0; kind < OP_KINDS; kind++) {
        const Opcode *opcode = isa_find(isa, forms[kind].sample);
        costs.cycles[kind] = cycles(opcode, false);
        costs.bytes[kind] = opcode->size;
    }
    return costs;
}

Routine *routine_new(void)
{
    Routine *routine = g_new0(Routine, 1);
    routine->ops = g_array_new(FALSE, FALSE, sizeof(Op));
    return routine;
}

void routine_free(Routine *routine)
{
    g_array_unref(routine->ops);
    g_free(routine);
}

static bool names_pair(Op op, Register pair)
{
    return op.reg == pair && (op.kind == OP_LOAD_PAIR || op.kind == OP_ADD || op.kind == OP_PUSH ||
                              op.kind == OP_INC_PAIR || op.kind == OP_DEC_PAIR);
}

/* Whether the number that op `at` loads is a step for HL, which reads better in decimal. */
static bool loads_stride(const Routine *routine, guint at)
{
    Op load = g_array_index(routine->ops, Op, at);
    bool loads = load.kind == OP_LOAD_PAIR || (load.kind == OP_LOAD && load.reg % 2);
    if (!loads || at + 1 == routine->ops->len)
        return false;
    Op next = g_array_index(routine->ops, Op, at + 1);
    return next.kind == OP_ADD && names_pair(next, load.reg == REG_SP ? REG_SP : load.reg & ~1) &&
           ABS((int16_t)load.operand) < 0x1000;
}

static void append_field(GString *line, char field, Op op, bool decimal)
{
    static const char *const pairs[] = {[REG_B] = "bc", [REG_D] = "de", [REG_H] = "hl", "", "sp"};
    if (field == 'r' || field == 's')
        g_string_append_c(line, "bcdeahl"[field == 'r' ? op.reg : op.operand]);
    else if (field == 'p')
        g_string_append(line, pairs[op.reg]);
    else if (field == 'b' || decimal)
        g_string_append_printf(line, "%d", (int16_t)op.operand);
    else
        g_string_append_printf(line, field == 'n' ? "$%02x" : "$%04x", op.operand);
}

static void emit_op(Program *program, Op op, bool decimal)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (const char *c = forms[op.kind].syntax; *c; c++) {
        if (*c == '%')
            append_field(line, *++c, op, decimal);
        else
            g_string_append_c(line, *c);
    }
    emit(program, "%s", line->str);
}

/* The first op from `at` on that sets or uses SP, or NULL. */
static const Op *next_use_of_sp(const Routine *routine, guint at)
{
    for (; at < routine->ops->len; at++) {
        const Op *op = &g_array_index(routine->ops, Op, at);
        if (op->kind == OP_POINT_SP || op->kind == OP_PUSH || op->kind == OP_POP ||
            names_pair(*op, REG_SP))
            return op;
    }
    return NULL;
}

/* Fails where SP points into the screen. A stride in SP is loaded again. */
static bool try_pause(const Routine *routine, guint at, Program *program, Op stride)
{
    const Op *use = next_use_of_sp(routine, at);
    if (use && (use->kind == OP_PUSH || use->kind == OP_POP))
        return false;
    emit(program, "let_interrupts_in");
    if (use && use->kind == OP_ADD)
        emit_op(program, stride, true);
    return true;
}

void routine_emit(const Routine *routine, Program *program, const OpCosts *costs, int pause_after)
{
    Op stride = {0};
    int since_pause = 0;
    for (guint at = 0; at < routine->ops->len; at++) {
        Op op = g_array_index(routine->ops, Op, at);
        if (since_pause >= pause_after && try_pause(routine, at, program, stride))
            since_pause = 0;
        since_pause += costs->cycles[op.kind];
        if (op.kind == OP_LOAD_PAIR && op.reg == REG_SP)
            stride = op;
        emit_op(program, op, loads_stride(routine, at));
    }
}
