/* The Z80 core against libz80ex, and the instruction table's cycles against the core. */
#include <string.h>
#include <z80ex/z80ex.h>

#include "asm/z80.h"
#include "cpu/z80.h"

enum { MEMORY_SIZE = 0x10000, MOST_CYCLES = 32, STATES_PER_OPCODE = 150, FLAGS_XY = 0x28 };

/* What one CPU did to the world. Memory itself never changes, so both read the same. */
typedef struct {
    uint8_t *memory;
    uint32_t effects[MOST_CYCLES];
    int effect_count;
    char cycles[MOST_CYCLES]; /* in the table's letters */
    int idle_address;
    uint8_t vector;
} World;

typedef struct {
    uint8_t memory[MEMORY_SIZE];
    World our_world, their_world;
    Z80 ours;
    Z80EX_CONTEXT *theirs;
} Pair;

static void note(World *world, char cycle, uint16_t address, uint8_t value)
{
    world->cycles[strlen(world->cycles)] = cycle;
    if (cycle == 'w' || cycle == 'p')
        world->effects[world->effect_count++] = cycle << 24 | address << 8 | value;
}

static uint8_t our_fetch(Z80 *cpu, uint16_t address)
{
    note(cpu->context, 'f', address, 0);
    return ((World *)cpu->context)->memory[address];
}

static uint8_t our_read(Z80 *cpu, uint16_t address)
{
    note(cpu->context, 'r', address, 0);
    return ((World *)cpu->context)->memory[address];
}

static void our_write(Z80 *cpu, uint16_t address, uint8_t value)
{
    note(cpu->context, 'w', address, value);
}

static uint8_t our_in(Z80 *cpu, uint16_t port)
{
    note(cpu->context, 'p', port, 0);
    return ((World *)cpu->context)->memory[port];
}

static void our_out(Z80 *cpu, uint16_t port, uint8_t value)
{
    note(cpu->context, 'p', port, value);
}

static void our_idle(Z80 *cpu, uint16_t address, int length)
{
    note(cpu->context, '0' + length, address, 0);
    ((World *)cpu->context)->idle_address = address;
}

static uint8_t their_read(G_GNUC_UNUSED Z80EX_CONTEXT *cpu, uint16_t address,
                          G_GNUC_UNUSED int fetching, void *world)
{
    return ((World *)world)->memory[address];
}

static void their_write(G_GNUC_UNUSED Z80EX_CONTEXT *cpu, uint16_t address, uint8_t value,
                        void *world)
{
    note(world, 'w', address, value);
}

static uint8_t their_in(G_GNUC_UNUSED Z80EX_CONTEXT *cpu, uint16_t port, void *world)
{
    note(world, 'p', port, 0);
    return ((World *)world)->memory[port];
}

static void their_out(G_GNUC_UNUSED Z80EX_CONTEXT *cpu, uint16_t port, uint8_t value, void *world)
{
    note(world, 'p', port, value);
}

static uint8_t their_vector(G_GNUC_UNUSED Z80EX_CONTEXT *cpu, void *world)
{
    return ((World *)world)->vector;
}

static Pair *pair_new(void)
{
    Pair *pair = g_new0(Pair, 1);
    for (int i = 0; i < MEMORY_SIZE; i++) {
        do
            pair->memory[i] = g_test_rand_int();
        while ((pair->memory[i] | 0x20) == 0xfd); /* no long rows of prefixes */
    }
    World *world = &pair->their_world;
    pair->theirs = z80ex_create(their_read, world, their_write, world, their_in, world, their_out,
                                world, their_vector, world);
    z80_init(&pair->ours, (Z80Bus){our_fetch, our_read, our_write, our_in, our_out, our_idle},
             &pair->our_world);
    return pair;
}

static void pair_free(Pair *pair)
{
    z80ex_destroy(pair->theirs);
    g_free(pair);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pair, pair_free)

