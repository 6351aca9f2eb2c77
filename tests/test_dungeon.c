/* The dungeon engine. Every build here has been proved against the ray caster, so these tests hold
 * what the proof cannot: the art, the limits, the messages, and the proof itself. */
#include <string.h>

#include "engines/dungeon/c64/dungeon.h"
#include "engines/dungeon/reference.h"
#include "machines/c64/palette.h"
#include "support/bare.h"
#include "support/levels.h"

#define ROOM "0123\n1@.2\n3210"

static int pen_in_view(const C64 *c64, int ray, int line)
{
    return c64->vic.pens[(8 * VIEW_ROW + line) * VIC_WIDTH + 8 * VIEW_COLUMN + 2 * ray];
}

static void test_geometry(void)
{
    static const struct {
        Perspective perspective;
        int strips, seen, bytes, most_faces;
    } views[] = {{{"near", 2, {64, 32}}, 28, 12, 1412, 4},
                 {{"deep", 4, {96, 64, 48, 32}}, 46, 18, 1988, 6}};
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++) {
        Geometry geometry;
        geometry_derive(&geometry, &views[i].perspective, (Size){32, 32});
        int strips = 0, bytes = 0;
        for (int j = 0; j < geometry.shape_count; j++) {
            strips += geometry.shapes[j].strip_count;
            bytes += geometry.shapes[j].strip_count * 2 * geometry.shapes[j].rows;
        }
        g_assert_cmpint(strips, ==, views[i].strips);
        g_assert_cmpint(bytes, ==, views[i].bytes);
        g_assert_cmpint(geometry.seen_count, ==, views[i].seen);
        g_assert_cmpint(geometry.groups[0].face_count, ==, views[i].most_faces);
    }
}

/* The nearest front wall shows each of 32x32 texels as it was painted, two pixels square. */
static void test_wall_shows_its_art(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build =
        must_build(scratch_write_dungeon(scratch, (TestLevel){.rows = ROOM, .tile = {32, 32}}, ""));
    g_autoptr(Picture) art = must_read_picture(scratch_path(scratch, "walls.png"));
    g_autoptr(C64) c64 = must_boot(build, ".d64");
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 32; x++)
            g_assert_cmphex(c64_palette[pen_in_view(c64, 16 + x, 32 + y)], ==,
                            picture_at(art, 32 + x, y / 2));
    g_assert_cmpint(worst_figure(build, "view_see_through"), ==, 0);
    g_assert_false(program_has(build->program, "look_through"));

    tap(c64, (Input){.buttons = BUTTON_FIRE | BUTTON_RIGHT});
    assert_player(c64, build, 2, 1, NORTH);
    tap(c64, (Input){.buttons = BUTTON_LEFT});
    tap(c64, (Input){.key = 'W'});
    assert_player(c64, build, 1, 1, WEST);
    tap(c64, (Input){.key = KEY_DOWN});
    assert_player(c64, build, 2, 1, WEST);
}

static void test_any_texture_size_and_count(void)
{
    static const struct {
        Size tile;
        int tiles;
        const char *view;
    } cases[] = {{{16, 64}, 5, "  view: deep"},
                 {{64, 16}, 3, ""},
                 {{64, 64}, 16, ""},
                 {{32, 16}, 2, "  view: deep"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Scratch) scratch = scratch_new();
        TestLevel level = {
            .rows = "0.1\n1@.", .tile = cases[i].tile, .tiles = cases[i].tiles, .tileset = GRATE};
        g_autoptr(Build) build = must_build(scratch_write_dungeon(scratch, level, cases[i].view));
        g_assert_cmpint(worst_figure(build, "view_see_through"), >, 0);
    }
}

static void test_edges(void)
{
    for (int wraps = 0; wraps < 2; wraps++) {
        g_autoptr(Scratch) scratch = scratch_new();
        TestLevel level = {.rows = "@.\n.0\n..",
                           .tiles = 1,
                           .properties = wraps ? "<property name='wrap' value='true'/>" : ""};
        g_autoptr(Build) build = must_build(scratch_write_dungeon(scratch, level, "  view: deep"));
        g_autoptr(C64) c64 = must_boot(build, ".prg");
        tap(c64, (Input){.key = 'W'});
        tap(c64, (Input){.key = 'Q'});
        assert_player(c64, build, wraps, 2 * wraps, NORTH);
    }
}

