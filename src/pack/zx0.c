/* A shortest path through the input, in bits. What a block costs depends on the distance that the
 * unpacker remembers, so each position keeps its few cheapest arrivals with different ones. */
#include "pack/zx0.h"

#include <stdbool.h>
#include <string.h>

enum {
    FARTHEST = 32640,
    END_MARK = 256,
    ARRIVALS = 6,
    CANDIDATES = 400,     /* earlier places tried for each position */
    NEAR_CANDIDATES = 48, /* of which these count even if a nearer one is as long */
    LONG_MATCH = 200,     /* is taken at once, and whole */
    NONE = -1,
};

typedef struct {
    int bits; /* 0 in an empty place */
    int distance;
    int literals; /* in the block that ends here; 0 after a copy */
    int from;     /* the arrival at which that block starts */
} Arrival;

typedef struct {
    const uint8_t *bytes;
    int size;
    Arrival *arrivals; /* ARRIVALS for each position, the cheapest first */
    int *earlier;      /* for each position, the last one before it with the same two bytes */
} Parser;

static int number_bits(int number)
{
    return 2 * g_bit_storage(number) - 1;
}

static int distance_high(int distance)
{
    return (distance - 1) / 128 + 1;
}

static void arrive(Parser *parser, int position, Arrival arrival)
{
    Arrival *list = parser->arrivals + position * ARRIVALS;
    if (list[ARRIVALS - 1].bits && list[ARRIVALS - 1].bits <= arrival.bits)
        return;
    int place = 0;
    while (place < ARRIVALS - 1 && list[place].bits &&
           (list[place].distance != arrival.distance || !list[place].literals != !arrival.literals))
        place++;
    if (list[place].bits && list[place].bits <= arrival.bits)
        return;
    for (; place > 0 && list[place - 1].bits > arrival.bits; place--)
        list[place] = list[place - 1];
    list[place] = arrival;
}

static int match_length(const Parser *parser, int position, int distance)
{
    int end = position;
    while (end < parser->size && parser->bytes[end] == parser->bytes[end - distance])
        end++;
    return end - position;
}

static void try_literal(Parser *parser, int position, int index)
{
    Arrival next = parser->arrivals[index];
    next.bits += 8 + number_bits(next.literals + 1);
    if (next.literals++) {
        next.bits -= number_bits(next.literals - 1);
    } else {
        next.bits++;
        next.from = index;
    }
    arrive(parser, position + 1, next);
}

/* Returns the longest length that it found. */
static int try_repeats(Parser *parser, int position, int index)
{
    Arrival from = parser->arrivals[index];
    int longest = from.literals ? match_length(parser, position, from.distance) : 0;
    for (int length = longest < LONG_MATCH ? 1 : longest; length <= longest; length++)
        arrive(parser, position + length,
               (Arrival){from.bits + 1 + number_bits(length), from.distance, 0, index});
    return longest;
}

static void try_copies(Parser *parser, int position, int distance, int shortest, int longest)
{
    int index = position * ARRIVALS;
    int bits = parser->arrivals[index].bits + number_bits(distance_high(distance)) + 8;
    for (int length = shortest; length <= longest; length++)
        arrive(parser, position + length,
               (Arrival){bits + number_bits(length - 1), distance, 0, index});
}

/* Returns the longest length that it found. */
static int try_new_distances(Parser *parser, int position)
{
    int longest = 1, candidate = parser->earlier[position];
    for (int tried = 0; tried < CANDIDATES && candidate != NONE && longest < LONG_MATCH &&
                        position - candidate <= FARTHEST && position + longest < parser->size;
         tried++, candidate = parser->earlier[candidate]) {
        if (tried >= NEAR_CANDIDATES &&
            parser->bytes[candidate + longest] != parser->bytes[position + longest])
            continue;
        int length = match_length(parser, position, position - candidate);
        int shortest = length < LONG_MATCH ? MIN(longest + 1, length) : length;
        try_copies(parser, position, position - candidate, shortest, length);
        longest = MAX(longest, length);
    }
    return longest;
}