/* Bytes at which flags and loops turn come often. */
static uint16_t random_word(void)
{
    static const uint8_t edges[] = {0, 0, 1, 0x0f, 0x7f, 0x80, 0x99, 0xff};
    uint32_t bits = g_test_rand_int();
    uint8_t low = bits & 1 << 16 ? bits : edges[bits % 8];
    return low | (bits & 1 << 17 ? (uint8_t)(bits >> 8) : edges[(bits >> 8) % 8]) << 8;
}

static void forget_effects(Pair *pair)
{
    pair->our_world = pair->their_world = (World){.memory = pair->memory};
    pair->ours.time = 0;
}

enum { REGISTER_COUNT = regIFF2 + 1 };

static void list_registers(const Z80 *cpu, uint16_t values[REGISTER_COUNT])
{
    /* libz80ex stays on a HALT. */
    const uint16_t listed[REGISTER_COUNT] = {[regAF] = cpu->a << 8 | cpu->f,
                                             [regBC] = cpu->bc,
                                             [regDE] = cpu->de,
                                             [regHL] = cpu->hl,
                                             [regAF_] = cpu->af2,
                                             [regBC_] = cpu->bc2,
                                             [regDE_] = cpu->de2,
                                             [regHL_] = cpu->hl2,
                                             [regIX] = cpu->ix,
                                             [regIY] = cpu->iy,
                                             [regPC] = cpu->pc - cpu->halted,
                                             [regSP] = cpu->sp,
                                             [regI] = cpu->i,
                                             [regR] = z80_r(cpu) & 0x7f,
                                             [regR7] = z80_r(cpu) & 0x80,
                                             [regIM] = cpu->im,
                                             [regIFF1] = cpu->iff1,
                                             [regIFF2] = cpu->iff2};
    memcpy(values, listed, sizeof listed);
}

static int step_theirs(Pair *pair)
{
    int time = 0;
    do
        time += z80ex_step(pair->theirs);
    while (z80ex_last_op_type(pair->theirs));
    return time;
}

static void put_code(Pair *pair, const uint8_t *code, int length)
{
    for (int i = 0; i < length; i++)
        pair->memory[(uint16_t)(pair->ours.pc + i)] = code[i];
}

/* libz80ex hides MEMPTR, so both CPUs get theirs from a jump. */
static void randomise(Pair *pair)
{
    Z80 *cpu = &pair->ours;
    uint16_t *words[] = {&cpu->bc,  &cpu->de,  &cpu->hl,  &cpu->ix,  &cpu->iy, &cpu->sp,
                         &cpu->af2, &cpu->bc2, &cpu->de2, &cpu->hl2, &cpu->pc};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        *words[i] = random_word();
    cpu->a = random_word();
    cpu->f = g_test_rand_int();
    cpu->i = g_test_rand_int();
    cpu->im = g_test_rand_int_range(0, 3);
    cpu->iff1 = g_test_rand_bit();
    cpu->iff2 = cpu->iff1 || g_test_rand_bit();
    cpu->halted = false;
    z80_set_r(cpu, g_test_rand_int());

    uint16_t values[REGISTER_COUNT];
    list_registers(cpu, values);
    z80ex_reset(pair->theirs);
    for (int i = 0; i < REGISTER_COUNT; i++)
        z80ex_set_reg(pair->theirs, i, values[i]);
    put_code(pair, (uint8_t[]){0xc3, g_test_rand_int(), g_test_rand_int()}, 3);
    forget_effects(pair);
    z80_step(cpu);
    step_theirs(pair);
    forget_effects(pair);
}

static int by_value(const void *left, const void *right)
{
    return *(const int32_t *)left - *(const int32_t *)right;
}