static void test_largest_level(void)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int i = 0; i < 64 * 64; i++)
        g_string_append_printf(rows, "%s%c", i && i % 64 == 0 ? "\n" : "",
                               i == 64 * 64 - 1 ? '@'
                               : i % 509        ? '0' + i * 7 % 4
                                                : '.');
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build =
        must_build(scratch_write_dungeon(scratch, (TestLevel){.rows = rows->str}, ""));
    g_autoptr(C64) c64 = must_boot(build, ".prg");
    assert_player(c64, build, 63, 63, NORTH);
}

/* The proof loads each from the disk and from the cartridge. */
static void test_several_levels(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write_level(scratch, (TestLevel){.name = "cellar.tmx", .rows = "3.2.\n.@.1\n..0."});
    g_autoptr(Build) build = must_build(scratch_write_dungeon(scratch, (TestLevel){.rows = ROOM},
                                                              "  levels: [level.tmx, cellar.tmx]"));
    g_assert_cmpint(program_symbol(build->program, "BS_LEVEL_CELLAR"), ==, 1);
    g_assert_cmpint(build->disk_files->files->len, ==, 2);
}

static Build *build_full(const char *more)
{
    g_autoptr(Scratch) scratch = scratch_new();
    TestLevel level = {
        .rows = "0.4\n2.5\n3.1\n6@7", .tile = {32, 32}, .tiles = 16, .tileset = GRATE};
    return must_build(scratch_write_dungeon(scratch, level, more));
}

/* Sixteen textures of noise, with the see-through code. */
static void test_memory_left_for_the_game(void)
{
    g_autoptr(Build) near = build_full("reserve: 12k");
    g_assert_cmpint(report_number(near, "free_bytes"), >=, 12 * 1024);
    g_assert_cmpint(worst_figure(near, "view_solid"), <=, 12500);
    g_autoptr(Build) deep = build_full("  view: deep\nreserve: 4k");
    g_assert_cmpint(report_number(deep, "free_bytes"), >=, 4 * 1024);
    g_assert_cmpint(worst_figure(deep, "view_solid"), <=, report_number(deep, "free_cycles_ntsc"));
    g_autoptr(Build) tight = build_full("  view: deep\nreserve: 12k");
    g_assert_cmpint(report_number(tight, "free_bytes"), >=, 12 * 1024);
    g_assert_cmpint(worst_figure(tight, "view_solid"), >, worst_figure(deep, "view_solid"));
}

static void test_smallest_budget(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    TestLevel level = {.rows = ROOM, .tileset = GRATE};
    g_autoptr(GError) error = NULL;
    g_assert_null(build_project(scratch_write_dungeon(scratch, level, "budget: 1k"),
                                (BuildOptions){0}, &error));
    int least = g_ascii_strtoll(strrchr(error->message, ' '), NULL, 10);
    g_autofree char *enough = g_strdup_printf("budget: %d", least);
    g_autoptr(Build) build = must_build(scratch_write_dungeon(scratch, level, enough));
    g_assert_cmpint(report_number(build, "bytes"), <=, least);
    g_assert_true(program_has(build->program, "clear_rings"));
    g_assert_true(program_has(build->program, "merge_rings"));
}

static void assert_level_refused(TestLevel level, const char *pattern)
{
    g_autoptr(Scratch) scratch = scratch_new();
    assert_refused(scratch_write_dungeon(scratch, level, ""), pattern);
}

static void test_bad_levels(void)
{
    assert_level_refused((TestLevel){.rows = "012345678\n9abcdefg@", .tiles = 17},
                         "*walls.png*256*tile 16 of 'walls', first used at cell 7,1 of *level.tmx, "
                         "would be a seventeenth texture*");
    assert_level_refused((TestLevel){.rows = "0."},
                         "*level.tmx:1:*add an object whose class * is 'start'");
    assert_level_refused((TestLevel){.rows = "@."}, "*level.tmx:1:*has no walls*");
    assert_level_refused((TestLevel){.rows = "0@", .tile = {24, 16}}, "*is 24x16, but a texture*");
    assert_level_refused((TestLevel){.rows = "0.", .objects = "<object id='4' type='start'/>"},
                         "*level.tmx:6:*start (object 4) is inside the solid block at cell 0,0*");
    assert_level_refused(
        (TestLevel){.rows = "0.", .objects = "<object id='4' type='start' x='99'/>"},
        "*start (object 4) is outside the map*");
    assert_level_refused((TestLevel){.rows = "0@", .objects = "<object id='4' type='start'/>"},
                         "*is a second start*");
    assert_level_refused(
        (TestLevel){.rows = "0@", .properties = "<property name='edge' value='9'/>"},
        "*this level has no texture '9'*");
    g_autofree char *wide = g_strnfill(65, '0');
    assert_level_refused((TestLevel){.rows = wide},
                         "*65x1 cells, but a level can be at most 64x64");
}

