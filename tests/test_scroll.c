/* The scroll engine. A build proves itself, so most of these only need to build. */
#include <string.h>

#include "machines/zx81/characters.h"
#include "play/play.h"
#include "support/reassemble.h"
#include "support/zx81.h"

#define PROJECT "machine: zx81\n"
#define WINDOW "window: {x: 4, y: 0, width: 22, height: 24}"
#define GREY (OPAQUE | 0x808080)

static const Colour palette[] = {OPAQUE | RGB_BITS, OPAQUE, GREY};

/* One pixel in `rarity` is black, except in the columns from `clear_from` up to `clear_to`. */
static void write_noise(Scratch *scratch, const char *name, Size size, int rarity, int clear_from,
                        int clear_to)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(size.width * size.height);
    g_autoptr(Picture) picture = picture_new(name, size.width, size.height);
    for (int i = 0; i < size.width * size.height; i++) {
        bool clear = i % size.width >= clear_from && i % size.width < clear_to;
        picture->pixels[i] = palette[g_rand_int_range(random, 0, rarity) == 0 && !clear];
    }
    scratch_write_picture(scratch, name, picture);
}

static void write_map(Scratch *scratch, int width, int height, int rarity)
{
    write_noise(scratch, "map.png", (Size){width, height}, rarity, 0, 0);
}

static const char *write_project(Scratch *scratch, const char *scroll, const char *rest)
{
    return scratch_write(scratch, "blitsmith.yaml", PROJECT "scroll: {%s}\n%s", scroll, rest);
}

/* The design of one of the maps. */
static const char *chosen(const Build *build, int map)
{
    const json_t *assets = json_object_get(build->report, "assets");
    for (size_t i = 0; i < json_array_size(assets); i++) {
        const json_t *asset = json_array_get(assets, i);
        if (g_str_equal(json_string_value(json_object_get(asset, "variant")), "chosen") &&
            map-- == 0)
            return json_string_value(json_object_get(asset, "name"));
    }
    return NULL;
}

typedef struct {
    const char *method, *packing;
    Rect window;
    const char *more, *rest;
} Case;

#define SMOOTH "motion: smooth"
#define LOOP "ends: loop"
#define SPRITES                                                                                    \
    "sprites: {count: 3, collisions: true, sheets: {a: {image: a.png, frame: 3x4, hot-spot: {x: "  \
    "1, y: 2}, walks: {w: [0, 1]}}}}\n"
#define TEXT "fonts: rom\nscreens: {title: panel.png}\n"

static const Case cases[] = {
    {"deltas", "compiled", {4, 0, 22, 24}, LOOP, SPRITES},
    {"deltas", "compiled", {0, 23, 32, 1}, "", TEXT},
    {"pointer", "compiled", {10, 0, 22, 24}, LOOP, TEXT},
    {"pointer",
     "phrases",
     {3, 2, 9, 17},
     "fields: [{x: 13, y: 5, width: 4, height: 3}]",
     TEXT SPRITES},
    {"pointer", "halves", {0, 5, 32, 19}, LOOP, ""},
    {"pointer", "changes", {4, 0, 22, 24}, LOOP, TEXT SPRITES},
    {"ring", "phrases", {31, 0, 1, 24}, "", ""},
    {"ring", "halves", {1, 1, 13, 5}, LOOP, SPRITES},
    {"ring", "changes", {6, 12, 20, 12}, "", TEXT},
    {"list", "whole", {0, 0, 20, 24}, SMOOTH ", " LOOP, TEXT},
    {"ring", "phrases", {0, 3, 32, 6}, SMOOTH ", jumps: blank", TEXT},
    {"ring", "halves", {9, 0, 22, 24}, SMOOTH ", " LOOP, SPRITES},
};