static void compare(Pair *pair, int their_time, uint8_t ignored_flags, const char *what)
{
    uint16_t ours[REGISTER_COUNT];
    list_registers(&pair->ours, ours);
    for (int i = 0; i < REGISTER_COUNT; i++) {
        uint16_t theirs = z80ex_get_reg(pair->theirs, i);
        uint16_t mask = i == regAF ? ~ignored_flags : i == regR ? 0x7f : i == regR7 ? 0x80 : ~0;
        if ((ours[i] ^ theirs) & mask)
            g_error("%s: register %d is %04x, not %04x", what, i, ours[i], theirs);
    }
    /* libz80ex writes the two bytes of EX (SP),HL in the wrong order. */
    World *worlds[] = {&pair->our_world, &pair->their_world};
    for (int i = 0; i < 2; i++)
        qsort(worlds[i]->effects, worlds[i]->effect_count, sizeof(uint32_t), by_value);
    if (memcmp(worlds[0]->effects, worlds[1]->effects, sizeof worlds[0]->effects) != 0)
        g_error("%s: the writes or ports differ", what);
    if (pair->ours.time != their_time)
        g_error("%s: %d T, not %d", what, (int)pair->ours.time, their_time);
    forget_effects(pair);
}

static void step_both(Pair *pair, uint8_t ignored_flags, const char *what)
{
    z80_step(&pair->ours);
    compare(pair, step_theirs(pair), ignored_flags, what);
}

/* libz80ex is older than the findings on SCF, CCF and block instructions that go round again. */
static uint8_t unknown_flags(uint8_t prefix, uint8_t opcode, bool repeats)
{
    if (repeats)
        return opcode & 2 ? FLAGS_XY | 0x14 : FLAGS_XY;
    return prefix != 0xcb && prefix != 0xed && (opcode | 8) == 0x3f ? FLAGS_XY : 0;
}

static void compare_opcode(Pair *pair, const uint8_t *code, int length)
{
    uint8_t prefix = length == 4 ? 0xcb : length == 2 ? code[0] : 0, opcode = code[length - 1];
    g_autofree char *what = g_strdup_printf("%02x..%02x", code[0], opcode);
    for (int state = 0; state < STATES_PER_OPCODE; state++) {
        randomise(pair);
        uint16_t start = pair->ours.pc;
        put_code(pair, code, length);
        if (length == 4)
            pair->memory[(uint16_t)(start + 2)] = g_test_rand_int();
        z80_step(&pair->ours);
        bool repeats = prefix == 0xed && opcode >= 0xb0 && pair->ours.pc == start;
        compare(pair, step_theirs(pair), unknown_flags(prefix, opcode, repeats), what);

        /* BIT 0,(HL) shows two bits of MEMPTR. libz80ex lacks it for repeating transfers, and
         * takes it after the input in IN B,(C) and IN C,(C). */
        bool differs = (repeats && opcode & 2) || (prefix == 0xed && (opcode | 8) == 0x48);
        if (pair->ours.halted || differs)
            continue;
        put_code(pair, (uint8_t[]){0xcb, 0x46}, 2);
        step_both(pair, 0, what);
    }
}

static void test_instructions(void)
{
    g_autoptr(Pair) pair = pair_new();
    for (int opcode = 0; opcode < 256; opcode++) {
        compare_opcode(pair, (uint8_t[]){0xcb, opcode}, 2);
        compare_opcode(pair, (uint8_t[]){0xed, opcode}, 2);
        compare_opcode(pair, (uint8_t[]){0xdd, 0xcb, 0, opcode}, 4);
        compare_opcode(pair, (uint8_t[]){0xfd, 0xcb, 0, opcode}, 4);
        if (opcode == 0xdd || opcode == 0xed || opcode == 0xfd)
            continue;
        compare_opcode(pair, (uint8_t[]){opcode}, 1);
        compare_opcode(pair, (uint8_t[]){0xdd, opcode}, 2);
        compare_opcode(pair, (uint8_t[]){0xfd, opcode}, 2);
    }
    compare_opcode(pair, (uint8_t[]){0xdd, 0xfd, 0x23}, 3);
    compare_opcode(pair, (uint8_t[]){0xfd, 0xed, 0x6a}, 3);
}