static void test_too_many_colours(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Picture) walls = noise_textures((Size){16, 16}, 4);
    walls->pixels[5 * walls->width + 37] = c64_palette[7];
    scratch_write_picture(scratch, "walls.png", walls);
    assert_refused(scratch_write_dungeon(scratch, (TestLevel){.rows = ROOM}, ""),
                   "*walls.png*37*5*tile 2 of 'walls' has 3 colours of its own (cyan, yellow, "
                   "light-blue)*repaint the yellow here*");
}

/* In Colodore's palette, with brown in place of dark grey. */
static void test_colours_come_from_the_art(void)
{
    static const Colour colours[] = {0xff000000, 0xff553800, 0xffb2b2b2, 0xffc46c71,
                                     0xff000000, 0xff553800, 0xff56ac4d, 0xff7b7b7b};
    static const int pens[] = {0, 9, 15, 10};
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Picture) walls = picture_new("walls.png", 32, 16);
    for (int i = 0; i < 32 * 16; i++)
        walls->pixels[i] = colours[i % 32 / 4];
    scratch_write_picture(scratch, "walls.png", walls);
    g_autoptr(Build) build =
        must_build(scratch_write_dungeon(scratch, (TestLevel){.rows = "01\n@.", .tiles = 2}, ""));
    g_autoptr(C64) c64 = must_boot(build, ".prg");
    for (int i = 0; i < 4; i++)
        g_assert_cmpint(pen_in_view(c64, 16 + 8 * i, 64), ==, pens[i]);
}

typedef struct {
    const char *label;
    int offset;
    uint8_t change;
    const char *pattern;
} Plant;

static void plant(Build *build, void *context)
{
    const Plant *fault = context;
    build->binary->bytes[program_symbol(build->program, fault->label) + fault->offset] ^=
        fault->change;
}

/* Asks for the flip before the drawing, which no call with the beam stopped can notice. */
static void plant_early_flip(Build *build, G_GNUC_UNUSED void *context)
{
    enum { JSR = 0x20, LDA = 0xa5, STA = 0x85, RTS = 0x60, SPARE = 0xbf00 };
    const Program *program = build->program;
    int open = program_symbol(program, "open_page");
    const uint8_t code[] = {JSR,
                            open,
                            open >> 8,
                            LDA,
                            program_symbol(program, "drawn_page"),
                            STA,
                            program_symbol(program, "wanted_page"),
                            RTS};
    binary_put(build->binary, SPARE, code, sizeof code);
    binary_put(build->binary, program_symbol(program, "draw_seen") + 1,
               (uint8_t[]){SPARE & 0xff, SPARE >> 8}, 2);
}

static void assert_caught(const char *path, BuildOptions options, const char *pattern)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(build_project(path, options, &error));
    g_assert_error(error, BLITSMITH_ERROR, FAULT_OURS);
    assert_matches(error->message, pattern);
}

static void test_planted_faults(void)
{
    static const Plant faults[] = {
        {"front_64_page1__pixels", 1, 0x04, "*column * is wrong on line 32"}, /* another strip */
        {"front_64_page1__pixels", 5, 0x20, "*wrote to $c*"},                 /* the page on show */
        {"clear_page0_ring5", 3, 0x08, "*is wrong on line*"},                 /* leaves old lines */
        {"merge_page0_64", 7, 0x01, "*is wrong on line*"},
        {"find_neighbour__steps", 2, 0x01, "*ended up elsewhere"},
    };
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path = scratch_write_dungeon(
        scratch, (TestLevel){.rows = "0123\n1@.2\n0..1\n3210", .tileset = GRATE}, "");
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
        assert_caught(path, (BuildOptions){.tamper = plant, .tamper_context = (void *)&faults[i]},
                      faults[i].pattern);
    assert_caught(path, (BuildOptions){.tamper = plant_early_flip}, "*a frame shows neither*");
}

static void check_game(C64 *c64)
{
    static const uint8_t expected[] = {
        7, 0, BLOCK_VISIBLE | BLOCK_SOLID | 1, BLOCK_VISIBLE | 2, 1, 0, 0, 0xa0, 10 + NORTH};
    run_frames(c64, 15, (Input){0});
    g_assert_cmpmem(c64->ram + 0x340, sizeof expected, expected, sizeof expected);
    int pens = 0;
    for (int ray = 16; ray < 48; ray++)
        for (int line = 32; line < 96; line++)
            pens |= 1 << pen_in_view(c64, ray, line);
    g_assert_cmphex(pens, ==, 1 << PEN_BLACK | 1 << 6 | 1 << 7 | 1 << PEN_DARK_GREY);
}