static void link_pairs(Parser *parser)
{
    g_autofree int *last = g_new(int, 0x10000);
    memset(last, NONE, 0x10000 * sizeof *last);
    parser->earlier[parser->size - 1] = NONE;
    for (int position = 0; position + 1 < parser->size; position++) {
        int pair = parser->bytes[position] << 8 | parser->bytes[position + 1];
        parser->earlier[position] = last[pair];
        last[pair] = position;
    }
}

static void parse(Parser *parser)
{
    link_pairs(parser);
    parser->arrivals[0] = (Arrival){.bits = 1, .distance = 1};
    for (int position = 0; position < parser->size;) {
        int longest = try_new_distances(parser, position);
        for (int index = position * ARRIVALS;
             index < (position + 1) * ARRIVALS && parser->arrivals[index].bits; index++) {
            int repeated = try_repeats(parser, position, index);
            longest = MAX(longest, repeated);
            try_literal(parser, position, index);
        }
        position += longest < LONG_MATCH ? 1 : longest;
    }
}

typedef struct {
    GByteArray *bytes;
    guint bit_store;     /* the index of the byte that takes the next bits */
    uint8_t next_bit;    /* or 0 if it is full */
    bool bit_in_operand; /* the next bit is bit 0 of the last byte */
} Writer;

static void put_byte(Writer *writer, uint8_t byte)
{
    g_byte_array_append(writer->bytes, &byte, 1);
}

static void put_bit(Writer *writer, bool bit)
{
    if (writer->bit_in_operand) {
        writer->bytes->data[writer->bytes->len - 1] |= bit;
        writer->bit_in_operand = false;
        return;
    }
    if (!writer->next_bit) {
        writer->bit_store = writer->bytes->len;
        writer->next_bit = 0x80;
        put_byte(writer, 0);
    }
    writer->bytes->data[writer->bit_store] |= bit ? writer->next_bit : 0;
    writer->next_bit >>= 1;
}

static void put_number(Writer *writer, int number, bool inverted)
{
    for (int bit = (int)g_bit_storage(number) - 2; bit >= 0; bit--) {
        put_bit(writer, false);
        put_bit(writer, (number >> bit & 1) != inverted);
    }
    put_bit(writer, true);
}

static void put_block(Writer *writer, const Parser *parser, int index)
{
    const Arrival *block = &parser->arrivals[index], *before = &parser->arrivals[block->from];
    int start = block->from / ARRIVALS, length = index / ARRIVALS - start;
    bool is_new = !block->literals && !(before->literals && before->distance == block->distance);
    if (start > 0)
        put_bit(writer, is_new);
    if (is_new) {
        put_number(writer, distance_high(block->distance), true);
        put_byte(writer, (128 * distance_high(block->distance) - block->distance) << 1);
        writer->bit_in_operand = true;
    }
    put_number(writer, length - is_new, false);
    if (block->literals)
        g_byte_array_append(writer->bytes, parser->bytes + start, length);
}

GBytes *zx0_pack(const uint8_t *bytes, int size, int *margin)
{
    g_assert(size > 0 && size <= 0xffff);
    g_autofree Arrival *arrivals = g_new0(Arrival, (size + 1) * ARRIVALS);
    g_autofree int *earlier = g_new(int, size);
    Parser parser = {bytes, size, arrivals, earlier};
    parse(&parser);

    g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(int));
    for (int index = size * ARRIVALS; index > 0; index = arrivals[index].from)
        g_array_append_val(path, index);
    Writer writer = {.bytes = g_byte_array_new()};
    int lead = 0; /* the most by which writing gets ahead of reading */
    for (int i = path->len - 1; i >= 0; i--) {
        int index = g_array_index(path, int, i);
        put_block(&writer, &parser, index);
        lead = MAX(lead, index / ARRIVALS - (int)writer.bytes->len);
    }
    put_bit(&writer, true);
    put_number(&writer, END_MARK, true);
    if (margin)
        *margin = lead + (int)writer.bytes->len - size;
    return g_byte_array_free_to_bytes(writer.bytes);
}
