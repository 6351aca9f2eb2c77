/* From files to pens: sheets, transparency, palettes, errors that mark pixels, and conversion. */
#include <string.h>

#include "art/nearest.h"
#include "art/planes.h"
#include "engines/dungeon/c64/dungeon.h"
#include "machines/c64/c64.h"
#include "machines/c64/palette.h"
#include "machines/pc6001mk2/pc6001mk2.h"
#include "machines/zx81/zx81.h"
#include "prove/z80_rig.h"
#include "read/sheet.h"
#include "support/levels.h"
#include "support/picture_files.h"
#include "support/random_art.h"

#define CORPUS SOURCE_DIR "/../shared/corpus/art/"
#define ATLAS                                                                                      \
    "{\"frames\": [{\"frame\": {\"x\": %d, \"w\": 2, \"h\": 1}, \"rotated\": %s}], "               \
    "\"meta\": {\"image\": \"%s\"}}"
#define P6 (pc6001mk2_machine.palette)

/* Rows of pens as picture_from_rows takes them, with a bar between the arts. */
static char *describe(const GPtrArray *arts)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < arts->len; i++) {
        const Art *art = arts->pdata[i];
        for (int j = 0; j < art->size.width * art->size.height; j++) {
            g_string_append(text, j == 0 ? (i ? "|" : "") : j % art->size.width ? "" : "\n");
            g_string_append_c(text,
                              art->pens[j] == TRANSPARENT ? '.' : "0123456789abcdef"[art->pens[j]]);
        }
    }
    return g_string_free(text, FALSE);
}

/* The frames of the sheet `a` in a project, or else the error. */
static char *convert_sheet(Scratch *scratch, const Machine *machine, const char *yaml)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Project) project = project_read(scratch_write(scratch, "p.yaml", "%s", yaml), &error);
    g_autoptr(Sheet) sheet =
        project ? sheet_read(project, node_find(project->root, "a"), (Size){0, 0}, 64, &error)
                : NULL;
    g_autoptr(GPtrArray) frames =
        sheet ? sheet_frames(sheet, NULL, sheet->frame_count, &error) : NULL;
    g_autoptr(GPtrArray) arts =
        error ? NULL : art_convert(pictures_of(frames), palette_of(machine), &error);
    return arts ? describe(arts) : g_strdup(error->message);
}

static void assert_sheet(Scratch *scratch, const Machine *machine, const char *yaml,
                         const char *pattern)
{
    g_autofree char *outcome = convert_sheet(scratch, machine, yaml);
    assert_matches(outcome, pattern);
}

