/* Adventures, played on the built-in C64. Each build has also replayed its solver's route there. */
#include <string.h>

#include "engines/dungeon/c64/adventure/game.h"
#include "engines/dungeon/c64/adventure/inventory.h"
#include "machines/c64/palette.h"
#include "support/bare.h"
#include "support/levels.h"

#define HALL "00000\n0...0\n0.@.0\n00000"

static const char *write_game(Scratch *scratch, const char *rows, const char *objects,
                              const char *more)
{
    TestLevel level = {
        .rows = rows, .has_things = true, .objects = objects_xml(scratch, (Size){16, 16}, objects)};
    return scratch_write_dungeon(scratch, level, more);
}

static Build *build_game(const char *rows, const char *objects, const char *more)
{
    g_autoptr(Scratch) scratch = scratch_new();
    return must_build(write_game(scratch, rows, objects, more));
}

static bool shows_glyph(const C64 *c64, int column, int row, const Glyph *glyph)
{
    for (int i = 0; i < 64; i++)
        if (!c64->vic.pens[(8 * row + i / 8) * VIC_WIDTH + 8 * column + i % 8] !=
            !(glyph && glyph->rows[i / 8] >> (7 - i % 8) & 1))
            return false;
    return true;
}

/* Reads the pixels of the panel, whose line 0 is the status line. */
static void assert_line(const C64 *c64, int line, const char *text)
{
    g_autoptr(Typeface) font = typeface_builtin();
    for (int column = 1; column <= PANEL_WIDTH; column++) {
        if (!shows_glyph(c64, column, PANEL_ROW + line,
                         typeface_glyph_of(font, g_utf8_get_char(text))))
            g_error("column %d of line %d does not show '%s'", column, line, text);
        text = *text ? g_utf8_next_char(text) : text;
    }
}

static void test_text_is_wrapped_and_paged(void)
{
    g_autoptr(Build) build = build_game(
        HALL,
        "text 2,1 text=Съешь же ещё этих мягких французских булок, да выпей чаю.|A well-lit line "
        "that is very "
        "nearly-too-long|0123456789012345678901234567890123456789||Cafe\u0301\u00a0«ok»",
        "");
    g_autoptr(C64) c64 = must_boot(build, ".prg");
    type_keys(c64, build, "W");
    assert_line(c64, 0, "                                 North");
    assert_line(c64, 1, "Съешь же ещё этих мягких французских");
    assert_line(c64, 2, "булок, да выпей чаю.");
    assert_line(c64, 3, "A well-lit line that is very nearly-");
    assert_line(c64, 4, "too-long");
    assert_line(c64, 5, "01234567890123456789012345678901234567");
    type_keys(c64, build, "D "); /* only fire turns a page */
    assert_line(c64, 1, "89");
    assert_line(c64, 2, "");
    type_keys(c64, build, " ");
    assert_line(c64, 1, "Café «ok»");
    type_keys(c64, build, "D");
    assert_line(c64, 0, "                                  East");
    assert_line(c64, 1, "");
}

static void test_own_font(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Picture) font = picture_new("font.png", 16, 16);
    for (int i = 0; i < 16 * 16; i++)
        font->pixels[i] = i / 16 % 8 == i / 128 * 2 + i % 16 / 8 ? OPAQUE : 0xffffffff;
    scratch_write_picture(scratch, "font.png", font);
    const char *setting = "  font: {image: font.png, characters: 'αβγδ'}";
    g_autoptr(Build) build = must_build(write_game(scratch, HALL, "text 2,1 text=δ β", setting));
    g_autoptr(C64) c64 = must_boot(build, ".prg");
    type_keys(c64, build, "W");
    g_assert_true(shows_glyph(c64, 1, PANEL_ROW + 1, &(Glyph){{[3] = 0xff}}));
    g_assert_true(shows_glyph(c64, 3, PANEL_ROW + 1, &(Glyph){{[1] = 0xff}}));
    const Dungeon *dungeon = build->engines[0].state;
    const GArray *glyphs = dungeon->game->adventure->typesetter->glyphs;
    for (guint i = 0; i < glyphs->len; i++)
        g_assert_cmphex(g_array_index(glyphs, Glyph, i).rows[0], !=, 0xff);

    assert_refused(
        write_game(scratch, HALL, "text 2,1 name=sign;text=δω", setting),
        "*level.tmx:6:*in text 'sign' (object 1), *font.png has no glyph for 'ω' (U+03C9)*");
    font->pixels[2 * 16 + 3] = 0xff808080;
    scratch_write_picture(scratch, "font.png", font);
    assert_refused(write_game(scratch, HALL, "text 2,1 text=δ", setting),
                   "*font.png: pixel (3, 2): a font has one colour*");
}

