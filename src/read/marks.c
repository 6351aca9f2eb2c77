#include "read/marks.h"

/* A marked picture is enlarged towards this size, so that single pixels can be seen. */
enum { PREFERRED_SIDE = 2048, MOST_ZOOM = 12, LEAST_ZOOM_WITH_FRAMES = 4 };

static const Colour mark = 0xffff0000, veil = 0xa0ffffff, chequer[] = {0xffb0b0b0, 0xffd8d8d8};

void marks_clear(Marks *marks)
{
    g_free(marks->marked);
}

void marks_add(Marks *marks, const Picture *picture, int x, int y)
{
    Point pixel = {x, y};
    const Picture *file = picture_file(picture, &pixel);
    if (!marks->file) {
        marks->file = file;
        marks->marked = g_malloc0(file->width * file->height);
    }
    if (file != marks->file || !rect_holds(picture_bounds(file), pixel.x, pixel.y) ||
        marks->marked[pixel.y * file->width + pixel.x])
        return;
    marks->marked[pixel.y * file->width + pixel.x] = true;
    if (marks->count < MOST_NAMED_PIXELS)
        marks->named[marks->count] = pixel;
    marks->count++;
}

void marks_add_rect(Marks *marks, const Picture *picture, Rect rect)
{
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            marks_add(marks, picture, x, y);
}

/* Sound pixels are pale. The others keep their colour inside a red frame, or else are all red. */
static Picture *draw_marks(const Marks *marks)
{
    const Picture *file = marks->file;
    int zoom = PREFERRED_SIDE / MAX(file->width, file->height);
    zoom = CLAMP(zoom, 1, MOST_ZOOM);
    int rim = zoom < LEAST_ZOOM_WITH_FRAMES ? zoom : zoom / LEAST_ZOOM_WITH_FRAMES;
    Picture *picture = picture_new(file->path, file->width * zoom, file->height * zoom);
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            int index = y / zoom * file->width + x / zoom;
            Colour colour = colour_over(file->pixels[index], chequer[(x / zoom ^ y / zoom) & 1]);
            bool on_rim = MIN(x % zoom, y % zoom) < rim || MAX(x % zoom, y % zoom) >= zoom - rim;
            picture->pixels[y * picture->width + x] = !marks->marked[index]
                                                          ? colour_over(veil, colour)
                                                      : on_rim ? mark
                                                               : colour;
        }
    }
    return picture;
}

G_GNUC_PRINTF(3, 0)
static void report(GError **error, const Marks *marks, const char *format, va_list arguments)
{
    if (!error)
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    if (marks->file->frame_number)
        g_string_printf(text, "frame %d, ", marks->file->frame_number);
    g_string_append_printf(text, "pixel (%d, %d): ", marks->named[0].x, marks->named[0].y);
    g_string_append_vprintf(text, format, arguments);
    for (int i = 1; i < MIN(marks->count, MOST_NAMED_PIXELS); i++)
        g_string_append_printf(text, "%s (%d, %d)", i == 1 ? "\nalso at fault:" : ",",
                               marks->named[i].x, marks->named[i].y);
    if (marks->count > MOST_NAMED_PIXELS)
        g_string_append_printf(text, " and %d more", marks->count - MOST_NAMED_PIXELS);
    fail_at(error, (Place){.file = marks->file->path}, "%s", text->str);

    Picture *picture = draw_marks(marks);
    *error_exhibit(*error) =
        g_bytes_new_with_free_func(picture, sizeof *picture, (GDestroyNotify)picture_free, picture);
}

bool fail_at_marks(GError **error, const Marks *marks, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(error, marks, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_at_rect(GError **error, const Picture *picture, Rect rect, const char *format, ...)
{
    g_auto(Marks) marks = {0};
    marks_add_rect(&marks, picture, rect);
    marks.count = 1; /* the corner stands for the rest */
    va_list arguments;
    va_start(arguments, format);
    report(error, &marks, format, arguments);
    va_end(arguments);
    return false;
}

const Picture *marks_picture(const GError *error)
{
    GBytes **exhibit = error_exhibit(error);
    return exhibit && *exhibit ? g_bytes_get_data(*exhibit, NULL) : NULL;
}
