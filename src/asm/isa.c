#include "asm/isa.h"

static void opcode_free(void *data)
{
    Opcode *opcode = data;
    g_free(opcode->syntax);
    g_free(opcode);
}

InstructionSet *isa_new(void)
{
    InstructionSet *isa = g_new0(InstructionSet, 1);
    isa->opcodes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, opcode_free);
    return isa;
}

void isa_free(InstructionSet *isa)
{
    g_hash_table_unref(isa->opcodes);
    g_free(isa);
}

static int parse_field(const char *field)
{
    static const char *const operands[] = {"n", "nn", "d", "e"};
    for (size_t i = 0; i < G_N_ELEMENTS(operands); i++)
        if (g_str_equal(field, operands[i]))
            return OPERAND_BYTE + i;
    return g_ascii_strtoll(field, NULL, 16);
}

void isa_add(InstructionSet *isa, const char *syntax, const char *encoding, const char *cycles)
{
    if (isa_find(isa, syntax))
        return;
    Opcode *opcode = g_new0(Opcode, 1);
    opcode->syntax = g_strdup(syntax);
    opcode->cycles = cycles;
    g_auto(GStrv) fields = g_strsplit(encoding, " ", LONGEST_OPCODE);
    for (char **field = fields; *field; field++) {
        int value = parse_field(*field);
        opcode->encoding[opcode->encoding_length++] = value;
        opcode->size += value == OPERAND_WORD ? 2 : 1;
    }
    g_hash_table_insert(isa->opcodes, opcode->syntax, opcode);
}

const Opcode *isa_find(const InstructionSet *isa, const char *syntax)
{
    return g_hash_table_lookup(isa->opcodes, syntax);
}