static void test_doors_and_keys(void)
{
    g_autoptr(Build) build = build_game("00000\n0...0\n01010\n0@..0\n00000",
                                        "door 1,2 key=Brass key\n"
                                        "text 1,2 text=Locked.\n"
                                        "door 3,2 one-way=true;facing=south\n"
                                        "give 2,3 item=brass KEY;single-use=true\n"
                                        "take 1,1 item=Brass key;on=use\n"
                                        "end 2,0",
                                        "");
    g_autoptr(C64) c64 = must_boot(build, ".prg");
    type_keys(c64, build, "I");
    assert_line(c64, 1, "You carry nothing.");
    type_keys(c64, build, " ");
    assert_line(c64, 1, "Locked.");
    type_keys(c64, build, "EE I");
    assert_player(c64, build, 3, 3, NORTH);
    assert_line(c64, 1, "Brass key");
    type_keys(c64, build, "QQ EA AEW"); /* through, gives the key up, and goes to the front */
    type_keys(c64, build, "E ");
    assert_player(c64, build, 1, 3, SOUTH);
    type_keys(c64, build, "DD EEDD ");
    assert_player(c64, build, 3, 3, SOUTH);
    type_keys(c64, build, "DD ");
    assert_player(c64, build, 3, 1, NORTH);
}

static void test_changing_other_triggers(void)
{
    g_autoptr(Build) build =
        build_game(HALL,
                   "teleport 2,1 name=pad;to=1,2;text=Zip\n"
                   "set-parameters 1,0 target=pad;new-to=3,1;new-facing=west;new-text=Zap;next=3\n"
                   "set-single-use 9,9 target=pad;value=true\n"
                   "set-available 3,0 target=pad;value=true;when-facing=north",
                   "");
    g_autoptr(C64) c64 = must_boot(build, ".prg");
    type_keys(c64, build, "W");
    assert_player(c64, build, 1, 2, NORTH);
    assert_line(c64, 1, "Zip");
    type_keys(c64, build, "W E");
    assert_player(c64, build, 3, 1, WEST);
    assert_line(c64, 1, "Zap");
    type_keys(c64, build, "W");
    assert_player(c64, build, 2, 1, WEST);
    type_keys(c64, build, "SD Q");
    assert_player(c64, build, 3, 1, WEST);
}

static void test_many_triggers(void)
{
    g_autoptr(GString) objects = g_string_new("end 2,0 key=_done");
    for (int id = 2; id < 250; id++)
        g_string_append_printf(objects, "\nset-solid 2,1 target=0,0;single-use=true;next=%d",
                               id + 1);
    g_autoptr(Build) build =
        build_game(HALL, g_string_append(objects, "\ngive 0,0 item=_done")->str, "  solve: strict");
    g_assert_cmpint(program_symbol(build->program, "thing_triggers") -
                        program_symbol(build->program, "trigger_x"),
                    ==, 250 * 8);
    g_assert_cmpint(report_number(build, "walkthrough_moves"), ==, 2);
}

static int pen_at(const C64 *c64, int x, int y)
{
    return c64->vic.pens[(8 * VIEW_ROW + y) * VIC_WIDTH + 8 * VIEW_COLUMN + x];
}

static int count_pen(const C64 *c64, Rect box, int pen)
{
    int count = 0;
    for (int i = 0; i < box.width * box.height; i++)
        count += pen_at(c64, box.x + i % box.width, box.y + i / box.width) == pen;
    return count;
}

