/* Our code inside other people's builds: their tools, names, memory and registers. */
#include <string.h>

#include "play/bootable.h"
#include "play/play.h"
#include "support/bare.h"
#include "support/levels.h"
#include "support/random_art.h"
#include "support/reassemble.h"
#include "write/assembly.h"

#define P6 "machine: pc6001mk2\n"
#define SPRITES(more) "sprites: {count: 2, sheets: {dot: {image: dot.png, frame: 4x4}}" more "}\n"
#define FLAG "routines: {flag: flag.png}\n"
#define ROOM ((TestLevel){.name = "level.tmx", .rows = "1111\n1@.1\n1111"})

static Scratch *scratch_with_art(void)
{
    Scratch *scratch = scratch_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    write_random_art(scratch, "dot.png", (Size){4, 4}, "1f", random);
    write_random_art(scratch, "flag.png", (Size){6, 5}, ANY_PEN "....", random);
    write_random_art(scratch, "floor.png", (Size){160, 200}, "00000000000000000009", random);
    write_random_art(scratch, "mono.png", (Size){6, 4}, "0f..", random);
    return scratch;
}

static Build *try_build(const char *path, GError **error)
{
    return build_project(path, (BuildOptions){.haste = 4 * TEST_HASTE}, error);
}

static Build *build_text(Scratch *scratch, const char *project)
{
    g_autoptr(GError) error = NULL;
    Build *build = try_build(scratch_write(scratch, PROJECT_FILE, "%s", project), &error);
    g_assert_no_error(error);
    return build;
}

static const char *output_text(Scratch *scratch, const Build *build, const char *suffix)
{
    GBytes *bytes = find_output(build, suffix)->contents;
    g_ptr_array_add(scratch->strings,
                    g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)));
    return scratch->strings->pdata[scratch->strings->len - 1];
}

static void assert_engines_within(const Build *build, int first, int last)
{
    for (guint i = 0; i < build->program->sections->len; i++) {
        const Section *section = program_section_at(build->program, i);
        if (section->owner != OWNER_ENGINE || section->blank)
            continue;
        g_assert_cmphex(section->address, >=, first);
        g_assert_cmphex(section->address + section->size - 1, <=, last);
    }
}

static void make_own_game(Scratch *scratch, const Build *build, const char *folder,
                          const char *flags)
{
    g_assert_true(outputs_write(build->outputs, scratch_path(scratch, "out"), NULL));
    g_autofree char *sources = g_strconcat(SOURCE_DIR "/tests/data/own/", folder, "/.", NULL);
    must_run(RUN(scratch, "cp", "-R", sources, "."));
    must_run(RUN(scratch, "env", "-u", "MAKEFLAGS", "make", "-s", flags));
}

typedef struct {
    const char *compiler, *flags;
} Convention;

/* SDCC also stands in for sccz80, whose convention it knows as __smallc. */
static void test_own_z80_game(const void *data)
{
    const Convention *convention = data;
    g_autoptr(Scratch) scratch = scratch_with_art();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    write_random_art(scratch, "font.png", (Size){12, 4}, "0f", random);
    g_autofree char *project = g_strdup_printf(
        P6 SPRITES(", collisions: true") FLAG
        "fonts: {small: {image: font.png, frame: 4x4, characters: '013'}}\n"
        "compiler: %s\nassembler: sdas\nprefix: Art_\nmemory: $5000-$7fff\nscreen: $8000\n",
        convention->compiler);
    g_autoptr(Build) build = build_text(scratch, project);
    assert_engines_within(build, 0x5000, 0x7fff);
    make_own_game(scratch, build, "sdcc", convention->flags);

    g_autoptr(GError) error = NULL;
    g_autoptr(Bootable) game = bootable_read(scratch_path(scratch, "game.rom"), NULL);
    g_autoptr(Emulator) emulator = game->machine->hardware->start(&game->image, &error);
    g_assert_no_error(error);
    g_assert_true(play(emulator, (PlayOptions){.frames = 40}, NULL));
    const int results[] = {-300, 24, 1, 0x600d};
    for (size_t i = 0; i < G_N_ELEMENTS(results); i++) {
        const uint8_t *word = emulator->memory + 0xd000 + 2 * i;
        g_assert_cmpint((int16_t)(word[0] | word[1] << 8), ==, results[i]);
    }

    g_autoptr(Picture) shown = picture_new("shown", 160, 200);
    const uint8_t *pens = build->machine->hardware->picture(emulator);
    for (int i = 0; i < 160 * 200; i++)
        shown->pixels[i] = build->machine->palette[pens[i]];
    g_autoptr(Picture) dot = must_read_picture(scratch_path(scratch, "dot.png"));
    g_assert_true(picture_shows(shown, (Point){24, 8}, dot));
    g_autoptr(Picture) flag = must_read_picture(scratch_path(scratch, "flag.png"));
    for (int i = 0; i < flag->width * flag->height; i++)
        flag->pixels[i] |= OPAQUE;
    g_assert_true(picture_shows(shown, (Point){12, 50}, flag));
    g_autoptr(Picture) font = must_read_picture(scratch_path(scratch, "font.png"));
    const int glyph_at[] = {[2] = 1, [4] = 2, [5] = 0, [6] = 1, [3] = -1};
    for (int x = 8; x < 28; x++)
        for (int y = 0; y < 4 && glyph_at[x / 4] >= 0; y++)
            g_assert_cmphex(shown->pixels[(100 + y) * 160 + x], ==,
                            font->pixels[y * 12 + glyph_at[x / 4] * 4 + x % 4]);
}

