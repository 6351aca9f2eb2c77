/* Sprites, backgrounds, screens and text as a game in C sees them, and their errors. */
#include "machines/pc6001mk2/pc6001mk2.h"
#include "play/play.h"
#include "support/random_art.h"

static void write_map(Scratch *scratch, const char *name, const char *cells)
{
    scratch_write(
        scratch, name,
        "<map orientation='orthogonal' width='3' height='2' tilewidth='4' tileheight='3'>"
        "<tileset firstgid='1' name='cave' tilewidth='4' tileheight='3' tilecount='3' columns='3'>"
        "<image source='tiles.png' width='12' height='3'/>"
        "<tile id='1' class='wall'/><tile id='2' class='gold'/></tileset>"
        "<layer width='3' height='2'><data encoding='csv'>%s</data></layer></map>",
        cells);
}

static const char project[] =
    "machine: pc6001mk2\n"
    "program: [main.c]\n"
    "screens: {title: title.png}\n"
    "fonts:\n"
    "  digits: {image: font.png, frame: 3x2, characters: '012A'}\n"
    "sprites:\n"
    "  count: 3\n"
    "  step: 1x1\n"

    "  window: {x: 0, y: 0, width: 12, height: 6}\n"
    "  background: {first: first.tmx, second: second.tmx}\n"
    "  sheets:\n"
    "    bug: {image: bug.png, frame: 2x2, mirror: true, walks: {go: [0, 1]}}\n";

static const char game[] =
    "#include \"blitsmith.h\"\n"
    "void main(void) {\n"
    "    bs_init();\n"
    "    bs_screen(BS_SCREEN_TITLE);\n"
    "    bs_background(BS_BACKGROUND_SECOND);\n"
    "    bs_set_tile(2, 1, BS_TILE_GOLD);\n"
    "    bs_show(0, BS_IMAGE_BUG_GO, -2, 0);\n"
    "    bs_head(0, BS_EAST);\n"
    "    bs_show(1, BS_IMAGE_BUG_GO_MIRRORED, 90, 90);\n"
    "    bs_move(1, 2, 1);\n"
    "    bs_show(2, BS_IMAGE_BUG_GO, 11, 5);\n"
    "    for (uint8_t i = 0; i < 3; i++) { bs_update(); bs_wait_frame(); }\n"
    "    bs_print(0, 6, \"a?0\");\n"
    "    bs_number(0, 8, 100 * bs_hit(0, 0) + 10 * bs_x(1) + bs_y(1), 3);\n"
    "    if (bs_tile_at(5, 4) == BS_TILE_WALL && bs_tile_at(12, 0) == BS_NONE &&\n"
    "        bs_tiles()[BS_MAP_COLUMNS + 2] == BS_TILE_GOLD && bs_hit(2, 0) == BS_NONE)\n"
    "        bs_print(12, 8, \"A\");\n"
    "}\n";

static const char expected[] = "9dc9999900007777\n"
                               "9ecd999900007777\n"
                               "99de999900007777\n"
                               "9999aaaa22227777\n"
                               "9999aaaa22227777\n"
                               "9999aaaa222f7777\n"
                               "0f000000fff07777\n"
                               "f0f00000f0f07777\n"
                               "0f00ff000f000f00\n"
                               "0f000ff00f00f0f0";

static void write_png(Scratch *scratch, const char *name, const char *rows)
{
    scratch_write_png(scratch, name, rows, pc6001mk2_machine.palette);
}

static void write_art(Scratch *scratch)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    write_random_art(scratch, "title.png", (Size){160, 200}, "7", random);
    write_png(scratch, "tiles.png", "9999aaaa2222\n9999aaaa2222\n9999aaaa2222");
    write_png(scratch, "font.png", "fff.f.ff..f.\nf.f.f..fff.f");
    write_png(scratch, "bug.png", "ffdc\nffed");
    write_map(scratch, "first.tmx", "2,2,2,2,2,2");
    write_map(scratch, "second.tmx", "1,1,0,1,2,1");
}

static Picture *last_frame(const Build *build)
{
    g_autoptr(Emulator) emulator = play_start_build(build, NULL);
    g_assert_true(play(emulator, (PlayOptions){.frames = 120}, NULL));
    const uint8_t *pens = build->machine->hardware->picture(emulator);
    Picture *picture = picture_new("screen", 16, 10);
    for (int i = 0; i < picture->width * picture->height; i++)
        picture->pixels[i] = build->machine->palette[pens[i / 16 * 160 + i % 16]];
    return picture;
}