static void test_sheets(void)
{
    static const char *const cases[][2] = {
        {"a: {image: grid.png, frame: 2x1, margin: 1, spacing: 1}", "12|..|34|56"},
        {"a: {image: grid.png, frame: 2x1, margin: 1, spacing: 1, cut: [0, 0, 6, 4]}",
         "12|..|34|56"},
        {"a: {image: grid.png, frame: 2 X 1, spacing: 1, cut: {x: 1, y: 1}}", "12|..|34|56"},
        {"a: {image: grid.png, cut: '4 3 2 1'}", "56"},
        {"a: {image: grid.png, cut: [4, 3, 9, 1]}", "*p.yaml:1:*'width' must be*from 1 to 3*"},
        {"a: {image: grid.png, cut: [4, 3]}", "*takes four numbers*"},
        {"a: {image: grid.png, frame: 2x1}",
         "*frames of 2x1 do not divide*'margin' and 'spacing'*"},
        {"a: {image: grid.png, frame: 7x1}", "*grid.png: pixel (0, 0): *cannot show*"},
        {"a: sub dir\\широкий.png", "1122bb88"},
        {"a: {image: sub dir/широкий.png, pixel: 2x1, frame: 4x1}", "12|b8"},
        {"a: {image: sub dir/широкий.png, pixel: 4x1}",
         "*pixel (2, 0): each 4x1 pixels*(3, 0), (6, 0), (7, 0)"},
        {"a: {image: sub dir/широкий.png, pixel: 3x1}", "*8x1 is not a whole number of pixels*"},
        {"a: {image: keyed.png, transparent: '#FF00FF'}", "08.c"},
        {"a: {image: keyed.png, transparent: Magenta}", "08.c"},
        {"a: {image: keyed.png, transparent: 8}", "0.bc"},
        {"a: {image: keyed.png, transparent: 000000}", "..bc"},
        {"transparent: 0\na: keyed.png", ".8bc"},
        {"transparent: red\na: keyed.png", "08bc"},
        {"transparent: 0\na: {image: keyed.png, transparent: none}", "08bc"},
        {"a: {image: keyed.png, transparent: red}", "*no pixel of *keyed.png is red; its first*"},
        {"a: {image: keyed.png, transparent: pink}", "*must be a colour such as*"},
        {"a:\n  image: keyed.png\n  transparent: #ff00ff", "*in quotes if it starts with #"},
        {"a: {image: grid.png, transparent: 1}", "*grid.png is not indexed*"},
        {"a: {image: keyed.png, colours: close}", "*'colours' cannot be 'close'*"},
        {"a: trimmed.json", "...\n.12|34.\n..."},
        {"a: self.json", "*self.json: not a readable PNG*"},
        {"a: many.json", "*many.json: the file is over the limit*"},
        {"a: sorted.json", "12|34"},
        {"a: turned.json", "*turned.json:1:*rotated*"},
        {"a: outside.json", "*outside.json:1:*'x' must be*"},
    };
    g_autoptr(Scratch) scratch = scratch_new();
    Colour guided[16];
    memcpy(guided, P6, sizeof guided);
    guided[15] = 0xff805030;
    scratch_write_png(scratch, "grid.png", "fffffff\nf12f..f\nfffffff\nf34f56f\nfffffff", guided);
    scratch_write(scratch, "sub dir/keep", "-");
    scratch_write_indexed(scratch, "sub dir/широкий.png", "1122bb88", P6, 16);
    scratch_write_indexed(scratch, "keyed.png", "08bc", guided, 16);
    const char *size = "\"sourceSize\": {\"w\": 3, \"h\": 2}";
    scratch_write(scratch, "trimmed.json",
                  "{\"frames\": {\"z\": {\"frame\": {\"x\": 1, \"y\": 1, \"w\": 2, \"h\": 1}, %s, "
                  "\"spriteSourceSize\": {\"x\": 1, \"y\": 1, \"w\": 2, \"h\": 1}}, "
                  "\"a\": {\"frame\": {\"x\": 1, \"y\": 3, \"w\": 2, \"h\": 1}, %s}}, "
                  "\"meta\": {\"image\": \"C:\\\\Art\\\\grid.png\"}}",
                  size, size);
    scratch_write(scratch, "self.json", ATLAS, 0, "false", "self.json");
    g_autofree char *brackets = g_strnfill(300000, '[');
    scratch_write(scratch, "many.json", "%s", brackets);
    scratch_write(
        scratch, "sorted.json",
        "{\"frames\": {\"b 10.ase\": {\"frame\": {\"x\": 1, \"y\": 3, \"w\": 2, \"h\": 1}}, "
        "\"b 9.ase\": {\"frame\": {\"x\": 1, \"y\": 1, \"w\": 2, \"h\": 1}}}, \"meta\": "
        "{\"image\": \"grid.png\"}}");
    scratch_write(scratch, "turned.json", ATLAS, 0, "true", "grid.png");
    scratch_write(scratch, "outside.json", ATLAS, 6, "false", "grid.png");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_sheet(scratch, &pc6001mk2_machine, cases[i][0], cases[i][1]);
}

static void assert_colours(const Machine *machine, const char *rows, const Colour *colours,
                           const char *pattern)
{
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write_png(scratch, "a.png", rows, colours);
    assert_sheet(scratch, machine, "a: a.png", pattern);
}