static void test_things(void)
{
    const Rect viewport = {0, 0, 128, 128}, first_slot = {8 - 8 * VIEW_COLUMN, 16, 24, 24};
    g_assert_cmpint(inventory_slot_cell(0), ==, 3 * SCREEN_COLUMNS + 1);
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Picture) walls = picture_new("walls.png", 64, 16);
    scratch_write_picture(scratch, "walls.png", walls);
    g_autoptr(Build) build = must_build(
        write_game(scratch, "0.0\n0.0\n0.0\n0.0\n0@.",
                   "item 1,2 gid=101;item=Ring\ncreature 1,1 gid=102;single-use=true", ""));
    g_autoptr(C64) c64 = must_boot(build, ".prg");
    int far = count_pen(c64, viewport, 2);
    g_assert_cmpint(far, >, 0);
    type_keys(c64, build, "E");
    g_assert_cmpint(count_pen(c64, viewport, 2), <, far / 2); /* it peers round a corner */
    type_keys(c64, build, "QW");
    g_assert_cmpint(count_pen(c64, viewport, 2), ==, 4 * far);
    g_assert_cmpint(count_pen(c64, first_slot, 2), ==, 0);
    type_keys(c64, build, "WW");
    assert_player(c64, build, 1, 2, NORTH);
    g_assert_cmpint(count_pen(c64, first_slot, 2), ==, far);
    g_assert_cmpint(count_pen(c64, viewport, 3), >, 0);
    type_keys(c64, build, " ");
    g_assert_cmpint(count_pen(c64, viewport, 3), ==, 0);
    type_keys(c64, build, "W");
    assert_player(c64, build, 1, 1, NORTH);
}

/* The creature is red, as no wall is. */
static int red_behind(char block)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Picture) walls = picture_new("walls.png", 32, 16);
    for (int i = 0; i < 32 * 16; i++)
        walls->pixels[i] = c64_palette[i % 2 ? PEN_GREY : PEN_BLACK];
    scratch_write_picture(scratch, "walls.png", walls);
    g_autofree char *rows = g_strdup_printf("0.0\n0%c0\n0@1", block);
    TestLevel level = {.rows = rows,
                       .tiles = 2,
                       .tileset = GRATE,
                       .has_things = true,
                       .objects = objects_xml(scratch, (Size){16, 16}, "creature 1,0 gid=101")};
    g_autoptr(Build) build = must_build(scratch_write_dungeon(scratch, level, ""));
    g_autoptr(C64) c64 = must_boot(build, ".prg");
    return count_pen(c64, (Rect){0, 0, 128, 128}, 2);
}

static void test_things_show_through_grates(void)
{
    int whole = red_behind('.'), barred = red_behind('1');
    g_assert_cmpint(barred, >, whole / 4);
    g_assert_cmpint(barred, <, whole * 3 / 4);
    g_assert_cmpint(red_behind('0'), ==, 0);
}

/* The proof compares them with the reference, among random walls too. */
static void test_crowd_in_the_deep_view(void)
{
    g_autoptr(GString) objects = g_string_new("end 0,0");
    for (int i = 1; i < 12; i++)
        g_string_append_printf(objects, "\ncreature %d,%d gid=%d;solid=false", i % 3, i / 3,
                               101 + i % 4);
    g_autoptr(Scratch) scratch = scratch_new();
    TestLevel level = {.rows = "...\n...\n..1\n...\n.@.",
                       .tileset = GRATE,
                       .has_things = true,
                       .objects = objects_xml(scratch, (Size){16, 16}, objects->str)};
    g_autoptr(Build) build = must_build(scratch_write_dungeon(scratch, level, "  view: deep"));
    g_assert_cmpint(program_symbol(build->program, "PICTURE_SIZES"), ==, 2);
}

static void test_automap(void)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int i = 0; i < 40 * 3; i++)
        g_string_append_printf(rows, "%s%c", i && i % 40 == 0 ? "\n" : "",
                               i == 40 + 30                 ? '@'
                               : i > 40 + 26 && i < 40 + 36 ? '.'
                                                            : '0');
    g_autoptr(Build) build = build_game(rows->str, "end 0,0", "");
    g_autoptr(C64) c64 = must_boot(build, ".prg");
    type_keys(c64, build, "EEM");
    char shown[3][33] = {""};
    for (int i = 0; i < 3 * 32; i++) {
        int pen = pen_at(c64, 4 * (i % 32), 4 * (15 + i / 32));
        shown[i / 32][i % 32] = pen == PEN_BLACK   ? ' '
                                : pen == PEN_WHITE ? '@'
                                : pen == 6         ? '.'
                                                   : '#';
    }
    g_assert_cmpstr(shown[0], ==, "                     #####      ");
    g_assert_cmpstr(shown[1], ==, "                     ...@.      ");
    g_assert_cmpstr(shown[2], ==, shown[0]);
    type_keys(c64, build, "MDA");
    g_autoptr(C64) plain = must_boot(build, ".prg");
    type_keys(plain, build, "EE");
    g_assert_cmpmem(c64->vic.pens, sizeof c64->vic.pens, plain->vic.pens, sizeof plain->vic.pens);
}

