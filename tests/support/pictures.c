#include "support/pictures.h"

#include <string.h>

#include "write/png.h"

Picture *picture_from_rows(const char *rows, const Colour *palette)
{
    g_autofree char *trimmed = g_strchomp(g_strdup(rows));
    g_auto(GStrv) lines = g_strsplit(trimmed, "\n", -1);
    Picture *picture = picture_new("rows", strlen(lines[0]), g_strv_length(lines));
    for (int y = 0; y < picture->height; y++) {
        g_assert_cmpint(strlen(lines[y]), ==, picture->width);
        for (int x = 0; x < picture->width; x++) {
            g_assert_true(lines[y][x] == '.' || g_ascii_isxdigit(lines[y][x]));
            if (lines[y][x] != '.')
                picture->pixels[y * picture->width + x] =
                    palette[g_ascii_xdigit_value(lines[y][x])];
        }
    }
    return picture;
}

const char *scratch_write_picture(Scratch *scratch, const char *name, const Picture *picture)
{
    g_autoptr(GBytes) file = png_encode(picture);
    return scratch_write_bytes(scratch, name, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
}

const char *scratch_write_png(Scratch *scratch, const char *name, const char *rows,
                              const Colour *palette)
{
    g_autoptr(Picture) picture = picture_from_rows(rows, palette);
    return scratch_write_picture(scratch, name, picture);
}

Picture *must_read_picture(const char *path)
{
    g_autoptr(GError) error = NULL;
    Picture *picture = picture_read(path, &error);
    g_assert_no_error(error);
    return picture;
}

/* The first pixel of `expected` that `actual` lacks, or -1. */
static int find_difference(const Picture *actual, Point corner, const Picture *expected)
{
    g_assert_cmpint(corner.x + expected->width, <=, actual->width);
    g_assert_cmpint(corner.y + expected->height, <=, actual->height);
    for (int y = 0; y < expected->height; y++)
        for (int x = 0; x < expected->width; x++)
            if (picture_at(actual, corner.x + x, corner.y + y) != picture_at(expected, x, y))
                return y * expected->width + x;
    return -1;
}

bool picture_shows(const Picture *actual, Point corner, const Picture *expected)
{
    return find_difference(actual, corner, expected) < 0;
}

void assert_same_picture(const Picture *actual, const Picture *expected)
{
    g_assert_cmpint(actual->width, ==, expected->width);
    g_assert_cmpint(actual->height, ==, expected->height);
    int i = find_difference(actual, (Point){0, 0}, expected);
    if (i >= 0)
        g_error("pixel (%d, %d) is %08x, not %08x", i % actual->width, i / actual->width,
                actual->pixels[i], expected->pixels[i]);
}
