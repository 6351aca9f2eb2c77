/* The packer against the format's known streams, and against the Z80 unpacker. */
#include <string.h>

#include "asm/encode.h"
#include "asm/source.h"
#include "asm/z80.h"
#include "cpu/z80.h"
#include "pack/zx0.h"

enum { OUTPUT = 0x100, LARGEST = 40000 };

static void test_known_streams(void)
{
    g_autoptr(GBytes) run = zx0_pack((const uint8_t *)"AAAA", 4, NULL);
    g_assert_cmpmem(g_bytes_get_data(run, NULL), g_bytes_get_size(run), "\x9d\x41\x55\x56", 4);
    g_autoptr(GBytes) pairs = zx0_pack((const uint8_t *)"ABABABAB", 8, NULL);
    g_assert_cmpmem(g_bytes_get_data(pairs, NULL), g_bytes_get_size(pairs),
                    "\x39\x41\x42\xfc\xd5\x55\x60", 7);
}

static Binary *assemble_unpacker(void)
{
    g_autoptr(InstructionSet) isa = z80_isa_new();
    g_autoptr(Program) program = program_new(isa);
    emit(program, "section test, at 0\n ld sp,%d\n call zx0_unpack\n halt", OUTPUT);
    emit_file(program, "pack/zx0_z80.asm");
    Binary *binary = g_new0(Binary, 1);
    g_assert_true(program_resolve(program, NULL) && program_encode(program, binary, NULL));
    return binary;
}

/* Unpacks in place, with just the margin that the packer asks for. Returns the packed size. */
static int assert_round_trip(Binary *memory, const uint8_t *bytes, int size)
{
    int margin;
    g_autoptr(GBytes) packed = zx0_pack(bytes, size, &margin);
    int packed_size = g_bytes_get_size(packed), start = OUTPUT + size + margin - packed_size;
    memset(memory->bytes + OUTPUT, 0x55, size);
    memcpy(memory->bytes + start, g_bytes_get_data(packed, NULL), packed_size);

    g_autofree Z80 *cpu = g_new(Z80, 1);
    z80_init(cpu, (Z80Bus){0}, NULL);
    z80_map(cpu, Z80_ANY_ACCESS, 0, ADDRESS_SPACE, memory->bytes);
    cpu->hl = start;
    cpu->de = OUTPUT;
    z80_run(cpu, 1000 + 200 * size);
    g_assert_true(cpu->halted);
    g_assert_cmpint(cpu->de, ==, OUTPUT + size);
    g_assert_cmpmem(memory->bytes + OUTPUT, size, bytes, size);
    return packed_size;
}

/* Noise from a few values, mixed with near, far, short and long copies. */
static void fill(uint8_t *bytes, int size)
{
    int values = 2 << g_test_rand_int_range(0, 8);
    for (int i = 0; i < size;) {
        int length = g_test_rand_int_range(1, 2 << g_test_rand_int_range(0, 10));
        int distance = g_test_rand_int_range(1, 2 << g_test_rand_int_range(0, 16));
        for (; length > 0 && i < size; length--, i++)
            bytes[i] = distance > i ? g_test_rand_int_range(0, values) : bytes[i - distance];
    }
}

static void test_round_trips(void)
{
    g_autofree Binary *memory = assemble_unpacker();
    g_autofree uint8_t *bytes = g_malloc0(LARGEST);
    g_assert_cmpint(assert_round_trip(memory, bytes, LARGEST), <, 12);
    for (int size = 1; size < LARGEST; size += 1 + size / 4) {
        fill(bytes, size);
        assert_round_trip(memory, bytes, size);
    }
}

/* A copy from the farthest distance is used, and one from just beyond it is not. */
static void test_farthest_copy(void)
{
    g_autofree Binary *memory = assemble_unpacker();
    g_autofree uint8_t *bytes = g_malloc0(LARGEST);
    for (int distance = 32640; distance <= 32641; distance++) {
        for (int i = 0; i < LARGEST; i++)
            bytes[i] = i < distance ? g_test_rand_int() : bytes[i - distance];
        int size = assert_round_trip(memory, bytes, LARGEST);
        g_assert_cmpint(abs(size - (distance == 32640 ? distance : LARGEST)), <, 400);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/zx0/known-streams", test_known_streams);
    g_test_add_func("/zx0/round-trips", test_round_trips);
    g_test_add_func("/zx0/farthest-copy", test_farthest_copy);
    return g_test_run();
}