static void test_design(const void *data)
{
    const Case *it = data;
    Rect window = it->window;
    g_autoptr(Scratch) scratch = scratch_new();
    int rarity = g_str_equal(it->packing, "compiled") ? 70 : 12;
    write_map(scratch, 2 * window.width, 2 * window.height + 30, rarity);
    write_noise(scratch, "other.png",
                (Size){2 * window.width, 2 * window.height + (strstr(it->more, LOOP) ? 0 : 1)},
                rarity, 0, 0);
    write_noise(scratch, "panel.png", (Size){64, 48}, 12, 2 * window.x - 2,
                2 * (window.x + window.width) + 4);
    scratch_write_png(scratch, "a.png", ".1.10.\n101.11\n1111.0\n.0.1.1", palette);
    g_autofree char *scroll = g_strdup_printf(
        "map: {a: map.png, b: other.png}, panel: panel.png, method: %s, packing: %s, "
        "window: {x: %d, y: %d, width: %d, height: %d}, %s",
        it->method, it->packing, window.x, window.y, window.width, window.height, it->more);
    g_autoptr(Build) build = must_build(write_project(scratch, scroll, it->rest));
    g_autofree char *name = g_strdup_printf("a: %s with %s", it->method, it->packing);
    g_assert_cmpstr(chosen(build, 0), ==, name);
    assert_reassembles(build);
}

static void test_sprites_alone(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    write_noise(scratch, "a.png", (Size){13, 9}, 2, 0, 0);
    g_autoptr(Build) build = must_build(
        scratch_write(scratch, "blitsmith.yaml",
                      PROJECT "budget: 12k\nfonts: rom\nsprites:\n  count: 33\n  step: 2x1\n"
                              "  window: {x: 2, y: 4, width: 50, height: 40}\n  sheets: {a: "
                              "{image: a.png, mirror: true}}\n"));
    g_autoptr(Zx81) computer = must_start_zx81(build);
    zx81_must_run(computer, 40, (Input){0});
    g_assert_nonnull(memchr(computer->pens, ZX81_BLACK, sizeof computer->pens));
}

static void test_budget_chooses(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    write_map(scratch, 44, 100, 30);
    g_autoptr(Build) roomy = must_build(write_project(scratch, "map: map.png, " WINDOW, ""));
    g_autoptr(Build) tight =
        must_build(write_project(scratch, "map: map.png, " WINDOW, "budget: 4400"));
    assert_matches(chosen(roomy, 0), "pointer*");
    assert_refused(write_project(scratch, "map: map.png, " WINDOW, "budget: 4200"),
                   "*the smallest budget that would do is 4*the first * rows*would");
    g_assert_false(g_str_has_prefix(chosen(tight, 0), "pointer"));
    g_assert_cmpint(json_array_size(json_object_get(roomy->report, "assets")), ==, 8);
}

/* Beside a panel of noise, deltas suit a nearly empty map and the pointer a full one. */
static void test_each_map_has_its_own_design(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    write_noise(scratch, "empty.png", (Size){20, 70}, 300, 0, 0);
    write_noise(scratch, "full.png", (Size){20, 70}, 2, 0, 0);
    write_noise(scratch, "panel.png", (Size){64, 48}, 18, 0, 0);
    scratch_write_png(scratch, "a.png", ".1.10.\n101.11\n1111.0\n.0.1.1", palette);
    g_autoptr(Build) build = must_build(write_project(
        scratch,
        "map: {empty: empty.png, full: full.png}, panel: panel.png, fields: {x: 0, y: 3, width: 4, "
        "height: 1}, window: {x: 4, y: 0, width: 10, height: 24}",
        TEXT SPRITES));
    assert_matches(chosen(build, 0), "empty: deltas*");
    assert_matches(chosen(build, 1), "full: pointer*");
    assert_reassembles(build);
}

/* In the viewer, fire jumps to the next map. */
static void test_smooth_jump_shows_only_the_maps(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    write_noise(scratch, "a.png", (Size){44, 48}, 2, 0, 0);
    write_noise(scratch, "b.png", (Size){44, 48}, 3, 0, 0);
    g_autoptr(Build) build = must_build(
        write_project(scratch, "map: {a: a.png, b: b.png}, method: ring, " WINDOW ", " SMOOTH, ""));
    g_autoptr(Zx81) computer = must_start_zx81(build);
    zx81_must_run(computer, 20, (Input){0});
    int changes = 0;
    for (int frame = 0; frame < 20; frame++) {
        g_autofree uint8_t *before = g_memdup2(computer->pens, sizeof computer->pens);
        zx81_must_run(computer, 1, (Input){.buttons = frame < 2 ? BUTTON_FIRE : 0});
        changes += memcmp(before, computer->pens, sizeof computer->pens) != 0;
    }
    g_assert_cmpint(changes, ==, 1);
}