/* North of the start are a switch that opens the west wall, and then the stairs. */
static Build *build_two_levels(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write_level(
        scratch, (TestLevel){.name = "cellar.tmx",
                             .rows = "111\n1@.",
                             .properties = "<property name='title' value='Cellar'/>",
                             .objects = objects_xml(scratch, (Size){16, 16},
                                                    "level 1,0 level=level.tmx;to=back\nend 2,0")});
    return must_build(
        write_game(scratch, HALL,
                   "give 2,1 item=Coin;single-use=true;next=2\n"
                   "set-solid 0,1 next=3\nset-colours 0,0 texture=0;darker=red;lighter=cyan\n"
                   "level 2,0 level=cellar\nplace 1,1 name=back;facing=west",
                   "  levels: [level.tmx, cellar.tmx]"));
}

static void test_changes_outlast_a_level(void)
{
    g_autoptr(Build) build = build_two_levels();
    for (const char *const *suffix = KEYS(".d64", ".crt"); *suffix; suffix++) {
        g_autoptr(C64) c64 = must_boot(build, *suffix);
        type_keys(c64, build, "W ");
        assert_line(c64, 0, "Cellar                           North");
        type_keys(c64, build, " WI");
        assert_player(c64, build, 0, 1, WEST);
        assert_line(c64, 1, "Coin");
        g_assert_cmphex(*ram_at(c64, build, "texture_colours"), ==, 0x23);

        type_keys(c64, build, "SSD E ");
        assert_line(c64, 1, "The end.");
        type_keys(c64, build, " QWQI");
        assert_player(c64, build, 1, 1, NORTH);
        assert_line(c64, 1, "You carry nothing.");
    }
}

static Output *file_on_disk(const C64 *c64, const char *name)
{
    for (guint i = 0; i < c64->drive.files->files->len; i++)
        if (g_str_equal(((Output *)c64->drive.files->files->pdata[i])->name, name))
            return c64->drive.files->files->pdata[i];
    return NULL;
}

static GBytes *resized(GBytes *bytes, int change, int flipped_byte)
{
    gsize size = g_bytes_get_size(bytes);
    uint8_t *copy = g_malloc0(size + ABS(change));
    memcpy(copy, g_bytes_get_data(bytes, NULL), size);
    copy[flipped_byte] ^= flipped_byte > 0;
    return g_bytes_new_take(copy, size + change);
}

static void test_bad_level_files(void)
{
    g_autoptr(Build) build = build_two_levels();
    g_autoptr(C64) c64 = must_boot(build, ".d64");
    Output *file = file_on_disk(c64, "+LEVEL-B");
    GBytes *whole = file->contents;
    GBytes *spoilt[] = {resized(whole, 0, 50), resized(whole, -1, 0), resized(whole, 30000, 0),
                        g_bytes_ref(file_on_disk(c64, "+LEVEL-A")->contents), g_bytes_new(NULL, 0)};
    type_keys(c64, build, "W");
    for (size_t i = 0; i < G_N_ELEMENTS(spoilt); i++) {
        file->contents = spoilt[i];
        type_keys(c64, build, " ");
        assert_line(c64, 1, "The next level cannot be read.");
        g_bytes_unref(spoilt[i]);
    }
    file->contents = whole;
    type_keys(c64, build, " ");
    assert_line(c64, 0, "Cellar                           North");
}

static void test_saving(void)
{
    g_autoptr(Build) build = build_two_levels();
    g_autoptr(C64) c64 = must_boot(build, ".d64");
    type_keys(c64, build, "L ");
    assert_line(c64, 1, "This disk has no saved game that can");
    type_keys(c64, build, "KW");
    g_assert_null(file_on_disk(c64, "+SAVE"));
    type_keys(c64, build, "QK EW K ");
    assert_line(c64, 1, "Saved.");

    g_autoptr(C64) later = must_boot(build, ".d64");
    outputs_add(later->drive.files, g_bytes_ref(file_on_disk(c64, "+SAVE")->contents), "+SAVE");
    type_keys(later, build, "L ");
    assert_line(later, 0, "Cellar                           North");
    assert_line(later, 1, "Loaded.");
    type_keys(later, build, " WI");
    assert_player(later, build, 0, 1, WEST);
    assert_line(later, 1, "Coin");

    Output *save = file_on_disk(later, "+SAVE");
    g_autoptr(GBytes) whole = save->contents;
    save->contents = resized(whole, 0, 3);
    type_keys(later, build, "L ");
    assert_line(later, 1, "This disk has no saved game that can");
    assert_player(later, build, 0, 1, WEST);
}

