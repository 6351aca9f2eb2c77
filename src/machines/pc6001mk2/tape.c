#include "machines/pc6001mk2/tape.h"

#include <string.h>

#define HEADER "\xd3\xd3\xd3\xd3\xd3\xd3\xd3\xd3\xd3\xd3"

/* BASIC's tokens. */
#define FOR "\x81"
#define NEXT "\x82"
#define DATA "\x83"
#define READ "\x86"
#define POKE "\x94"
#define EXEC "\xa5"
#define TO "\xc3"
#define EQUALS "\xd2"
#define FIRST_LINE FOR "I" EQUALS "%d" TO "%d:" READ "A:" POKE "I,A:" NEXT ":" EXEC "%d"

enum {
    HEADER_SIZE = sizeof HEADER - 1,
    NAME_SIZE = 6,
    BASIC_TEXT = 0x8001,
    LINE_HEAD = 4, /* the address of the next line, and this one's number */
    VALUES_PER_LINE = 16,
    CLOSING_ZEROS = 11,
    LEAD_IN = 16,
    TAPE_MARKER = 0x9c,
};

void tape_define_symbols(Program *program)
{
    program_define(program, "ROM_TAPE_OPEN", ROM_TAPE_OPEN);
    program_define(program, "ROM_TAPE_BYTE", ROM_TAPE_BYTE);
    program_define(program, "ROM_TAPE_CLOSE", ROM_TAPE_CLOSE);
    program_define(program, "TAPE_MARKER", TAPE_MARKER);
}

static void put_zeros(GString *tape, int count)
{
    while (count-- > 0)
        g_string_append_c(tape, 0);
}

static void put_name(GString *tape, const char *name)
{
    for (; *name && tape->len < HEADER_SIZE + NAME_SIZE; name++)
        if (g_ascii_isalnum(*name))
            g_string_append_c(tape, g_ascii_toupper(*name));
    put_zeros(tape, HEADER_SIZE + NAME_SIZE - tape->len);
}

static void put_line(GString *tape, int number, const char *text)
{
    int size = strlen(text) + 1;
    int next = BASIC_TEXT + (tape->len - HEADER_SIZE - NAME_SIZE) + LINE_HEAD + size;
    g_string_append_len(tape, (char[]){next, next >> 8, number, number >> 8}, LINE_HEAD);
    g_string_append_len(tape, text, size);
}

static void put_basic(GString *tape, int address, const GByteArray *code)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, FIRST_LINE, address, address + (int)code->len - 1, address);
    put_line(tape, 1, line->str);
    for (guint start = 0; start < code->len; start += VALUES_PER_LINE) {
        g_string_truncate(line, 0);
        for (guint i = start; i < MIN(start + VALUES_PER_LINE, code->len); i++)
            g_string_append_printf(line, "%s%d", i == start ? DATA : ",", code->data[i]);
        put_line(tape, 2 + start / VALUES_PER_LINE, line->str);
    }
    put_zeros(tape, CLOSING_ZEROS);
}

GBytes *tape_make(const char *name, int reader_address, const GByteArray *reader,
                  const GByteArray *payload)
{
    GString *tape = g_string_new(HEADER);
    put_name(tape, name);
    put_basic(tape, reader_address, reader);

    uint8_t sum = 0;
    for (guint i = 0; i < payload->len; i++)
        sum += payload->data[i];
    put_zeros(tape, LEAD_IN);
    g_string_append_c(tape, (char)TAPE_MARKER);
    g_string_append_len(tape, (const char *)payload->data, payload->len);
    g_string_append_c(tape, (char)-sum);
    put_zeros(tape, LEAD_IN);
    return g_string_free_to_bytes(tape);
}

/* The text of the line at `*position`, or NULL at the program's end or the tape's. */
static const char *next_line(const char *tape, gsize size, gsize *position)
{
    gsize start = *position + LINE_HEAD;
    if (start >= size || !(tape[*position] || tape[*position + 1]) ||
        !memchr(tape + start, 0, size - start))
        return NULL;
    *position = start + strlen(tape + start) + 1;
    return tape + start;
}

int tape_run_basic(GBytes *tape, uint8_t *memory, gsize *position)
{
    gsize size;
    const char *bytes = g_bytes_get_data(tape, &size);
    *position = HEADER_SIZE + NAME_SIZE;
    const char *first_line = next_line(bytes, size, position);
    if (!first_line || memcmp(bytes, HEADER, HEADER_SIZE) != 0 || !strchr(first_line, *EXEC))
        return -1;
    int start = (uint16_t)g_ascii_strtoull(strchr(first_line, *EXEC) + 1, NULL, 10), end = start;
    for (const char *line; (line = next_line(bytes, size, position)) && *line == *DATA;) {
        g_auto(GStrv) values = g_strsplit(line + 1, ",", -1);
        for (char **value = values; *value && end < ADDRESS_SPACE; value++)
            memory[end++] = g_ascii_strtoull(*value, NULL, 10);
    }
    g_autofree char *expected = g_strdup_printf(FIRST_LINE, start, end - 1, start);
    return g_str_equal(first_line, expected) ? start : -1;
}
