/* Programs that call a ROM which the user brings. */
#include <string.h>

#include "machines/c64/emulator.h"
#include "machines/zx81/computer.h"
#include "play/run.h"
#include "support/bare.h"
#include "support/games.h"

#define OPEN_ROMS "/usr/share/open-roms/C64/"

enum { ROUTINE = 0x1000, RESULT = 0x7000, ANSWER = 42 };

static Run *play_with(const Build *build, const Outputs *roms, GError **error)
{
    g_autoptr(Bootable) bootable = bootable_of_build(build);
    g_autoptr(Run) run = run_new(bootable, (RunOptions){.roms = roms}, error);
    while (run && run->frame < 40)
        if (!run_frame(run, (Input){0}, error))
            return NULL;
    return g_steal_pointer(&run);
}

static void assert_stops(const Build *build, const Outputs *roms, const char *pattern)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(play_with(build, roms, &error));
    assert_matches(error->message, pattern);
}

static void assert_calls_z80_rom(const Build *build, uint8_t *rom, gsize size)
{
    memcpy(rom + ROUTINE, (uint8_t[]){0x3e, ANSWER, 0xc9}, 3); /* ld a,n; ret */
    assert_stops(build, NULL, "*$1000*ROM*");
    Outputs *roms = outputs_new();
    outputs_add(roms, g_bytes_new(rom, size), "mine.rom");
    g_autoptr(Run) run = play_with(build, roms, NULL);
    g_assert_cmpint(run->emulator->memory[RESULT], ==, ANSWER);
    outputs_add(roms, g_bytes_new(rom, 100), "short.rom");
    assert_stops(build, roms, "short.rom: *takes one*");
    outputs_free(roms);
}

static void test_zx81(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = must_build(
        write_game(scratch, "zx81", "main.asm", "main: call $1000\n ld ($7000),a\n ret\n", ""));
    uint8_t rom[ZX81_ROM_BYTES];
    zx81_make_rom(rom);
    assert_calls_z80_rom(build, rom, sizeof rom);
}

static void test_pc6001mk2(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = must_build(
        write_game(scratch, "pc6001mk2", "main.asm",
                   "main: di\n ld a,$d1\n out ($f0),a\n call $1000\n ld ($7000),a\n ret\n", ""));
    uint8_t rom[0x8000] = {0};
    assert_calls_z80_rom(build, rom, sizeof rom);
}

/* SCREEN answers with the number of columns. */
static void test_c64(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build =
        must_build_bare(scratch, "machine: c64",
                        "bs_main: sei\n lda #$36\n sta 1\n jsr $ffed\n stx $7000\n.end: jmp .end");
    assert_stops(build, NULL, "*ROM at $ffed*");
    Outputs *roms = outputs_new();
    for (const char *const *name = KEYS(OPEN_ROMS "chargen", OPEN_ROMS "kernal", OPEN_ROMS "basic");
         *name; name++) {
        g_autoptr(GMappedFile) file = g_mapped_file_new(*name, FALSE, NULL);
        outputs_add(roms, g_mapped_file_get_bytes(file), "%s", *name);
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(Run) run = play_with(build, roms, &error);
    g_assert_no_error(error);
    g_assert_cmpint(((C64 *)run->emulator)->ram[RESULT], ==, 40);
    outputs_add(roms, g_bytes_ref(outputs_image(roms)->contents), "again");
    assert_stops(build, roms, "again: *one too many");
    outputs_free(roms);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/own-roms/zx81", test_zx81);
    g_test_add_func("/own-roms/pc6001mk2", test_pc6001mk2);
    g_test_add_func("/own-roms/c64", test_c64);
    return g_test_run();
}
