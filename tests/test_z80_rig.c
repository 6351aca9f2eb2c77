/* The rig counts right, and catches each fault that it promises to. */
#include "prove/z80_rig.h"
#include "support/bare.h"

static const char source[] = "bs_main: jr bs_main\n"
                             "sum: add hl,de\n inc a\n ld ($1234),a\n ret\n"
                             "flip: show_page\n ret\n"
                             "spoils_ix: inc ix\n ret\n"
                             "spoils_sp: pop hl\n push hl\n push hl\n ret\n"
                             "leaves_di: di\n ret\n"
                             "opens: ei\n nop\n di\n ret\n"
                             "halts: halt\n ret\n"
                             "borrows_sp: ld hl,0\n add hl,sp\n ld sp,$1000\n ld sp,hl\n ret\n"
                             "reads_below_sp: push de\n pop de\n dec sp\n dec sp\n pop de\n ret\n"
                             "asks_once: ld a,i\n di\n ret po\n ei\n ret\n"
                             "asks_twice: ld a,i\n jp pe,.known\n ld a,i\n"
                             ".known: di\n ret po\n ei\n ret\n"
                             "stretches: di\n nop\n ei\n di\n nop\n ei\n nop\n di\n ei\n ret\n";

typedef struct {
    Scratch *scratch;
    Build *build;
    Z80Rig *rig;
} Fixture;

static void set_up(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    fixture->scratch = scratch_new();
    fixture->build = must_build_bare(fixture->scratch, "machine: pc6001mk2", source);
    g_autoptr(GError) error = NULL;
    fixture->rig = z80_rig_new(fixture->build, &error);
    g_assert_no_error(error);
}

static void tear_down(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    z80_rig_free(fixture->rig);
    build_free(fixture->build);
    scratch_free(fixture->scratch);
}

static int call(Fixture *fixture, const char *name, Z80Arguments *arguments)
{
    g_autoptr(GError) error = NULL;
    int cycles = 0;
    z80_rig_call(fixture->rig, program_symbol(fixture->build->program, name), arguments, &cycles,
                 &error);
    g_assert_no_error(error);
    return cycles;
}

static void assert_caught(Fixture *fixture, const char *name, const char *pattern)
{
    g_autoptr(GError) error = NULL;
    g_assert_false(z80_rig_call(fixture->rig, program_symbol(fixture->build->program, name),
                                &(Z80Arguments){0}, &(int){0}, &error));
    g_assert_error(error, BLITSMITH_ERROR, FAULT_OURS);
    assert_matches(error->message, pattern);
}

static void test_calls(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    z80_rig_permit_writes(fixture->rig, 0x1234, 1, true);
    for (Interrupts mode = INTERRUPTS_OFF; mode <= INTERRUPTS_ALWAYS; mode++) {
        z80_rig_set_interrupts(fixture->rig, mode);
        Z80Arguments arguments = {.a = mode, .de = 3, .hl = 4};
        g_assert_cmpint(call(fixture, "sum", &arguments), ==, 18 + 12 + 5 + 14 + 11);
        g_assert_cmpint(arguments.hl, ==, 7);
        g_assert_cmpint(z80_rig_memory(fixture->rig)[0x1234], ==, mode + 1);
    }
    g_assert_cmpint(z80_rig_longest_di(fixture->rig), ==, 0);
    call(fixture, "stretches", &(Z80Arguments){0});
    g_assert_cmpint(z80_rig_longest_di(fixture->rig), ==, 6 * 5);
    call(fixture, "asks_twice", &(Z80Arguments){0});

    Z80Arguments arguments = {.de = 0x1234};
    call(fixture, "reads_below_sp", &arguments);
    g_assert_cmphex(arguments.de, !=, 0x1234);

    const Machine *machine = fixture->build->machine;
    for (int page = 1; page >= 0; page--) {
        g_assert_cmpint(call(fixture, "flip", &(Z80Arguments){.a = page}), ==,
                        18 + 5 + 8 + 8 + 13 + 11);
        g_assert_cmpint(machine->hardware->shown_address(z80_rig_emulator(fixture->rig)), ==,
                        machine->bitmap->blocks[page]);
    }
}

static void test_faults(Fixture *fixture, G_GNUC_UNUSED const void *data)
{
    assert_caught(fixture, "sum", "*writes to $1234*");
    z80_rig_permit_writes(fixture->rig, 0x1000, 0x1000, true);
    z80_rig_permit_writes(fixture->rig, 0x1234, 1, false);
    assert_caught(fixture, "sum", "*writes to $1234*");
    assert_caught(fixture, "spoils_ix", "*changes IX or IY");
    assert_caught(fixture, "spoils_sp", "*changes SP");
    assert_caught(fixture, "opens", "*turns interrupts on");
    assert_caught(fixture, "halts", "*never returns");
    z80_rig_set_interrupts(fixture->rig, INTERRUPTS_ALWAYS);
    assert_caught(fixture, "leaves_di", "*changes the interrupt state");
    assert_caught(fixture, "asks_once", "*changes the interrupt state");
    assert_caught(fixture, "borrows_sp", "an interrupt can come*SP is at $1000");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add("/z80-rig/calls", Fixture, NULL, set_up, test_calls, tear_down);
    g_test_add("/z80-rig/faults", Fixture, NULL, set_up, test_faults, tear_down);
    return g_test_run();
}