static void test_rows_that_would_fit(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path = write_project(
        scratch, "map: map.png, method: ring, packing: halves, " WINDOW, "reserve: 10k");
    write_map(scratch, 44, 1000, 2);
    g_autoptr(GError) error = NULL;
    g_assert_null(build_project(path, (BuildOptions){0}, &error));
    assert_matches(error->message,
                   "*yaml:2:15: 500 rows of map do not fit*the first * rows (* pixels) would");
    int rows = g_ascii_strtoll(strstr(error->message, "first ") + strlen("first "), NULL, 10);
    write_map(scratch, 44, 2 * rows + 2, 2);
    assert_refused(path, "*do not fit*");
    write_map(scratch, 44, 2 * rows, 2);
    build_free(must_build(path));
}

static void test_long_river_beside_a_game(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = must_build(
        write_project(scratch,
                      "map: '" SOURCE_DIR
                      "/bench/zx81-winding/river.png', method: pointer, packing: changes, " WINDOW,
                      "reserve: 6k"));
    g_assert_cmpint(program_size(build->program, OWNER_ENGINE), <, 9 * 1024);
}

static Picture *draw_codes(const uint8_t *codes, int columns, int rows)
{
    Picture *picture = picture_new("codes", columns * ZX81_CELL, rows * ZX81_CELL);
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            picture->pixels[y * picture->width + x] =
                palette[glyph_line(character_glyph(codes[y / 8 * columns + x / 8]), y % 8) >>
                            (7 - x % 8) &
                        1];
    return picture;
}

static void assert_screen_has_every_character(const char *path)
{
    g_autoptr(Build) build = must_build(path);
    const uint8_t *file = build->binary->bytes + program_symbol(build->program, "screen_file_0");
    for (int i = 0; i < 128; i++)
        g_assert_cmphex(file[1 + i / 32 * ZX81_STRIDE + i % 32], ==, i % 64 | i / 64 << 7);
}

static void test_every_character_is_matched(void)
{
    uint8_t codes[ZX81_ROWS * ZX81_COLUMNS] = {0};
    for (int i = 0; i < 128; i++)
        codes[i] = i % 64 | i / 64 << 7;
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Picture) picture = draw_codes(codes, ZX81_COLUMNS, ZX81_ROWS);
    scratch_write_picture(scratch, "all.png", picture);
    const char *plain = scratch_write(scratch, "plain.yaml", PROJECT "screens: {a: all.png}");
    const char *lettered = scratch_write(scratch, "lettered.yaml",
                                         PROJECT "screens: {a: all.png}\nlettering: all.png");
    assert_screen_has_every_character(plain);

    /* An A with one pixel more is in another font. */
    picture->pixels[8 * picture->width + 6 * 8] ^= RGB_BITS;
    scratch_write_picture(scratch, "all.png", picture);
    assert_refused(plain, "*all.png*(48, 8)*'lettering'*");
    assert_screen_has_every_character(lettered);

    codes[0x27] = 0x26;
    g_autoptr(Picture) twice = draw_codes(codes, ZX81_COLUMNS, ZX81_ROWS);
    scratch_write_picture(scratch, "all.png", twice);
    assert_refused(lettered, "*all.png*(56, 8)*39*cannot be told from character 38*");
}

static void test_characters_between(void)
{
    g_assert_cmphex(character_between(0x83, 0x03), ==, 0x80);
    g_assert_cmphex(character_between(0x08, 0x00), ==, 0x0a);
    g_assert_cmphex(character_between(0x00, 0x08), ==, 0x09);
    g_assert_cmphex(character_between(0x80, 0x08), ==, 0x89);
    g_assert_cmphex(character_between(0x05, 0x08), ==, 0x01);
    g_assert_cmphex(character_between(0x00, 0x26), ==, 0x26);
    g_assert_cmphex(character_between(0xa6, 0x00), ==, 0x03);
}

static void test_full_resolution(void)
{
    static const uint8_t codes[] = {0x26, 0x08, 0x81, 0xa7, 0x09, 0x00,
                                    0x00, 0x0a, 0x88, 0x1c, 0x05, 0x80};
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Picture) map = draw_codes(codes, 3, 4);
    scratch_write_picture(scratch, "map.png", map);
    scratch_write_png(scratch, "a.png", ".1.10.\n101.11\n1111.0\n.0.1.1", palette);
    const char *scroll = "map: map.png, window: {x: 1, y: 2, width: 3, height: 4}";
    g_autoptr(Build) build = must_build(write_project(scratch, scroll, ""));
    g_autoptr(Zx81) computer = must_start_zx81(build);
    zx81_must_run(computer, 4, (Input){0});
    g_autoptr(Picture) shot = play_shot(&computer->emulator);
    g_assert_true(picture_shows(shot, (Point){8, 16}, map));
    assert_refused(write_project(scratch, "map: map.png, window: {width: 3, height: 3}", ""),
                   "*map.png*(0, 0)*is a letter*'half-steps: nearest'*");
    build_free(must_build(write_project(
        scratch, "map: map.png, window: {width: 3, height: 3}, half-steps: nearest, " LOOP,
        SPRITES)));
}

