/* The 6502 core against published test vectors, and the instruction table against ca65. */
#include <jansson.h>
#include <string.h>

#include "asm/mos6502.h"
#include "asm/source.h"
#include "cpu/mos6502.h"
#include "support/scratch.h"
#include "write/dialect.h"

#define VECTORS SOURCE_DIR "/../shared/cpu-tests/6502"

typedef struct {
    Mos6502 cpu;
    uint8_t ram[ADDRESS_SPACE];
    GString *trace; /* "address value read;" for each cycle */
    char letters[16];
} Bench;

static void note(Bench *bench, int address, int value, const char *access)
{
    g_string_append_printf(bench->trace, "%d %d %s;", address, value, access);
    bench->letters[bench->cpu.time % (sizeof bench->letters - 1)] = *access;
}

static uint8_t read_bus(Mos6502 *cpu, uint16_t address)
{
    Bench *bench = cpu->context;
    note(bench, address, bench->ram[address], "read");
    return bench->ram[address];
}

static void write_bus(Mos6502 *cpu, uint16_t address, uint8_t value)
{
    Bench *bench = cpu->context;
    note(bench, address, value, "write");
    bench->ram[address] = value;
}

static void reset(Bench *bench)
{
    mos6502_init(&bench->cpu, (Mos6502Bus){read_bus, write_bus, NULL}, bench);
    g_string_truncate(bench->trace, 0);
    memset(bench->letters, 0, sizeof bench->letters);
}

static int field(const json_t *state, const char *name)
{
    return json_integer_value(json_object_get(state, name));
}

static int element(const json_t *array, int index)
{
    return json_integer_value(json_array_get(array, index));
}

static void run_vector(Bench *bench, const json_t *vector)
{
    const json_t *before = json_object_get(vector, "initial");
    const json_t *after = json_object_get(vector, "final");
    Mos6502 *cpu = &bench->cpu;
    reset(bench);
    cpu->pc = field(before, "pc");
    cpu->s = field(before, "s");
    cpu->a = field(before, "a");
    cpu->x = field(before, "x");
    cpu->y = field(before, "y");
    cpu->p = (field(before, "p") | FLAG_UNUSED) & ~FLAG_BREAK;
    size_t i;
    const json_t *entry;
    json_array_foreach(json_object_get(before, "ram"), i, entry) bench->ram[element(entry, 0)] =
        element(entry, 1);

    g_assert_true(mos6502_step(cpu));
    g_autoptr(GString) expected = g_string_new(NULL);
    json_array_foreach(json_object_get(vector, "cycles"), i, entry)
        g_string_append_printf(expected, "%d %d %s;", element(entry, 0), element(entry, 1),
                               json_string_value(json_array_get(entry, 2)));
    g_assert_cmpstr(bench->trace->str, ==, expected->str);
    g_assert_cmpint(cpu->pc, ==, field(after, "pc"));
    g_assert_cmpint(cpu->s, ==, field(after, "s"));
    g_assert_cmpint(cpu->a, ==, field(after, "a"));
    g_assert_cmpint(cpu->x, ==, field(after, "x"));
    g_assert_cmpint(cpu->y, ==, field(after, "y"));
    g_assert_cmpint(cpu->p & 0xcf, ==, field(after, "p") & 0xcf);
}

static Bench *bench_new(void)
{
    Bench *bench = g_new0(Bench, 1);
    bench->trace = g_string_new(NULL);
    return bench;
}

static void bench_free(Bench *bench)
{
    g_string_free(bench->trace, TRUE);
    g_free(bench);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bench, bench_free)

static void test_vectors(void)
{
    if (!g_file_test(VECTORS, G_FILE_TEST_IS_DIR)) {
        g_test_skip("the 6502 test vectors are not beside this checkout");
        return;
    }
    g_autoptr(Bench) bench = bench_new();
    int opcodes = 0;
    for (int code = 0; code < 256; code++) {
        /* This edition of the vectors is a cycle short on the three-byte NOPs. */
        Mos6502Opcode opcode = mos6502_opcodes[code];
        if (opcode.operation == OP_UNSTABLE ||
            (opcode.operation == OP_NOP && opcode.mode >= MODE_ABSOLUTE))
            continue;
        g_autofree char *path = g_strdup_printf(VECTORS "/%02x.json", code);
        json_t *vectors = json_load_file(path, 0, NULL);
        g_assert_cmpuint(json_array_size(vectors), >, 0);
        for (size_t i = 0; i < json_array_size(vectors); i++)
            run_vector(bench, json_array_get(vectors, i));
        json_decref(vectors);
        opcodes++;
    }
    g_assert_cmpint(opcodes, ==, 229);
}