/* Loading a game in the level that is being played must take its later changes back. */
static void test_loading_in_place(void)
{
    g_autoptr(Build) build = build_two_levels();
    g_autoptr(C64) c64 = must_boot(build, ".d64");
    type_keys(c64, build, "K WQQ");
    assert_player(c64, build, 0, 1, NORTH);
    type_keys(c64, build, "L QWQ");
    assert_player(c64, build, 1, 1, NORTH);
}

/* The drive fails at each of its writes in turn, and then again in the next save. */
static void test_failed_save_keeps_a_whole_game(void)
{
    g_autoptr(Build) build = build_two_levels();
    for (int writes = 0; writes < 4 * 2; writes++) {
        g_autoptr(C64) c64 = must_boot(build, ".d64");
        type_keys(c64, build, "QK ");
        c64->drive.writes_left = writes / 2;
        type_keys(c64, build, "EEK ");
        assert_line(c64, 1, "The game could not be saved. An");
        c64->drive.writes_left = writes % 2 * 2;
        type_keys(c64, build, "K ");
        type_keys(c64, build, "QL ");
        assert_line(c64, 1, "Loaded.");
        assert_player(c64, build, writes / 2 == 3 ? 3 : 1, 2, NORTH);
    }
}

static void test_calls(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(
        scratch, "main.c",
        "#include \"blitsmith.h\"\n"
        "void subtract(uint8_t a, uint8_t b) { bs_memory()[0] = a - b; bs_give(BS_ITEM_PASS); }\n"
        "void main(void) { bs_play(); }\n");
    scratch_write(scratch, "own.s", ".export _keep\n_keep: stx $0340\nsta $0341\nrts\n");
    g_autoptr(Build) build = must_build(
        write_game(scratch, HALL,
                   "call 2,1 function=subtract;first=50;second=8;next=2\n"
                   "call 0,0 function=keep;first=1;second=2;next=3\ntext 0,0 key=pass;text=Passed",
                   "program: [main.c, own.s]"));
    g_assert_true(outputs_write(build->outputs, scratch->path, NULL));
    g_assert_cmpstr(RUN(scratch, "cl65", "-t", "none", "-C", "game.cfg", "-o", "own.prg", "main.c",
                        "own.s", "game.s")
                        .output,
                    ==, "");
    g_autoptr(GBytes) own = scratch_read(scratch, "own.prg");
    const Output *images[] = {find_output(build, ".prg"), &(Output){(char[]){"own.prg"}, own}};
    for (size_t i = 0; i < G_N_ELEMENTS(images); i++) {
        g_autoptr(C64) c64 = c64_new(images[i], &pal, NULL);
        run_frames(c64, 5, (Input){0});
        int stack = c64->ram[2];
        type_keys(c64, build, "W");
        g_assert_cmpint(*ram_at(c64, build, "game_memory"), ==, 42);
        g_assert_cmpmem(c64->ram + 0x340, 2, "\1\2", 2);
        g_assert_cmpint(c64->ram[2], ==, stack);
        assert_line(c64, 1, "Passed");
    }
    scratch_write(scratch, "main.c", "void main(void) {}\n");
    assert_refused(
        write_game(scratch, HALL, "call 2,1 function=add", "program: main.c"),
        "*level.tmx:6:*call (object 1) calls 'add', but the program has no such function*");
}