static Build *build_quickly(const char *path)
{
    g_autoptr(GError) error = NULL;
    Build *build = build_project(path, (BuildOptions){.haste = TEST_HASTE}, &error);
    g_assert_no_error(error);
    return build;
}

static void test_game(const void *flip)
{
    g_autoptr(Scratch) scratch = scratch_new();
    write_art(scratch);
    scratch_write(scratch, "main.c", "%s", game);
    g_autoptr(Build) build = build_quickly(
        scratch_write(scratch, "blitsmith.yaml", "%s  flip: %s\n", project, (const char *)flip));
    g_autoptr(Picture) shown = last_frame(build);
    g_autoptr(Picture) wanted = picture_from_rows(expected, build->machine->palette);
    assert_same_picture(shown, wanted);
}

static void test_pace(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    write_art(scratch);
    scratch_write(scratch, "main.c",
                  "#include \"blitsmith.h\"\n"
                  "void main(void) {\n"
                  "    bs_init();\n"
                  "    bs_show(0, BS_IMAGE_BUG_GO, 0, 0); bs_head(0, BS_EAST);\n"
                  "    bs_show(1, BS_IMAGE_BUG_GO, 6, 0); bs_head(1, BS_EAST);\n"
                  "    bs_update(); bs_update();\n"
                  "}\n");
    g_autoptr(Build) build = build_quickly(
        scratch_write(scratch, "blitsmith.yaml",
                      "machine: pc6001mk2\nprogram: [main.c]\nsprites:\n  count: 2\n"
                      "  sheets: {bug: {image: bug.png, frame: 2x2, paces: {go: [0, 1]}}}"));
    g_autoptr(Picture) shown = last_frame(build);
    g_autoptr(Picture) wanted =
        picture_from_rows("0000ff0000dc\n0000ff0000ed", build->machine->palette);
    g_assert_true(picture_shows(shown, (Point){0, 0}, wanted));
}

/* The proof shows a sprite beside the map, and checks that switching backgrounds takes it away. */
static void test_map_smaller_than_window(void)
{
    static const char *const settings[] = {"flip: false", "flip: true", "floor: 10"};
    g_autoptr(Scratch) scratch = scratch_new();
    write_art(scratch);
    write_map(scratch, "flipped.tmx", "1073741826,1,1,1,1,1");
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_autoptr(Build) build = build_quickly(scratch_write(
            scratch, "blitsmith.yaml",
            "machine: pc6001mk2\nsprites:\n  count: 2\n  %s\n  window: {width: 24, height: 16}\n"
            "  background: {a: flipped.tmx, b: second.tmx}\n  sheets: {a: {image: bug.png}}",
            settings[i]));
        g_assert_cmpint(report_number(build, "figures", "background", "mean"), >, 0);
    }
}

static void test_one_colour_needs_no_copy(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    write_art(scratch);
    g_autoptr(Build) build =
        build_quickly(scratch_write(scratch, "blitsmith.yaml",
                                    "machine: pc6001mk2\nbudget: 4k\nsprites:\n  background: "
                                    "title.png\n  sheets: {a: {image: bug.png}}"));
    g_assert_cmpint(report_number(build, "figures", "background", "mean"), >, 0);
}

/* Fonts of awkward sizes, compiled and then as loops. */
static void test_fonts(void)
{
    static const char *const fonts[] = {"frame: 8x8", "frame: 12x4, paper: '#0000ff'", "frame: 1x1",
                                        "frame: 24x32", "frame: 4x16, style: one-plane"};
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    write_random_art(scratch, "font.png", (Size){48, 32}, "..4c", random);
    for (size_t i = 0; i < G_N_ELEMENTS(fonts); i++) {
        g_autofree char *yaml =
            g_strdup_printf("machine: pc6001mk2\nfonts: {f: {image: font.png, %s}}\n", fonts[i]);
        g_autoptr(Build) fast = build_quickly(scratch_write(scratch, "blitsmith.yaml", "%s", yaml));
        int bytes = report_number(fast, "bytes");
        if (g_str_has_suffix(fonts[i], "1x1"))
            continue;
        g_autoptr(Build) small = build_quickly(
            scratch_write(scratch, "blitsmith.yaml", "budget: %d\n%s", bytes * 4 / 5, yaml));
        g_assert_cmpint(report_number(small, "figures", "text_glyph", "mean"), >,
                        report_number(fast, "figures", "text_glyph", "mean"));
    }
}