static void test_tiled_map(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write_png(scratch, "tiles.png", "1022\n0122", palette);
    scratch_write(
        scratch, "map.tmx",
        "<map orientation='orthogonal' width='2' height='2' tilewidth='2' tileheight='2'>"
        "<tileset firstgid='1' name='t' tilewidth='2' tileheight='2' tilecount='2' columns='2'>"
        "<image source='tiles.png' width='4' height='2'/></tileset>"
        "<layer name='l' width='2' height='2'><data encoding='csv'>1,2,0,1</data></layer></map>");
    g_autoptr(Build) build =
        must_build(write_project(scratch, "map: map.tmx, window: {width: 2, height: 2}", ""));
    g_autoptr(Zx81) computer = must_start_zx81(build);
    zx81_must_run(computer, 4, (Input){0});
    g_autoptr(Picture) shot = play_shot(&computer->emulator);
    g_autoptr(Picture) expected = draw_codes((uint8_t[]){0x86, 0x08, 0x00, 0x86}, 2, 2);
    g_assert_true(picture_shows(shot, (Point){0, 0}, expected));
}

static void test_bad_input(void)
{
    static const char *const refusals[][3] = {
        {"map: map.png", "", "*map.png: the map is 44 pixels wide*make it 64*or 256*"},
        {"map: short.png, " WINDOW, "",
         "*short.png: the map is 7 pixels high, but the window needs 48*"},
        {"map: short.png, " WINDOW ", " LOOP, "", "*short.png: *whole cells high; make it 8*"},
        {"map: map.png, panel: map.png, " WINDOW, "", "*map.png: the panel is 44x60*64x48*"},
        {"map: map.png, panel: panel.png, " WINDOW ", " SMOOTH, "",
         "*panel.png*(6, 0)*column 3, row 0 must be white*"},
        {"map: grey.png, window: {width: 2, height: 1}, " SMOOTH, "",
         "*grey.png*(2, 0)*is grey or a letter*"},
        {"map: shore.png, window: {width: 1, height: 1}", "",
         "*shore.png*(0, 4)*grey against half black*"},
        {"map: spot.png, window: {width: 2, height: 1}", "",
         "*spot.png*(3, 1)*grey must fill a cell*"},
        {"map: stray.png, window: {width: 1, height: 1}", "",
         "*stray.png*(7, 0)*no ZX81 character*"},
        {"map: map.png, " WINDOW ", fields: [{x: 1, y: 1, width: 9, height: 1}]", TEXT,
         "*yaml:2:*column 4, row 1 is in the window*"},
        {"map: map.png, " WINDOW ", fields: []", "", "*yaml:2:*add 'fonts: rom'"},
        {"map: map.png, " WINDOW ", method: list", "",
         "*yaml:2:*choose from: deltas with compiled*"},
        {"map: map.png, " WINDOW ", motion: smoth", "", "*yaml:2:*'smooth'*"},
        {"map: {}", "", "*yaml:2:*names no picture"},
        {"map: map.png, " WINDOW,
         "sprites: {window: {width: 20, height: 20}, sheets: {a: {image: short.png}}}",
         "*yaml:3:*{x: 8, y: 0, width: 44, height: 48}"},
    };
    g_autoptr(Scratch) scratch = scratch_new();
    write_map(scratch, 44, 60, 2);
    write_noise(scratch, "short.png", (Size){44, 7}, 2, 0, 0);
    write_noise(scratch, "panel.png", (Size){64, 48}, 1, 0, 0);
    scratch_write_png(scratch, "grey.png", "1022\n0122", palette);
    scratch_write_png(scratch, "shore.png", "11\n11\n22\n22\n10\n00", palette);
    scratch_write_png(scratch, "spot.png", "1000\n0102", palette);
    scratch_write_png(
        scratch, "stray.png",
        "00000001\n00000000\n00000000\n00000000\n00000000\n00000000\n00000000\n00000000", palette);
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++)
        assert_refused(write_project(scratch, refusals[i][0], refusals[i][1]), refusals[i][2]);
}

