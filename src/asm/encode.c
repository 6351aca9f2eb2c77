#include "asm/encode.h"

#include <string.h>

#include "asm/expression.h"

typedef struct {
    const Program *program;
    const Section *section;
    const Item *item;
    GByteArray *bytes;
} Encoder;

void binary_put(Binary *binary, int address, const uint8_t *bytes, int count)
{
    if (count == 0)
        return;
    g_assert(address >= 0 && address + count <= ADDRESS_SPACE);
    memcpy(binary->bytes + address, bytes, count);
    binary->start = binary->end ? MIN(binary->start, address) : address;
    binary->end = MAX(binary->end, address + count);
}

static void put_byte(Encoder *encoder, int value)
{
    g_byte_array_append(encoder->bytes, &(uint8_t){value}, 1);
}

static bool put_operand(Encoder *encoder, int kind, const char *expression, GError **error)
{
    const Section *section = encoder->section;
    int value;
    if (!expression_evaluate(expression, encoder->program->symbols, &value))
        return fail(error, FAULT_OURS, "cannot work out '%s' in %s", expression, section->name);
    if (kind == OPERAND_RELATIVE)
        value -= section->address + encoder->item->offset + encoder->item->size;
    int most = kind == OPERAND_WORD ? 0xffff : kind == OPERAND_BYTE ? 0xff : 0x7f;
    int least = kind == OPERAND_WORD ? -0x8000 : -0x80;
    if (value < least || value > most)
        return fail(error, FAULT_OURS, "'%s' in %s is out of range, at %d", expression,
                    section->name, value);
    put_byte(encoder, value);
    if (kind == OPERAND_WORD)
        put_byte(encoder, value >> 8);
    return true;
}

static bool put_instruction(Encoder *encoder, const Instruction *instruction, GError **error)
{
    char *const *operand = instruction->operands;
    for (int i = 0; i < instruction->opcode->encoding_length; i++) {
        int field = instruction->opcode->encoding[i];
        if (field < OPERAND_BYTE)
            put_byte(encoder, field);
        else if (!put_operand(encoder, field, *operand++, error))
            return false;
    }
    return true;
}

static bool put_item(Encoder *encoder, const Item *item, GError **error)
{
    encoder->item = item;
    if (item->kind == ITEM_INSTRUCTION)
        return put_instruction(encoder, &item->instruction, error);
    for (int i = 0; item->kind == ITEM_SPACE && i < item->size; i++)
        put_byte(encoder, 0);
    if (item->kind != ITEM_BYTES && item->kind != ITEM_WORDS)
        return true;
    int kind = item->kind == ITEM_WORDS ? OPERAND_WORD : OPERAND_BYTE;
    for (char **value = item->values; *value; value++)
        if (!put_operand(encoder, kind, *value, error))
            return false;
    return true;
}

bool program_encode(const Program *program, Binary *binary, GError **error)
{
    for (guint i = 0; i < program->sections->len; i++) {
        g_autoptr(GByteArray) bytes = g_byte_array_new();
        Encoder encoder = {program, program_section_at(program, i), NULL, bytes};
        for (guint j = 0; !encoder.section->blank && j < encoder.section->items->len; j++)
            if (!put_item(&encoder, section_item(encoder.section, j), error))
                return false;
        binary_put(binary, encoder.section->address, bytes->data, bytes->len);
    }
    return true;
}