static void test_bad_objects(void)
{
    static const char *const cases[][2] = {
        {"teleport 2,1 to=5,1",
         "in teleport (object 1), 'to' points at cell 5,1, outside the 5x4 map*"},
        {"teleport 2,1 to=2\nplace 9,-1",
         "in teleport (object 1), 'to' points at cell 9,-1, outside*"},
        {"teleport 2,1 to=attic",
         "in teleport (object 1), 'to' names the object 'attic', but there is none"},
        {"teleport 2,1 to=0", "in teleport (object 1), 'to' names no object*"},
        {"teleport 2,1", "teleport (object 1) lacks the property 'to'*"},
        {"teleprot 2,1", "teleprot (object 1) is of no class*did you mean 'teleport'?"},
        {"end 2,1 nxet=1", "end (object 1) cannot have the property 'nxet'; did you mean 'next'?"},
        {"end 7,1", "in end (object 1), it is outside the map*"},
        {"end 2,1 next=77", "in end (object 1), 'next' names the object '77', but there is none"},
        {"end 2,1 next=999", "in end (object 1), 'next' names object 999, which is no trigger*"},
        {"end 2,1 key=Lamp\ngive 1,1 item=lamb",
         "end (object 1) names the item 'Lamp', which nothing gives*'lamb'*"},
        {"end 2,1 sound=bang", "in end (object 1), there is no sound 'bang'*"},
        {"end 2,1 text=☃", "in end (object 1), the built-in font has no glyph for '☃' (U+2603)*"},
        {"level 2,1 level=levle", "in level (object 1), *have no 'levle'; did you mean 'level'?"},
        {"level 2,1 level=level;to=roof",
         "in level (object 1), 'to' names the object 'roof', but*"},
        {"set-texture 2,0 texture=moss",
         "in set-texture (object 1), this level has no texture 'moss'*"},
        {"set-solid 9,9 on=never",
         "in set-solid (object 1), it is outside the map, and has no 'target'"},
        {"set-solid 9,9 on=never;target=0",
         "in set-solid (object 1), it is outside the map, and has no 'target'"},
        {"set-parameters 2,1 target=2;new-item=a\nend 1,1",
         "in set-parameters (object 1), the end that is object 2 has no 'item'*"},
        {"door 0,0", "in door (object 1), a door must stand between two open cells*"},
        {"door 2,0 facing=north", "in door (object 1), it leads to cell 2,-1, outside the map"},
        {"item 2,1 item=Ring", "in item (object 1), it has no picture*"},
        {"give 2,1 item=An uncommonly long name",
         "in give (object 1), *must fit in 1 line of 18 letters*"},
        {"call 2,1 function=go", "in call (object 1), there is no function 'go'*"},
        {"call 2,1 function=a|jmp 0", "in call (object 1), *is not the name of a function"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Scratch) scratch = scratch_new();
        g_autofree char *pattern = g_strconcat("*level.tmx:6:*: ", cases[i][1], NULL);
        assert_refused(write_game(scratch, HALL, cases[i][0], ""), pattern);
    }
}

static void test_slips(void)
{
    static const char *const patterns[] = {
        "*the property 'shared-color' does nothing; did you mean 'shared-colour'?",
        "*the property 'Solid' does nothing; did you mean 'solid'?",
        "*place (object 1) only marks a cell, so its 'text' does nothing*",
        "*teleport (object 2) puts the player inside the solid block at cell 0,1 of*",
        "*item (object 5) is inside the wall at cell 2,0, and never shows*",
    };
    g_autoptr(Scratch) scratch = scratch_new();
    TestLevel level = {
        .rows = HALL,
        .has_things = true,
        .properties = "<property name='shared-color' value='red'/>"
                      "<property name='author' value='me'/>",
        .tileset = "<tile id='0'><properties><property name='Solid' value='false'/></properties>"
                   "</tile>",
        .objects = objects_xml(scratch, (Size){16, 16},
                               "place 1,1 text=Hello;facing=east\nteleport 2,1 to=0,1\n"
                               "teleport 3,1 to=4,1\nset-solid 4,1\nitem 2,0 gid=101;item=Ring")};
    g_autoptr(Build) build = must_build(scratch_write_dungeon(scratch, level, "  solve: off"));
    const json_t *warnings = json_object_get(build->report, "warnings");
    g_assert_cmpint(json_array_size(warnings), ==, G_N_ELEMENTS(patterns));
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++)
        assert_matches(json_string_value(json_array_get(warnings, i)), patterns[i]);
    assert_refused(scratch_write_dungeon(scratch, level, "  levels: [level.tmx, ./level.tmx]"),
                   "*a second level with the name 'level'*");
}

static int free_bytes_with_frame(int coloured_rows)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Picture) frame = picture_new("frame.png", 160, 144);
    for (int i = 0; i < 160 * coloured_rows; i++)
        frame->pixels[i] = c64_palette[PEN_GREY];
    scratch_write_picture(scratch, "frame.png", frame);
    TestLevel level = {.rows = "1@", .tile = {32, 32}, .tiles = 16, .tileset = GRATE};
    g_autoptr(Build) build =
        must_build(scratch_write_dungeon(scratch, level, "  frame: frame.png"));
    return report_number(build, "free_bytes");
}