/* Returns the address of its `main`. */
static int run_own_c64_game(Scratch *scratch, const Build *build)
{
    g_autoptr(GError) error = NULL;
    assert_reassembles(build);
    make_own_game(scratch, build, "cc65", "CFLAGS=");
    g_autoptr(GBytes) own = scratch_read(scratch, "game.prg");
    g_autoptr(Emulator) emulator =
        build->machine->hardware->start(&(Output){(char[]){"game.prg"}, own}, &error);
    g_assert_no_error(error);
    g_assert_true(play(emulator, (PlayOptions){.frames = 200}, NULL));
    const uint8_t results[] = {1, 3, 77};
    g_assert_cmpmem(((C64 *)emulator)->ram + 0x200, sizeof results, results, sizeof results);
    const uint8_t *address = ((C64 *)emulator)->ram + 0x200 + sizeof results;
    return address[0] | address[1] << 8;
}

static void test_own_c64_game(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(Build) build =
        try_build(scratch_write_dungeon(scratch, ROOM,
                                        "prefix: art\nzero-page: $20-$8f\nmemory: $0801-$7fff\n"
                                        "sound: {effects: {bump: c}}"),
                  &error);
    g_assert_no_error(error);
    assert_engines_within(build, 0x0801, 0x7fff);
    g_assert_cmphex(run_own_c64_game(scratch, build), >, program_symbol(build->program, "strips"));

    g_autoptr(GString) kick = assembly_write(build, &kick_dialect);
    assert_matches(kick->str, "// Written*.label ART_NORTH *= 0\n*? = $*art_walk:*");
}

/* The build's own proof loads each level from the disk and from the cartridge. */
static void test_c64_origin(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GError) error = NULL;
    scratch_write_level(scratch, (TestLevel){.name = "other.tmx", .rows = "222\n2@2\n2.2\n222"});
    g_autoptr(Build) build =
        try_build(scratch_write_dungeon(scratch, ROOM,
                                        "  levels: [level.tmx, other.tmx]\n"
                                        "prefix: art\nzero-page: $20-$8f\norigin: $2000"),
                  &error);
    g_assert_no_error(error);
    assert_engines_within(build, 0x2000, 0xbfff);
    g_assert_cmphex(program_symbol(build->program, "level_data"), ==, 0x2000);
    g_assert_cmphex(run_own_c64_game(scratch, build), <, 0x2000);
}

static void test_program_with_choices(void)
{
    g_autoptr(Scratch) scratch = scratch_with_art();
    scratch_write(scratch, "main.c",
                  "void main(void) { *(char *)16 = 1 + gfx_buttons() + GFX_FIRE;\n"
                  "  gfx_draw_flag((uint8_t *)GFX_VIDEO_ADDRESS); }\n");
    g_autoptr(Build) build = build_text(
        scratch, P6 FLAG "program: main.c\nprefix: gfx\ncompiler: z88dk\norigin: 0xe000\n");
    g_assert_cmphex(program_symbol(build->program, "bs_main"), >=, 0xe000);
    g_autoptr(Emulator) emulator = play_start_build(build, NULL);
    g_assert_true(play(emulator, (PlayOptions){.frames = 3}, NULL));
    g_assert_cmpint(emulator->memory[16], ==, 17);
    assert_matches(output_text(scratch, build, ".asm"), "*org $e000*public gfx_draw_flag, _gfx_*");
    g_assert_null(strstr(output_text(scratch, build, ".h"), "bs_"));
}

