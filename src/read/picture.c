#include "read/picture.h"

#include "read/file.h"
#include "read/png.h"

bool picture_check_size(Place place, int width, int height, GError **error)
{
    return (MAX(width, height) <= LARGEST_PICTURE_SIDE && width * height <= MOST_PICTURE_PIXELS) ||
           fail_at(error, place, "%dx%d is over the limit of %d pixels a side and %d in all", width,
                   height, LARGEST_PICTURE_SIDE, MOST_PICTURE_PIXELS);
}

Picture *picture_new(const char *path, int width, int height)
{
    Picture *picture = g_new(Picture, 1);
    *picture = (Picture){g_strdup(path), width, height, g_new0(Colour, width * height)};
    return picture;
}

void picture_free(Picture *picture)
{
    g_free(picture->path);
    g_free(picture->pixels);
    g_free(picture);
}

Picture *picture_read(const char *path, GError **error)
{
    g_autoptr(GBytes) file = file_read(path, error);
    return file ? png_decode(path, file, error) : NULL;
}

bool fail_at_pixel(GError **error, const char *path, int x, int y, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fail(error, FAULT_INPUT, "%s: pixel (%d, %d): %s", path, x, y, message);
}