static void test_black_in_the_frame_is_free(void)
{
    g_assert_cmpint(free_bytes_with_frame(8) - free_bytes_with_frame(144), >, 4000);
}

static void test_too_much_text(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *words = g_strnfill(31000, 'a');
    g_autofree char *object = g_strconcat("text 0,0 text=", words, NULL);
    TestLevel level = {.rows = "0@",
                       .tile = {64, 64},
                       .tiles = 16,
                       .objects = objects_xml(scratch, (Size){64, 64}, object)};
    assert_refused(scratch_write_dungeon(scratch, level, "  view: deep"),
                   "*leaves no room for code*");
    level.objects = objects_xml(scratch, (Size){64, 64}, "end 0,0");
    assert_refused(scratch_write_dungeon(scratch, level, "  view: deep"),
                   "*16 textures, 64 high, takes 45888 in the deep view; use at most 8 in each*");
}

static void test_bad_pictures(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Picture) frame = picture_new("frame.png", 160, 144);
    for (int x = 0; x < 4; x++)
        frame->pixels[9 * 160 + 4 + x] = c64_palette[1 + x];
    scratch_write_picture(scratch, "frame.png", frame);
    assert_refused(write_game(scratch, HALL, "end 2,1", "  frame: frame.png"),
                   "*frame.png*7*9*this purple is a fourth colour*");
    assert_refused(write_game(scratch, HALL, "end 2,1", "  frame: walls.png"),
                   "*is 64x16, but a frame must be 320x144 or 160x144");

    g_autoptr(Picture) things = must_read_picture(scratch_path(scratch, "things.png"));
    things->pixels[2 * 48 + 14] = c64_palette[7];
    scratch_write_picture(scratch, "things.png", things);
    assert_refused(write_game(scratch, HALL,
                              "creature 1,1 gid=101\ncreature 2,1 gid=102\ncreature 3,1 gid=103",
                              ""),
                   "*things.png*14*2*tile 1 of 'things' has this yellow as well as cyan*");
}

static void plant(Build *build, void *label)
{
    build->binary->bytes[program_symbol(build->program, label)] ^= 0x80;
}

static void test_planted_faults(void)
{
    static const char *const faults[][2] = {{"action_masks", "*a block differs from the rules*"},
                                            {"nibble_faces", "*a thing is wrong"}};
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path =
        write_game(scratch, HALL, "set-visible 2,0 next=2\nend 0,0\ncreature 1,1 gid=101", "");
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(build_project(
            path, (BuildOptions){.tamper = plant, .tamper_context = (void *)faults[i][0]}, &error));
        assert_matches(error->message, faults[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/adventure/text", test_text_is_wrapped_and_paged);
    g_test_add_func("/adventure/font", test_own_font);
    g_test_add_func("/adventure/doors", test_doors_and_keys);
    g_test_add_func("/adventure/other-triggers", test_changing_other_triggers);
    g_test_add_func("/adventure/many-triggers", test_many_triggers);
    g_test_add_func("/adventure/things", test_things);
    g_test_add_func("/adventure/grates", test_things_show_through_grates);
    g_test_add_func("/adventure/crowd", test_crowd_in_the_deep_view);
    g_test_add_func("/adventure/automap", test_automap);
    g_test_add_func("/adventure/levels", test_changes_outlast_a_level);
    g_test_add_func("/adventure/bad-files", test_bad_level_files);
    g_test_add_func("/adventure/saving", test_saving);
    g_test_add_func("/adventure/loading-in-place", test_loading_in_place);
    g_test_add_func("/adventure/failed-save", test_failed_save_keeps_a_whole_game);
    g_test_add_func("/adventure/calls", test_calls);
    g_test_add_func("/adventure/bad-objects", test_bad_objects);
    g_test_add_func("/adventure/slips", test_slips);
    g_test_add_func("/adventure/black-frame", test_black_in_the_frame_is_free);
    g_test_add_func("/adventure/too-much-text", test_too_much_text);
    g_test_add_func("/adventure/bad-pictures", test_bad_pictures);
    g_test_add_func("/adventure/planted-faults", test_planted_faults);
    return g_test_run();
}