static void test_palettes(void)
{
    const char *all = "0123456789abcdef";
    Colour colours[C64_PENS];
    int count = 1;
    for (const Colour *const *palette = c64_other_palettes; *palette; palette++, count++) {
        for (int pen = 0; pen < C64_PENS; pen++)
            colours[pen] = OPAQUE | ((*palette)[pen] ^ 0x010201);
        assert_colours(&c64_machine, all, colours, all);
    }
    g_assert_cmpint(count, >=, 7);

    /* One grey, which is the light one beside Pepto's red and the middle one beside VICE's. */
    assert_colours(&c64_machine, "01", (Colour[]){0xff8f8f8f, 0xff68372b}, "f2");
    assert_colours(&c64_machine, "01", (Colour[]){0xff8f8f8f, 0xff814738}, "c2");

    /* A palette that we do not know still maps if it is in the pens' order. */
    g_autoptr(Scratch) scratch = scratch_new();
    for (int pen = 0; pen < C64_PENS; pen++)
        colours[pen] = P6[pen] ^ 0x303030;
    scratch_write_indexed(scratch, "a.png", all, colours, C64_PENS);
    assert_sheet(scratch, &pc6001mk2_machine, "a: a.png", all);
    assert_colours(&pc6001mk2_machine, all, colours, "*cannot show #303030*");

    const Machine *p6 = &pc6001mk2_machine;
    assert_colours(p6, "0123", (Colour[]){0xff141414, 0xffac00ff, 0xf0fa0505, 0x10ffffff}, "01a.");
    assert_colours(p6, "10", (Colour[]){OPAQUE, 0xff181818},
                   "*(0, 0): *this #181818 and the picture's #000000 alike*");
    assert_colours(p6, "01", (Colour[]){OPAQUE, 0x80ffffff}, "*(1, 0): it is partly transparent*");
    assert_colours(&zx81_machine, "01", (Colour[]){OPAQUE, 0xffff0000},
                   "*zx81 cannot show #ff0000*");
}

static const char *write_sprites(Scratch *scratch, const char *sheet)
{
    return scratch_write(scratch, PROJECT_FILE,
                         "machine: pc6001mk2\nbudget: 6k\nsprites:\n  count: 1\n  step: 4x16\n"
                         "  window: {width: 16, height: 16}\n  sheets: {герой: %s}\n",
                         sheet);
}

static void test_marks(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write_png(scratch, "a.png", "00001111\n00100111", (Colour[]){OPAQUE, 0xff804020});
    scratch_write(scratch, "out/game.rom", "earlier");
    assert_refused(write_sprites(scratch, "{image: a.png, frame: 4x2}"),
                   "*a.png: pixel (2, 1): the pc6001mk2 cannot show #804020; *'colours: nearest'\n"
                   "also at fault: (4, 0), (5, 0), (6, 0), (7, 0) and 3 more\n"
                   "see the marks in *out/game.marked.png");
    g_autoptr(Picture) marked = must_read_picture(scratch_path(scratch, "out/game.marked.png"));
    int zoom = marked->width / 8;
    for (int i = 0; i < 16; i++)
        g_assert_cmpint(picture_at(marked, i % 8 * zoom, i / 8 * zoom) == 0xffff0000, ==,
                        "0000111100100111"[i] - '0');
    g_autoptr(GBytes) earlier = scratch_read(scratch, "out/game.rom");
    g_assert_cmpstr(g_bytes_get_data(earlier, NULL), ==, "earlier");

    /* However a tile is turned, its pixels are named as they lie in the file. */
    g_autoptr(Picture) file = picture_new("sheet", 8, 8);
    file->pixels[3 * 8 + 5] = 0xff804020;
    for (int flips = 0; flips < 8; flips++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Picture) tile =
            picture_cut_flipped(file, (Rect){4, 1, 4, 3}, (Flips){flips & 1, flips & 2, flips & 4});
        g_assert_null(art_from_picture(tile, palette_of(&zx81_machine), &error));
        g_assert_true(g_str_has_prefix(error->message, "sheet: pixel (5, 3)"));
    }
}

static int constant(const Build *build, const char *name)
{
    for (guint i = 0; i < build->api->constants->len; i++)
        if (g_str_equal(g_array_index(build->api->constants, Constant, i).name, name))
            return g_array_index(build->api->constants, Constant, i).value;
    g_error("there is no %s", name);
}