typedef struct {
    const char *scroll, *label;
    int offset;
    const char *bytes, *message;
} Sabotage;

static void sabotage(Build *build, void *context)
{
    const Sabotage *it = context;
    memcpy(build->binary->bytes + program_symbol(build->program, it->label) + it->offset, it->bytes,
           strlen(it->bytes));
}

static void test_proof_catches(void)
{
    static const Sabotage faults[] = {
        {"packing: halves", "scroll_rows", 250, "\x55\x66", "*should be*"},
        {"method: pointer", "scroll_down_rows", 0, "\xdd\x23", "*uses IX*"},
        {"method: pointer", "scroll_up_rows", 0, "\x08", "*uses AF'*"},
        {"method: pointer", "scroll_up_rows", 0, "\xed\x47", "*changes I*"},
        {"method: pointer", "scroll_up_rows", 0, "\xfd\x23", "*uses IY*"},
        {"method: pointer", "scroll_up_rows", 0, "\x31\x01\x50", "*points SP at a table*"},
        /* It works on the file that is on show. */
        {"method: ring", "ring_copy", 1, "\x0c\x40", "*tears the picture*"},
        /* One line of the driver is 3 T long. */
        {SMOOTH, "zx81_own_picture__switch", 2, "\x7e", "*should be*"},
    };
    g_autoptr(Scratch) scratch = scratch_new();
    write_map(scratch, 44, 70, 2);
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autofree char *scroll = g_strdup_printf("map: map.png, " WINDOW ", %s", faults[i].scroll);
        g_autoptr(GError) error = NULL;
        BuildOptions options = {.tamper = sabotage, .tamper_context = (void *)&faults[i]};
        g_assert_null(build_project(write_project(scratch, scroll, ""), options, &error));
        g_assert_error(error, BLITSMITH_ERROR, FAULT_OURS);
        assert_matches(error->message, faults[i].message);
    }
}

static void test_colours(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write_png(scratch, "grey.png", "0122\n0022",
                      (Colour[]){0xfff8f8f8, OPAQUE, 0xffc0c0c0});
    scratch_write_png(scratch, "night.png", "0111\n0010", (Colour[]){0xff405090, 0xff101040});
    g_autoptr(Project) project = project_read(
        scratch_write(scratch, "p.yaml",
                      "a: grey.png\nb: night.png\nc: {image: night.png, colours: nearest}"),
        NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(Cells) grey = cells_read(project, node_find(project->root, "a"), 2, "it", NULL);
    g_assert_cmpmem(grey->codes, 2, "\x02\x08", 2);
    g_assert_null(cells_read(project, node_find(project->root, "b"), 2, "it", &error));
    assert_matches(error->message, "*night.png: pixel (0, 0): the zx81 cannot show #405090*");
    g_autoptr(Cells) night = cells_read(project, node_find(project->root, "c"), 2, "it", NULL);
    g_assert_cmpmem(night->codes, 2, "\x02\x07", 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name =
            g_strdup_printf("/scroll/design/%zu-%s-%s", i, cases[i].method, cases[i].packing);
        g_test_add_data_func(name, &cases[i], test_design);
    }
    g_test_add_func("/scroll/sprites-alone", test_sprites_alone);
    g_test_add_func("/scroll/budget-chooses", test_budget_chooses);
    g_test_add_func("/scroll/each-map-has-its-own-design", test_each_map_has_its_own_design);
    g_test_add_func("/scroll/smooth-jump-shows-only-the-maps",
                    test_smooth_jump_shows_only_the_maps);
    g_test_add_func("/scroll/rows-that-would-fit", test_rows_that_would_fit);
    g_test_add_func("/scroll/long-river-beside-a-game", test_long_river_beside_a_game);
    g_test_add_func("/scroll/every-character-is-matched", test_every_character_is_matched);
    g_test_add_func("/scroll/characters-between", test_characters_between);
    g_test_add_func("/scroll/full-resolution", test_full_resolution);
    g_test_add_func("/scroll/tiled-map", test_tiled_map);
    g_test_add_func("/scroll/bad-input", test_bad_input);
    g_test_add_func("/scroll/proof-catches", test_proof_catches);
    g_test_add_func("/scroll/colours", test_colours);
    return g_test_run();
}
