#include "machines/c64/filter.h"

#include <string.h>

enum { MOST_SPANS = 60, FEWEST_INSTRUCTIONS = 24 };

/* lda abs,x; sta abs,y; sta abs; lax abs,y; ora abs */
static const uint8_t opcodes[] = {0xbd, 0x99, 0x8d, 0xbf, 0x0d};

static bool is_unrolled(const Section *section)
{
    int count = 0;
    for (guint i = 0; i < section->items->len; i++) {
        const Opcode *opcode = section_item(section, i)->instruction.opcode;
        count += opcode && memchr(opcodes, opcode->encoding[0], sizeof opcodes);
    }
    return count >= FEWEST_INSTRUCTIONS && 3 * count > section->size / 2;
}

/* Returns where it stopped, which may be a little past `end`. */
static int filter_span(uint8_t *bytes, int address, int end, uint16_t *last)
{
    while (address < end) {
        const uint8_t *opcode = memchr(opcodes, bytes[address++], sizeof opcodes);
        if (!opcode)
            continue;
        uint16_t operand = bytes[address] | bytes[address + 1] << 8;
        uint16_t step = operand - last[opcode - opcodes];
        last[opcode - opcodes] = operand;
        bytes[address++] = step;
        bytes[address++] = step >> 8;
    }
    return address;
}

GString *filter_apply(const Program *program, Binary *binary)
{
    g_autofree bool *wanted = g_new0(bool, ADDRESS_SPACE);
    for (guint i = 0; i < program->sections->len; i++) {
        const Section *section = program_section_at(program, i);
        if (is_unrolled(section))
            memset(wanted + section->address, true, section->size);
    }
    GString *tables = g_string_new(NULL);
    g_string_printf(tables,
                    "FILTERED_OPCODES equ %zu\nlast_low: ds FILTERED_OPCODES\n"
                    "last_high: ds FILTERED_OPCODES\nfiltered_opcodes:\n",
                    sizeof opcodes);
    for (size_t i = 0; i < sizeof opcodes; i++)
        g_string_append_printf(tables, "db %d\n", opcodes[i]);
    g_string_append(tables, "spans:\n");
    uint16_t last[sizeof opcodes] = {0};
    for (int start = 0, spans = 0; start < binary->end - 2 && spans < MOST_SPANS; start++) {
        int end = start;
        while (end < binary->end - 2 && wanted[end])
            end++;
        if (end == start)
            continue;
        g_string_append_printf(tables, "dw %d, %d\n", start, end);
        start = filter_span(binary->bytes, start, end, last);
        spans++;
    }
    return g_string_append(tables, "dw 0");
}
