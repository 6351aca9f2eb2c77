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

static TestLevel with_defaults(TestLevel level)
{
    level.name = level.name ? level.name : "level.tmx";
    level.tile = level.tile.width ? level.tile : (Size){16, 16};
    level.tiles = level.tiles ? level.tiles : 4;
    return level;
}

void scratch_write_level(Scratch *scratch, TestLevel level)
{
    level = with_defaults(level);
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
        "columns='%d'><image source='walls.png'/>%s</tileset>\n"
        "<layer name='walls' width='%d' height='%d'><data encoding='csv'>%s</data></layer>\n"
        "<objectgroup>%s\n%s</objectgroup></map>\n",
        width, height, level.tile.width, level.tile.height,
        level.properties ? level.properties : "", level.tile.width, level.tile.height, level.tiles,
        level.tiles, level.tileset ? level.tileset : "", width, height, cells->str, start->str,
        level.objects ? level.objects : "");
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
    run_frames(c64, 5, (Input){0});
    return c64;
}

void tap(C64 *c64, Input input)
{
    run_frames(c64, 3, input);
    run_frames(c64, 7, (Input){0});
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