static void test_tags_and_durations(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    AsepriteFile file = aseprite_begin((Size){4, 1}, (Colour[]){OPAQUE, P6[1], 0xff804020}, 3, 100);
    aseprite_layer(&file, ASEPRITE_VISIBLE, 0, 0, 0);
    aseprite_tag(&file, "Walk left", 0, 2, PLAY_PINGPONG);
    aseprite_tag(&file, "walk-left", 1, 1, PLAY_FORWARD);
    aseprite_cel(&file, 0, (Point){0, 0}, 0, "1");
    for (int i = 0; i < 3; i++)
        aseprite_next_frame(&file, (int[]){250, 1, 100}[i]);
    aseprite_cel(&file, 0, (Point){2, 0}, 0, "2");
    scratch_write_aseprite(scratch, "a.ase", &file);

    g_autoptr(GError) error = NULL;
    g_autoptr(Build) build =
        build_project(write_sprites(scratch, "a.ase"), (BuildOptions){.haste = TEST_HASTE}, &error);
    g_assert_no_error(error);
    g_assert_cmpint(constant(build, "BS_FRAMES_GEROJ_WALK_LEFT"), ==, 4);
    g_assert_cmpint(constant(build, "BS_IMAGE_GEROJ_WALK_LEFT_2"), ==, 4);
    g_autoptr(Z80Rig) rig = z80_rig_new(build, NULL);
    for (int image = 0, cycles = 0; image < 5; image++) {
        Z80Arguments arguments = {.a = image};
        g_assert_true(z80_rig_call(rig, program_symbol(build->program, "bs_duration"), &arguments,
                                   &cycles, NULL));
        g_assert_cmpint(arguments.a, ==, ((int[]){6, 15, 1, 15, 15})[image]);
    }
    assert_refused(write_sprites(scratch, "{image: a.ase, walks: {a: walk-left, b: [3]}}"),
                   "*a.ase: frame 4, pixel (2, 0): *");
    assert_refused(write_sprites(scratch, "{image: a.ase, walks: {a: run}}"),
                   "*tags, such as 'Walk left'");
}

static void test_nearest(void)
{
    /* Two browns that touch stay apart, though one pen is the nearest to both. */
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write_png(scratch, "a.png", "0101\n1010\n2345",
                      (Colour[]){0xffb03018, 0xffd06030, P6[5], OPAQUE, 0x70ffffff, 0x90ffffff});
    g_autofree char *browns =
        convert_sheet(scratch, &pc6001mk2_machine, "colours: nearest\na: a.png");
    assert_matches(browns, "a?a?\n?a?a\n50.f");
    g_assert_cmpint(browns[1], !=, 'a');
    assert_sheet(scratch, &pc6001mk2_machine, "colours: nearest\na: {image: a.png, colours: exact}",
                 "*cannot show*");

    g_autoptr(Picture) picture = picture_from_rows("0c47\n0c41", P6);
    picture->convertible = true;
    int plane = 0;
    g_autoptr(GPtrArray) arts = planes_convert_single(
        (Pictures){(const Picture *[]){picture}, 1}, TRANSPARENT, &pc6001mk2_machine, &plane, NULL);
    g_autofree char *pens = describe(arts);
    g_assert_cmpint(plane, ==, 1);
    assert_matches(pens, "0c4?\n0c4?");
    g_assert_cmphex(art_pens(arts->pdata[0]) & ~0x1111U, ==, 0);
}

/* Noise has too many colours for any thing or cell, and the proof checks what it becomes. */
static void test_adventure_from_noise(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path = scratch_write_dungeon(
        scratch,
        (TestLevel){.rows = "0.0\n0.0\n0@0",
                    .has_things = true,
                    .objects =
                        objects_xml(scratch, (Size){16, 16}, "item 1,1 gid=101;item=key\nend 1,0")},
        "  frame: frame.png\ncolours: nearest");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    write_random_art(scratch, "things.png", (Size){48, 21}, ANY_PEN ".", random);
    g_autoptr(Picture) frame = picture_new("frame.png", 320, 144);
    for (int x = 0; x < 8; x++)
        frame->pixels[x] = c64_palette[2 + x / 2];
    scratch_write_picture(scratch, "frame.png", frame);
    g_autoptr(GError) error = NULL;
    g_autoptr(Build) build = build_project(path, (BuildOptions){.haste = TEST_HASTE}, &error);
    g_assert_no_error(error);
    const Game *game = ((const Dungeon *)build->engines[0].state)->game;
    const Art *thing = things_art(game, game->adventure->scripts[0].pictures->pdata[0]);
    g_assert_cmpint(__builtin_popcount(art_pens(thing)), ==, 3);
    g_assert_cmphex(game->frame->bitmap[0] >> 6, !=, game->frame->bitmap[0] & 3);
}

