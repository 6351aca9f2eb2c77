#include "support/levels.h"

#include <string.h>

#include "machines/c64/palette.h"
#include "support/bare.h"

Picture *noise_textures(Size size, int count)
{
    Picture *picture = picture_new("walls.png", size.width * count, size.height);
    g_autoptr(GRand) random = g_rand_new_with_seed(count);
    for (int i = 0; i < picture->width * picture->height; i++) {
        int tile = i % picture->width / size.width;
        const int pens[] = {PEN_BLACK, PEN_DARK_GREY, 1 + tile % 10, 12 + tile % 4};
        picture->pixels[i] = c64_palette[pens[g_rand_int_range(random, 0, 4)]];
    }
    return picture;
}

static void append_object(GString *xml, int id, Size tile, const char *line)
{
    g_auto(GStrv) words = g_strsplit(line, " ", 3);
    g_auto(GStrv) cell = g_strsplit(words[1], ",", 2);
    g_auto(GStrv) pairs = g_strsplit(words[2] ? words[2] : "", ";", 0);
    g_autoptr(GString) properties = g_string_new(NULL);
    g_string_append_printf(xml, "<object id='%d' type='%s' x='%d' y='%d' width='2' height='2'", id,
                           words[0], atoi(cell[0]) * tile.width + 4,
                           atoi(cell[1]) * tile.height + 4);
    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) parts = g_strsplit(*pair, "=", 2);
        g_autofree char *value = g_markup_escape_text(parts[1], -1);
        if (g_strv_contains(KEYS("name", "gid"), parts[0]))
            g_string_append_printf(xml, " %s='%s'", parts[0], value);
        else
            g_string_append_printf(properties, "<property name='%s' value='%s'/>", parts[0], value);
    }
    g_string_replace(properties, "|", "&#10;", 0);
    g_string_append_printf(xml, "><properties>%s</properties></object>\n", properties->str);
}

const char *objects_xml(Scratch *scratch, Size tile, const char *lines)
{
    GString *xml = g_string_new(NULL);
    g_auto(GStrv) objects = g_strsplit(lines, "\n", 0);
    for (int i = 0; objects[i]; i++)
        append_object(xml, i + 1, tile, objects[i]);
    g_ptr_array_add(scratch->strings, xml->str);
    return g_string_free(xml, FALSE);
}

static TestLevel with_defaults(TestLevel level)
{
    level.name = level.name ? level.name : "level.tmx";
    level.tile = level.tile.width ? level.tile : (Size){16, 16};
    level.tiles = level.tiles ? level.tiles : 4;
    return level;
}

void scratch_write_level(Scratch *scratch, TestLevel level)
{
    static const char things[] =
        "<tileset firstgid='101' name='things' tilewidth='12' tileheight='21' tilecount='4' "
        "columns='4'><image source='things.png'/></tileset>";
    level = with_defaults(level);
    if (level.has_things && !g_file_test(scratch_path(scratch, "things.png"), G_FILE_TEST_EXISTS)) {
        g_autoptr(Picture) picture = picture_new("things.png", 48, 21);
        for (int i = 0; i < 48 * 21; i++)
            picture->pixels[i] = (Colour[]){0, c64_palette[PEN_WHITE], c64_palette[PEN_BLACK],
                                            c64_palette[2 + i % 48 / 12]}[i * i / 7 % 4];
        scratch_write_picture(scratch, "things.png", picture);
    }
    g_auto(GStrv) rows = g_strsplit(level.rows, "\n", 0);
    g_autoptr(GString) cells = g_string_new(NULL);
    g_autoptr(GString) start = g_string_new(NULL);
    int width = strlen(rows[0]), height = g_strv_length(rows);
    for (int i = 0; i < width * height; i++) {
        char cell = rows[i / width][i % width];
        int gid = cell == 'g' ? 17 : g_ascii_xdigit_value(cell) + 1;
        g_string_append_printf(cells, "%s%d", i ? "," : "", gid);
        if (cell == '@')
            g_string_printf(start, "<object id='999' type='start' x='%d' y='%d'/>",
                            i % width * level.tile.width, i / width * level.tile.height);
    }
    scratch_write(
        scratch, level.name,
        "<map orientation='orthogonal' width='%d' height='%d' tilewidth='%d' tileheight='%d'>\n"
        "<properties>%s</properties>\n"
        "<tileset firstgid='1' name='walls' tilewidth='%d' tileheight='%d' tilecount='%d' "
        "columns='%d'><image source='walls.png'/>%s</tileset>%s\n"
        "<layer name='walls' width='%d' height='%d'><data encoding='csv'>%s</data></layer>\n"
        "<objectgroup>%s\n%s</objectgroup></map>\n",
        width, height, level.tile.width, level.tile.height,
        level.properties ? level.properties : "", level.tile.width, level.tile.height, level.tiles,
        level.tiles, level.tileset ? level.tileset : "", level.has_things ? things : "", width,
        height, cells->str, start->str, level.objects ? level.objects : "");
}