static void test_interrupts(void)
{
    static const uint8_t before[][2] = {{0x00}, {0x76}, {0xfb}, {0xf3}, {0xed, 0x57}, {0xed, 0x45}};
    g_autoptr(Pair) pair = pair_new();
    for (int round = 0; round < 3000; round++) {
        randomise(pair);
        put_code(pair, before[round % G_N_ELEMENTS(before)], 2);
        step_both(pair, 0, "before an interrupt");
        if (pair->ours.halted)
            step_both(pair, 0, "halted");
        if (g_test_rand_bit() && z80ex_nmi_possible(pair->theirs)) {
            z80_nmi(&pair->ours);
            compare(pair, z80ex_nmi(pair->theirs), 0x04, "NMI");
            continue;
        }
        uint8_t data = pair->their_world.vector = g_test_rand_int() | (pair->ours.im ? 0 : 0xc7);
        if (z80_accepts_interrupt(&pair->ours))
            z80_interrupt(&pair->ours, data);
        compare(pair, z80ex_int(pair->theirs), 0, "INT");
    }
}

static void run_code(Pair *pair, const char *code, int instructions)
{
    put_code(pair, (const uint8_t *)code, strlen(code));
    while (instructions--) {
        forget_effects(pair);
        z80_step(&pair->ours);
    }
}

static void test_beyond_libz80ex(void)
{
    g_autoptr(Pair) pair = pair_new();
    Z80 *cpu = &pair->ours;
    run_code(pair, "\xaf\xfe\x28\x37", 3); /* xor a; cp $28; scf */
    g_assert_cmphex(cpu->f & FLAGS_XY, ==, 0);
    run_code(pair, "\xaf\xfe\x28\x40\x37", 4); /* the same, with ld b,b before scf */
    g_assert_cmphex(cpu->f & FLAGS_XY, ==, FLAGS_XY);

    cpu->pc = 0x2800, cpu->bc = 2, cpu->de = 0x5000;
    run_code(pair, "\xed\xb0", 1); /* ldir */
    g_assert_cmphex(cpu->f & FLAGS_XY, ==, FLAGS_XY);
    g_assert_cmphex(pair->our_world.idle_address, ==, 0x5000);

    cpu->i = 0x40;
    z80_set_r(cpu, 0xff);
    run_code(pair, "\x23", 1); /* inc hl */
    g_assert_cmphex(pair->our_world.idle_address, ==, 0x40ff);
    g_assert_cmphex(z80_r(cpu), ==, 0x80);
}

static void check_table_row(Pair *pair, const Opcode *opcode)
{
    g_auto(GStrv) parts = g_strsplit(opcode->cycles, "|", 2);
    g_autofree char *taken = g_strjoinv("", parts);
    bool seen[2] = {false, !parts[1]};
    for (int tries = 0; !seen[0] || !seen[1]; tries++) {
        g_assert_cmpint(tries, <, 10000);
        randomise(pair);
        uint8_t code[LONGEST_OPCODE];
        for (int i = 0; i < opcode->encoding_length; i++)
            code[i] = opcode->encoding[i];
        put_code(pair, code, opcode->encoding_length);
        z80_step(&pair->ours);
        bool was_taken = !g_str_equal(pair->our_world.cycles, parts[0]);
        if (was_taken && !g_str_equal(pair->our_world.cycles, taken))
            g_error("%s takes %s, not %s", opcode->syntax, pair->our_world.cycles, opcode->cycles);
        g_assert_cmpint(pair->ours.time, ==, z80_t_states(opcode, was_taken, 0));
        seen[was_taken] = true;
    }
}

static void test_table_cycles(void)
{
    g_autoptr(Pair) pair = pair_new();
    g_autoptr(InstructionSet) isa = z80_isa_new();
    g_autoptr(GList) opcodes = g_hash_table_get_values(isa->opcodes);
    g_assert_cmpint(g_list_length(opcodes), >, 700);
    for (const GList *opcode = opcodes; opcode; opcode = opcode->next)
        check_table_row(pair, opcode->data);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/z80/instructions", test_instructions);
    g_test_add_func("/z80/interrupts", test_interrupts);
    g_test_add_func("/z80/beyond-libz80ex", test_beyond_libz80ex);
    g_test_add_func("/z80/table-cycles", test_table_cycles);
    return g_test_run();
}