/* Each build's own proof draws on the chosen screens. */
static void test_screens(void)
{
    g_autoptr(Scratch) scratch = scratch_with_art();
    g_autoptr(Build) build =
        build_text(scratch, P6 SPRITES(", flip: true, background: floor.png") //
                   "screen: [$8000, $4000, 0]\norigin: $c000\nuntouched: ix\n");
    assert_engines_within(build, 0xc000, 0xffff);
    g_assert_cmphex(program_symbol(build->program, "BLOCK_1"), ==, 0x4000);
    const char *text = output_text(scratch, build, ".asm");
    g_assert_nonnull(strstr(text, "(iy+"));
    g_assert_false(g_regex_match_simple("\\bix\\b", text, G_REGEX_CASELESS, 0));
    assert_reassembles(build);
}

static void spoil_routine(Build *build, G_GNUC_UNUSED void *context)
{
    int at = program_symbol(build->program, "bs_draw_flag");
    while (build->binary->bytes[at] != 0x77 && build->binary->bytes[at] != 0x36)
        at++;
    build->binary->bytes[at] ^= build->binary->bytes[at] == 0x77 ? 0x09 : 0x08; /* a store less */
}

static void test_one_routine(void)
{
    g_autoptr(Scratch) scratch = scratch_with_art();
    g_autoptr(Build) build =
        build_text(scratch, P6 FLAG "memory: [$c000-$c07f]\nuntouched: [ix, iy, af', hl', sp, "
                                    "interrupts]\n");
    assert_engines_within(build, 0xc000, 0xc07f);
    g_assert_null(strstr(output_text(scratch, build, ".asm"), "call"));
    assert_reassembles(build);

    g_autoptr(GError) error = NULL;
    g_assert_null(build_project(scratch_path(scratch, PROJECT_FILE),
                                (BuildOptions){.haste = TEST_HASTE, .tamper = spoil_routine},
                                &error));
    assert_matches(error->message, "the proof failed: bs_draw_flag: pixel*");

    g_autoptr(Build) zx81 = build_text(
        scratch, "machine: zx81\nscreen: $7000\nmemory: $6000 - $60ff\n"
                 "routines: {é: {image: mono.png, frame: 3x4, shift: 1}, whole: mono.png}\n");
    assert_engines_within(zx81, 0x6000, 0x60ff);
    g_assert_cmphex(program_symbol(zx81->program, "zx81_display"), ==, 0x7000);
    assert_matches(output_text(scratch, zx81, ".h"), "*bs_draw_e_0(*bs_draw_e_1(*bs_draw_whole(*");
    assert_reassembles(zx81);
}

static void test_spelling(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *source = "ROW equ 3\nalias equ later+1\nbs_main: ld ix,alias\n.loop: djnz .loop\n"
                         " jr .far\nUP equ ROW\n.far: ld a,UP\nlater: ld a,(iy+ROW)\nrow: jp row";
    g_autoptr(Build) build = must_build_bare(scratch, "machine: zx81", source);
    g_autoptr(GString) rasm = assembly_write(build, &rasm_dialect);
    assert_matches(rasm->str, "*.loop:\n*djnz .loop\n*jr bs_main_far\nBS_UP_ *jp bs_row\n"
                              "bs_alias * equ bs_later+1\n");
    g_autoptr(GString) z88dk = assembly_write(build, &z88dk_dialect);
    assert_matches(z88dk->str, "*-IXIY*ld iy,bs_alias\n*ld a,(ix+BS_ROW)\n*");
    g_autoptr(Build) other = must_build_bare(scratch, P6, source);
    g_autoptr(GString) unswapped = assembly_write(other, &z88dk_dialect);
    assert_matches(unswapped->str, "*ld ix,bs_alias\n*ld a,(iy+BS_ROW)\n*");
}