const char *scratch_write_dungeon(Scratch *scratch, TestLevel level, const char *more)
{
    level = with_defaults(level);
    scratch_write_level(scratch, level);
    if (!g_file_test(scratch_path(scratch, "walls.png"), G_FILE_TEST_EXISTS)) {
        g_autoptr(Picture) walls = noise_textures(level.tile, level.tiles);
        scratch_write_picture(scratch, "walls.png", walls);
    }
    return scratch_write(scratch, PROJECT_FILE, "machine: c64\ndungeon:\n%s%s\n",
                         strstr(more, "levels:") ? "" : "  levels: [level.tmx]\n", more);
}

void run_frames(C64 *c64, int frames, Input input)
{
    g_autoptr(GError) error = NULL;
    while (frames-- > 0) {
        c64_hardware.run_frame(&c64->emulator, input, &error);
        g_assert_no_error(error);
    }
}

C64 *must_boot(const Build *build, const char *suffix)
{
    g_autoptr(GError) error = NULL;
    C64 *c64 = c64_new(find_output(build, suffix), &pal, &error);
    g_assert_no_error(error);
    c64->vic.is_blind = true;
    run_frames(c64, 3, (Input){0});
    c64->vic.is_blind = false;
    run_frames(c64, 2, (Input){0});
    return c64;
}

void tap(C64 *c64, Input input)
{
    run_frames(c64, 3, input);
    run_frames(c64, 7, (Input){0});
}

uint8_t *ram_at(C64 *c64, const Build *build, const char *label)
{
    return c64->ram + program_symbol(build->program, label);
}

int wait_for_game(C64 *c64, const Build *build)
{
    int64_t start = c64->vic.frames;
    while (!*ram_at(c64, build, "awaiting")) {
        run_frames(c64, 1, (Input){0});
        g_assert_cmpint(c64->vic.frames - start, <, 1000);
    }
    return c64->vic.frames - start;
}

void type_keys(C64 *c64, const Build *build, const char *keys)
{
    c64->vic.is_blind = true;
    for (; *keys; keys++) {
        run_frames(c64, 2, (Input){.key = *keys});
        run_frames(c64, 2, (Input){0});
        wait_for_game(c64, build);
    }
    c64->vic.is_blind = false;
    run_frames(c64, 2, (Input){0});
}

void assert_player(const C64 *c64, const Build *build, int x, int y, int facing)
{
    const uint8_t *pose = c64->ram + program_symbol(build->program, "player_x");
    g_assert_cmpint(pose[0], ==, x);
    g_assert_cmpint(pose[1], ==, y);
    g_assert_cmpint(pose[2], ==, facing);
}

int worst_figure(const Build *build, const char *figure)
{
    const json_t *found = json_object_get(json_object_get(build->report, "figures"), figure);
    return json_integer_value(json_object_get(found, "worst"));
}