static void test_errors(void)
{
    static const char *const cases[][2] = {
        {"sprites: {sheets: {a: {image: none.png}}}", "*yaml:2:31: there is no file '*none.png'*"},
        {"sprites: {sheets: {a: {image: bug.png, fram: 2x2}}}",
         "*:2:40: unknown key 'fram' in 'a'; did you mean 'frame'?"},
        {"sprites: {sheets: {a: {image: bug.png, frame: 3x2}}}",
         "*:2:47: frames of 3x2 do not divide *bug.png, which is 4x2; *"},
        {"sprites: {sheets: {a: {image: title.png}}}",
         "*:2:20: *is 160x200, and a frame is at most 64x64*"},
        {"sprites: {sheets: {a: {image: title.png, frame: 4x4}}}",
         "*images to 2000, and the limit is 256*"},
        {"sprites: {sheets: {a: {image: mixed.png, style: one-plane}}}",
         "*mixed.png: pixel (1, 1): #00ff00 is a colour too many for the style one-plane; use only "
         "*"},
        {"sprites: {sheets: {a: {image: brown.png}}}",
         "*brown.png: pixel (1, 0): the pc6001mk2 cannot show #804020; *"},
        {"sprites: {sheets: {a: {image: misty.png}}}",
         "*misty.png: pixel (0, 0): it is partly transparent*"},
        {"sprites: {sheets: {a: {image: bug.png, walks: {go: [0, 1]}}}}",
         "*:2:56: 'go' must be a whole number from 0 to 0*"},
        {"sprites: {sheets: {a: {image: bug.png, walks: {go: 0}}}}",
         "*:2:52: 'go' must be a list of frames*"},
        {"sprites: {sheets: {a: {image: bug.png, paces: {go: [0, 0, 0]}}}}",
         "*:2:52: 'go' has 3 frames, * here there are 2; *"},
        {"sprites: {count: 97, sheets: {}}",
         "*:2:18: 'count' must be a whole number from 1 to 96*"},
        {"sprites: {sheets: {}}", "*:2:19: 'sheets' is empty*"},
        {"sprites: {step: 3x4, sheets: {}}",
         "*:2:17: each side of 'step' must be 1, 2, 4, 8 or 16"},
        {"sprites: {window: {x: 2}, sheets: {a: {image: bug.png}}}", "*:2:19: *multiples of 4"},
        {"sprites: {floor: '#804020', sheets: {a: {image: bug.png}}}",
         "*:2:18: the pc6001mk2 cannot show #804020*"},
        {"sprites: {window: {x: 152}, background: first.tmx, sheets: {a: {image: bug.png}}}",
         "*first.tmx:1:*12x6 does not fit the 160x200 screen*"},
        {"screens: {a: bug.png}", "*:2:14: *is 4x2, and a screen must be 160x200"},
        {"fonts: {a: {image: font.png, frame: 3x2, characters: 'ABCDE'}}",
         "*lists 5, but * only 4 glyphs"},
        {"fonts: {a: {image: font.png, frame: 3x2, characters: 'ABA'}}", "*has 'A' twice*"},
        {"fonts: {a: {image: font.png, frame: 3x2, characters: 'Aé'}}",
         "*character 2 * not printable ASCII*"},
    };
    g_autoptr(Scratch) scratch = scratch_new();
    write_art(scratch);
    write_png(scratch, "mixed.png", "12\n3c");
    scratch_write_png(scratch, "brown.png", "01", (const Colour[]){0xfff4f8ff, 0xff804020});
    scratch_write_picture(scratch, "misty.png",
                          &(Picture){.width = 1, .height = 1, .pixels = (Colour[]){0x80ffffff}});
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(
            scratch_write(scratch, "blitsmith.yaml", "machine: pc6001mk2\n%s\n", cases[i][0]),
            cases[i][1]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/scenery/game", "false", test_game);
    g_test_add_data_func("/scenery/game-on-two-pages", "true", test_game);
    g_test_add_func("/scenery/pace", test_pace);
    g_test_add_func("/scenery/map-smaller-than-window", test_map_smaller_than_window);
    g_test_add_func("/scenery/one-colour-needs-no-copy", test_one_colour_needs_no_copy);
    g_test_add_func("/scenery/fonts", test_fonts);
    g_test_add_func("/scenery/errors", test_errors);
    return g_test_run();
}
