/* Koala and Multipaint. Both give 320x200 pixels, as those programs show them: so multicolour
 * pixels are two wide. */
#include "machines/c64/palette.h"
#include "read/formats.h"

enum { WIDTH = 320, HEIGHT = 200, COLUMNS = WIDTH / 8, CELLS = COLUMNS * HEIGHT / 8 };

enum {
    KOALA_BITMAP = 2, /* after a load address, which varies */
    KOALA_SCREEN = KOALA_BITMAP + 8 * CELLS,
    KOALA_COLOURS = KOALA_SCREEN + CELLS,
    KOALA_BACKGROUND = KOALA_COLOURS + CELLS,
};

enum {
    MULTIPAINT_BACKGROUND = 1,
    MULTIPAINT_MODE = 3,
    MULTIPAINT_BITS = 1024, /* a byte for each */
    MULTIPAINT_MAPS = 65536,
};

enum { MODE_MULTICOLOUR = 10 };

static int cell_of(int x, int y)
{
    return y / 8 * COLUMNS + x / 8;
}

static int koala_pen(const uint8_t *file, int x, int y)
{
    int cell = cell_of(x, y), screen = file[KOALA_SCREEN + cell];
    int pens[] = {file[KOALA_BACKGROUND], screen >> 4, screen, file[KOALA_COLOURS + cell]};
    return pens[file[KOALA_BITMAP + 8 * cell + y % 8] >> (6 - (x & 6)) & 3];
}

static int multipaint_pen(const uint8_t *file, int x, int y)
{
    const uint8_t *bits = &file[MULTIPAINT_BITS + y * WIDTH];
    const uint8_t *maps = &file[MULTIPAINT_MAPS + cell_of(x, y)];
    int pens[] = {file[MULTIPAINT_BACKGROUND], maps[CELLS], maps[0], maps[2 * CELLS]};
    return pens[(bits[x & ~1] & 1) << 1 | (bits[x | 1] & 1)];
}

static bool paint(const char *path, const uint8_t *file, int (*pen_at)(const uint8_t *, int, int),
                  const Colour *palette, Animation *animation, GError **error)
{
    Picture *picture = animation_add_blank(animation, path, (Size){WIDTH, HEIGHT}, 0, error);
    if (!picture)
        return false;
    picture_set_table(picture, palette, C64_PENS);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        picture->indices[i] = pen_at(file, i % WIDTH, i / WIDTH) % C64_PENS;
        picture->pixels[i] = palette[picture->indices[i]];
    }
    return true;
}

bool koala_decode(const char *path, GBytes *file, Animation *animation, GError **error)
{
    return paint(path, g_bytes_get_data(file, NULL), koala_pen, c64_palette, animation, error);
}

/* The palette in the file is only how its author liked to see the pens, and old files lack it. */
bool multipaint_decode(const char *path, GBytes *file, Animation *animation, GError **error)
{
    const uint8_t *bytes = g_bytes_get_data(file, NULL);
    int mode = bytes[MULTIPAINT_MODE];
    if (mode != MODE_MULTICOLOUR)
        return fail_at(error, (Place){.file = path},
                       "this Multipaint picture is in mode %d, not C64 multicolour; "
                       "export it as a PNG",
                       mode);
    return paint(path, bytes, multipaint_pen, c64_palette, animation, error);
}