static void test_table_has_the_cores_cycles(void)
{
    g_autoptr(InstructionSet) isa = mos6502_isa_new();
    g_autoptr(Bench) bench = bench_new();
    g_autoptr(GList) opcodes = g_hash_table_get_values(isa->opcodes);
    for (const GList *link = opcodes; link; link = link->next) {
        const Opcode *opcode = link->data;
        reset(bench);
        memcpy(bench->ram + 0x200, (uint8_t[]){opcode->encoding[0], 0x10, 0x30}, 3);
        bench->cpu.pc = 0x200;
        g_assert_true(mos6502_step(&bench->cpu));
        g_assert_cmpint(bench->cpu.time, ==, mos6502_cycles(opcode, bench->cpu.pc == 0x212));
        if (!strchr(opcode->cycles, '|'))
            g_assert_cmpstr(bench->letters, ==, opcode->cycles);
    }
}

static void test_interrupt_waits_one_instruction_after_cli(void)
{
    g_autoptr(Bench) bench = bench_new();
    reset(bench);
    memcpy(bench->ram, (uint8_t[]){0x58, 0xe8, 0xe8}, 3); /* cli, inx, inx */
    bench->ram[MOS6502_IRQ_VECTOR + 1] = 0x40;
    bench->cpu.irq = true;
    for (int i = 0; i < 3; i++)
        mos6502_step(&bench->cpu);
    g_assert_cmpint(bench->cpu.x, ==, 1);
    g_assert_cmpint(bench->cpu.pc, ==, 0x4000);
    g_assert_cmpint(bench->cpu.time, ==, 2 + 2 + 7);
    g_assert_cmpint(bench->ram[0x1fd], ==, FLAG_UNUSED);
}

/* A line of source for an opcode, with an operand that only its mode fits. */
static char *sample_line(const Opcode *opcode, int number)
{
    g_autofree char *label = g_strdup_printf("line%d", number);
    int kind = opcode->encoding[opcode->encoding_length - 1];
    char *operand = kind == OPERAND_RELATIVE ? label
                    : kind == OPERAND_WORD   ? (char[]){"$1234"}
                                             : (char[]){"$56"};
    GString *line = g_string_new(NULL);
    g_string_printf(line, "%s: ", label);
    dialect_fill(line, opcode->syntax, &operand);
    g_string_replace(line, ZERO_PAGE_MARK, "", 0);
    return g_string_free(line, FALSE);
}

static void test_encodings_match_ca65(void)
{
    g_autoptr(InstructionSet) isa = mos6502_isa_new();
    g_autoptr(Program) program = program_new(isa);
    g_autoptr(GString) source = g_string_new(".setcpu \"6502X\"\n");
    g_autoptr(GList) opcodes = g_hash_table_get_values(isa->opcodes);
    emit(program, "section all, at $1000");
    int count = 0;
    for (const GList *link = opcodes; link; link = link->next) {
        g_autofree char *line = sample_line(link->data, count++);
        emit(program, "%s", line);
        g_string_append_printf(source, "%s\n", line);
    }
    g_assert_cmpint(count, ==, 151 + 56);
    g_autofree Binary *binary = g_new0(Binary, 1);
    g_assert_true(program_resolve(program, NULL) && program_encode(program, binary, NULL));

    g_autoptr(Scratch) scratch = scratch_new();
    Outcome outcome = RUN(scratch, "cl65", "-t", "none", "-o", scratch_path(scratch, "all.bin"),
                          scratch_write(scratch, "all.s", "%s", source->str));
    g_assert_cmpstr(outcome.output, ==, "");
    g_autoptr(GBytes) theirs = scratch_read(scratch, "all.bin");
    g_assert_cmpmem(binary->bytes + binary->start, binary->end - binary->start,
                    g_bytes_get_data(theirs, NULL), g_bytes_get_size(theirs));
}

static void test_zero_page_labels_take_one_byte(void)
{
    g_autoptr(InstructionSet) isa = mos6502_isa_new();
    g_autoptr(Program) program = program_new(isa);
    emit(program, "section variables, blank, region %d\nnear: ds 2", ZERO_PAGE);
    emit(program, "section code\nfar: lda near+1\nlda near,y\nlda far");
    g_assert_cmpint(program_section_at(program, 1)->size, ==, 2 + 3 + 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mos6502/vectors", test_vectors);
    g_test_add_func("/mos6502/cycles", test_table_has_the_cores_cycles);
    g_test_add_func("/mos6502/interrupt", test_interrupt_waits_one_instruction_after_cli);
    g_test_add_func("/mos6502/ca65", test_encodings_match_ca65);
    g_test_add_func("/mos6502/zero-page", test_zero_page_labels_take_one_byte);
    return g_test_run();
}