static void assert_build_fails(const char *path, const char *pattern)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(try_build(path, &error));
    assert_matches(error->message, pattern);
    g_assert_cmpint(error->code, ==, FAULT_INPUT);
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {P6 FLAG "assembler: ca65", "*:3:*cannot be 'ca65'*sjasmplus*"},
        {P6 FLAG "prefix: a;b", "*:3:*starts every symbol*"},
        {P6 FLAG "origin: $100", "*from $4000 to $ffff*"},
        {P6 FLAG "origin: $8000\nmemory: $8000-$9000", "*not both*"},
        {P6 FLAG "memory: $9000-$8000", "*a first and a last address*"},
        {P6 FLAG "memory: $0-$3fff", "*some of $4000-$ffff*"},
        {P6 FLAG "memory: $8000-$8003", "*the memory that you chose has only 4*"},
        {P6 FLAG "screen: $c000", "*cannot stand at $c000*"},
        {P6 FLAG "screen: [0, 0]", "*named once*"},
        {P6 FLAG "zero-page: $20-$80", "*only the 6502*"},
        {P6 FLAG "untouched: [ix, BC]", "*every call needs AF, BC*"},
        {P6 SPRITES("") "untouched: sp", "*cannot leave sp alone*PUSH*"},
        {P6 SPRITES("") "untouched: [ix, iy]", "*cannot leave ix alone*"},
        {P6 SPRITES(", flip: true") "origin: $c000", "*second_page must stand at $4000*"},
        {P6 "routines: {}", "*names pictures*"},
        {P6 "routines: {a: {image: floor.png, shift: 1}}", "*does not clip*"},
        {P6 "routines: {a: {image: floor.png, frame: 4x4}}", "*up to 256 frames*"},
        {"machine: zx81\nroutines: {a: mono.png}\nscreen: $4090", "*after the start-up code*"},
    };
    g_autoptr(Scratch) scratch = scratch_with_art();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_build_fails(scratch_write(scratch, PROJECT_FILE, "%s", cases[i][0]), cases[i][1]);

    static const char *const dungeons[][2] = {
        {"zero-page: $02-$80", "*within $1c-$8f*"},
        {"zero-page: $80-$8f", "*needs * bytes of the zero page, not 16*"},
        {"screen: $4000", "*cannot move one*"},
        {"origin: $bf00", "*:4:*in a piece of 256; give us more memory*"},
        {"untouched: x", "*only A, X and Y*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(dungeons); i++)
        assert_build_fails(scratch_write_dungeon(scratch, ROOM, dungeons[i][0]), dungeons[i][1]);
}

/* Names that a shell or a path would act on stay names. */
static void test_names_stay_names(void)
{
    g_autoptr(Scratch) scratch = scratch_with_art();
    for (const char *const *name = KEYS("../up", "/up", "a/../../up", "..\\up", "C:up", "..", "-o");
         *name; name++)
        assert_build_fails(scratch_write(scratch, PROJECT_FILE, P6 FLAG "name: '%s'", *name),
                           "*'name' names the output files*");

    const char *folder = "$(touch ran) `touch ran`; touch ran &";
    g_autofree char *c = g_strconcat(folder, "/", folder, ".c", NULL);
    g_autofree char *s = g_strconcat(folder, "/", folder, ".s", NULL);
    scratch_write(scratch, c, "void main(void) { bs_draw____up(0); }\n");
    scratch_write(scratch, s, "other:: ret\n");
    scratch_write(scratch, "bin/touch", "#!/bin/sh\n: >'%s'\n", scratch_path(scratch, "ran"));
    must_run(RUN(scratch, "chmod", "+x", "bin/touch"));
    scratch_write(scratch, PROJECT_FILE,
                  P6 "name: '%s'\nprogram: ['%s', '%s']\nroutines: {../up: dot.png}\n", folder, c,
                  s);
    g_autofree char *path =
        g_strconcat("PATH=", scratch_path(scratch, "bin"), ":", g_getenv("PATH"), NULL);
    Outcome built = RUN(scratch, "env", path, BLITSMITH_COMMAND, "build", "-o", "deep/out");
    g_assert_cmpint(built.status, ==, 0);
    g_assert_false(g_file_test(scratch_path(scratch, "ran"), G_FILE_TEST_EXISTS));
    g_assert_cmpstr(RUN(scratch, "ls", "-A", "deep").output, ==, "out\n");
    must_run(RUN(scratch, "env", path, "sh", "-c", "touch ran"));
    g_assert_true(g_file_test(scratch_path(scratch, "ran"), G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/fitting/own/sdcc", &(Convention){"sdcc", "CFLAGS="}, test_own_z80_game);
    g_test_add_data_func("/fitting/own/sdcc0", &(Convention){"sdcc0", "CFLAGS=--sdcccall 0"},
                         test_own_z80_game);
    g_test_add_data_func("/fitting/own/z88dk", &(Convention){"z88dk", "CFLAGS=--sdcccall 0"},
                         test_own_z80_game);
    g_test_add_func("/fitting/own/cc65", test_own_c64_game);
    g_test_add_func("/fitting/c64-origin", test_c64_origin);
    g_test_add_func("/fitting/program", test_program_with_choices);
    g_test_add_func("/fitting/screens", test_screens);
    g_test_add_func("/fitting/one-routine", test_one_routine);
    g_test_add_func("/fitting/spelling", test_spelling);
    g_test_add_func("/fitting/refusals", test_refusals);
    g_test_add_func("/fitting/names", test_names_stay_names);
    return g_test_run();
}