#define GAME SOURCE_DIR "/tests/data/c64/game.c"
static const TestLevel carpeted = {.rows = ROOM, .tileset = GRATE "<tile id='2' type='carpet'/>"};

static void test_game_in_c(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = must_build(scratch_write_dungeon(scratch, carpeted, "program: " GAME));
    g_autoptr(C64) c64 = must_boot(build, ".d64");
    check_game(c64);

    scratch_write(scratch, "bad.c", "void main(void)\n{\n    oops;\n}\n");
    assert_refused(scratch_write_dungeon(scratch, carpeted, "program: bad.c"), "*bad.c*3*oops*");
    scratch_write(scratch, "bad.c", "int answer = 42;\n");
    assert_refused(scratch_write_dungeon(scratch, carpeted, "program: bad.c"), "*has no 'main'*");
}

/* The assembly, header and linker file, used as their comments say. */
static void link_by_hand(const char *more)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = must_build(scratch_write_dungeon(scratch, carpeted, more));
    g_assert_true(outputs_write(build->outputs, scratch->path, NULL));
    RUN(scratch, "cp", GAME, "main.c");
    Outcome outcome =
        RUN(scratch, "cl65", "-t", "none", "-C", "game.cfg", "-o", "own.prg", "main.c", "game.s");
    g_assert_cmpstr(outcome.output, ==, "");
    g_autoptr(GBytes) own = scratch_read(scratch, "own.prg");
    g_autoptr(C64) c64 = c64_new(&(Output){(char[]){"own.prg"}, own}, &pal, NULL);
    for (guint i = 0; i < build->program->sections->len; i++) {
        const Section *section = program_section_at(build->program, i);
        if (section->owner == OWNER_ENGINE && !section->blank)
            g_assert_cmpmem(c64->ram + section->address, section->size,
                            build->binary->bytes + section->address, section->size);
    }
    run_frames(c64, 5, (Input){0});
    check_game(c64);
}

static void test_linking_by_hand(void)
{
    link_by_hand("");
    link_by_hand("budget: 16000\nsound: {effects: {bump: '@noise c2'}}");
}

/* The build plays every piece beside the score. */
static void test_sound(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = must_build(scratch_write_dungeon(
        scratch, carpeted,
        "sound:\n  effects: {shot: 'v15 ~1 /-3 o6 c:12', bang: '@noise ~2 /5 o3 c:30', low: 'o0 "
        "c'}\n"
        "  tunes:\n    march: ['t140 ~4 l8 [c e g > c <]2 [d f a > d <]4', '@saw o7 b1^1 r c',\n"
        "            '@triangle q4 v9 l8 [o2 c o6 c]8']\n    drone: 'c1'"));
    g_assert_cmpint(worst_figure(build, "sound_tick"), >, 0);
}

static void test_same_on_any_number_of_threads(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path = scratch_write_dungeon(scratch, carpeted, "");
    g_autoptr(Build) one = build_project(path, (BuildOptions){.threads = 1}, NULL);
    g_autoptr(Build) many = build_project(path, (BuildOptions){.threads = 3}, NULL);
    for (guint i = 0; i < one->outputs->files->len; i++)
        g_assert_true(g_bytes_equal(((Output *)one->outputs->files->pdata[i])->contents,
                                    ((Output *)many->outputs->files->pdata[i])->contents));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dungeon/geometry", test_geometry);
    g_test_add_func("/dungeon/art", test_wall_shows_its_art);
    g_test_add_func("/dungeon/texture-sizes", test_any_texture_size_and_count);
    g_test_add_func("/dungeon/edges", test_edges);
    g_test_add_func("/dungeon/largest", test_largest_level);
    g_test_add_func("/dungeon/levels", test_several_levels);
    g_test_add_func("/dungeon/memory", test_memory_left_for_the_game);
    g_test_add_func("/dungeon/smallest-budget", test_smallest_budget);
    g_test_add_func("/dungeon/bad-levels", test_bad_levels);
    g_test_add_func("/dungeon/too-many-colours", test_too_many_colours);
    g_test_add_func("/dungeon/colours", test_colours_come_from_the_art);
    g_test_add_func("/dungeon/planted-faults", test_planted_faults);
    g_test_add_func("/dungeon/c", test_game_in_c);
    g_test_add_func("/dungeon/by-hand", test_linking_by_hand);
    g_test_add_func("/dungeon/sound", test_sound);
    g_test_add_func("/dungeon/threads", test_same_on_any_number_of_threads);
    return g_test_run();
}