/* A level of one tile, which stands in for part of another file. */
static Level *read_wall(Scratch *scratch, Project *project, const char *path, const char *cut,
                        GError **error)
{
    g_autofree char *tile =
        g_strdup_printf("<tile id='0'><properties><property name='texture' value='%s'/>"
                        "<property name='cut' value='%s'/></properties></tile>",
                        path, cut);
    scratch_write_level(scratch, (TestLevel){.rows = "0\n@", .tiles = 1, .tileset = tile});
    return level_read(project, node_find(project->root, "level"), error);
}

static void test_texture_from_koala(void)
{
    static uint8_t koala[10003];
    memset(koala + 2, 0x1b, 8000);
    memset(koala + 8002, 0x27, 1000);
    memset(koala + 9002, PEN_DARK_GREY, 1000);
    koala[8002 + 39] = 0x34;
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write_bytes(scratch, "a.koa", koala, sizeof koala);
    g_autoptr(Project) project =
        project_read(scratch_write(scratch, "p.yaml", "level: level.tmx"), NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(Level) level = read_wall(scratch, project, "a.koa", "2, 8, 128, 32", &error);
    g_assert_no_error(error);
    const Texture *texture = &level->textures[0];
    g_assert_true(texture->size.width == 64 && texture->pens[0] == 2 && texture->pens[1] == 7);
    g_assert_cmpmem(texture->texels, 4,
                    ((uint8_t[]){TEXEL_FIRST, TEXEL_SECOND, TEXEL_SHARED, TEXEL_BLACK}), 4);
    g_assert_null(read_wall(scratch, project, "a.koa", "256 0 64 32", &error));
    assert_matches(error->message, "*a.koa: pixel (314, 0): tile 0 of 'walls' has 4 colours*");
}

static void test_corpus_walls(void)
{
    g_autoptr(GDir) listing = g_dir_open(CORPUS "dcss-walls", 0, NULL);
    if (!listing) {
        g_test_skip("the corpus is not here");
        return;
    }
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Project) project =
        project_read(scratch_write(scratch, "p.yaml", "level: level.tmx"), NULL);
    g_autoptr(Project) lenient =
        project_read(scratch_write(scratch, "q.yaml", "level: level.tmx\ncolours: nearest"), NULL);
    int count = 0;
    for (const char *name; (name = g_dir_read_name(listing));) {
        if (!g_str_has_suffix(name, ".png"))
            continue;
        g_autofree char *path = g_build_filename(CORPUS "dcss-walls", name, NULL);
        g_autoptr(GError) error = NULL;
        g_assert_null(read_wall(scratch, project, path, "0 0 32 32", NULL));
        g_autoptr(Level) level = read_wall(scratch, lenient, path, "0 0 32 32", &error);
        g_assert_no_error(error);
        int uses[4] = {0};
        for (int i = 0; i < 32 * 32; i++)
            g_assert_cmpint(++uses[level->textures[0].texels[i]], <, 32 * 32 * 9 / 10);
        count++;
    }
    g_assert_cmpint(count, ==, 82);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/art/sheets", test_sheets);
    g_test_add_func("/art/palettes", test_palettes);
    g_test_add_func("/art/marks", test_marks);
    g_test_add_func("/art/tags-and-durations", test_tags_and_durations);
    g_test_add_func("/art/nearest", test_nearest);
    g_test_add_func("/art/adventure-from-noise", test_adventure_from_noise);
    g_test_add_func("/art/texture-from-koala", test_texture_from_koala);
    g_test_add_func("/art/corpus-walls", test_corpus_walls);
    return g_test_run();
}
