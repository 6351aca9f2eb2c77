#include "cli/window/view.h"

#include <string.h>

#include "cli/window/controls.h"

#define SHADE 0xe8101018U
#define ALARM 0xf0600808U

enum { INK = 0xffffff, FAINT_INK = 0xa0a0a0, LEGEND_COLUMNS = 26, BORDER_SHARE = 10 };

/* The border is the whole frame, each line in the colour of what ran during it. */
static void draw_game(Canvas *canvas, Rect room, const Run *run, const Legend *legend)
{
    const Machine *machine = run->bootable->machine;
    Raster raster = run->emulator->raster;
    Size inner = machine->hardware->picture_size, size = inner;
    int left = legend ? inner.width / BORDER_SHARE : 0, top = legend ? raster.first_row : 0;
    if (legend)
        size = (Size){inner.width + 2 * left, raster.lines};
    g_autofree Colour *pixels = g_new(Colour, size.width * size.height);
    for (int y = 0; legend && y < size.height; y++) {
        Colour bar = legend_colour(legend, profiler_profile(run->profiler)->bars[y]);
        for (int x = 0; x < size.width; x++)
            pixels[y * size.width + x] = bar;
    }
    const uint8_t *pens = run_picture(run);
    for (int y = 0; y < inner.height; y++)
        for (int x = 0; x < inner.width; x++)
            pixels[(top + y) * size.width + left + x] = OPAQUE | machine->palette[*pens++];
    canvas_picture(canvas, room, pixels, size, raster.pixel_shape);
}

/* Returns where the next row goes. */
static int draw_figure(Canvas *canvas, int x, int y, Colour ink, const char *name, int value)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *short_name = g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), 18));
    g_autofree char *text = g_strdup_printf("%-18s%7d", short_name, value);
    canvas_text(canvas, x, y, ink, text);
    return y + canvas_cell(canvas).height;
}

static void draw_legend(Canvas *canvas, int x, const Run *run, const Legend *legend)
{
    const Profile *profile = profiler_profile(run->profiler);
    int line = canvas_cell(canvas).height, y = 2 * line;
    g_autofree char *heading = g_strdup_printf("%s in an update", profile->map->time_unit);
    canvas_text(canvas, x, line / 2, FAINT_INK, heading);
    for (const struct LegendRow *row = legend->rows; row < legend->rows + legend->row_count; row++)
        y = draw_figure(canvas, x, y, legend_colour(legend, row->function),
                        code_map_function(profile->map, row->function)->name, row->cycles);
    y = draw_figure(canvas, x, (LEGEND_ROWS + 3) * line, INK, "mean, lately", legend->mean);
    y = draw_figure(canvas, x, y, INK, "worst", profile->updates.worst);
    y = draw_figure(canvas, x, y, FAINT_INK, "  at frame", profile->worst_frame);
    y = draw_figure(canvas, x, y + line, INK, "frame", run->emulator->raster.frame_time);
    y = draw_figure(canvas, x, y, FAINT_INK, "  display's share",
                    profile->display_time / MAX(1, profile->frames));
    draw_figure(canvas, x, y + line, INK, "missed frames", profile->missed_frames);
}

/* Breaks lines at spaces where it can. */
static GPtrArray *wrap(const char *text, int columns)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *start = valid; *start;) {
        const char *end = start, *space = NULL;
        for (int i = 0; i < columns && *end && *end != '\n'; i++) {
            end = g_utf8_next_char(end);
            space = *end == ' ' ? end : space;
        }
        end = *end && *end != '\n' && space ? space : end;
        g_ptr_array_add(lines, g_strndup(start, end - start));
        start = end + g_ascii_isspace(*end);
    }
    return lines;
}

typedef enum { AT_TOP, IN_MIDDLE, AT_BOTTOM } Position;

static void draw_words(Canvas *canvas, Rect bounds, Position position, Colour paper,
                       const char *text)
{
    Size cell = canvas_cell(canvas);
    g_autoptr(GPtrArray) lines = wrap(text, MAX(1, bounds.width / cell.width - 2));
    int rows = MIN((int)lines->len, bounds.height / cell.height - 1), columns = 0;
    for (int i = 0; i < rows; i++)
        columns = MAX(columns, g_utf8_strlen(lines->pdata[i], -1));
    Rect box = {.width = position == AT_TOP ? bounds.width : (columns + 2) * cell.width,
                .height = (rows + 1) * cell.height};
    box.x = position == IN_MIDDLE ? (bounds.width - box.width) / 2 : 0;
    box.y = (bounds.height - box.height) * (int)position / AT_BOTTOM;
    canvas_fill(canvas, box, paper);
    for (int i = 0; i < rows; i++)
        canvas_text(canvas, box.x + cell.width, box.y + cell.height / 2 + i * cell.height, INK,
                    lines->pdata[i]);
}

static void draw_help(Canvas *canvas, Rect bounds)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const Control *control = controls; control->keys; control++)
        g_string_append_printf(text, "%-12s%s\n", control->keys, control->effect);
    g_string_append(text, "\nSave any of the game's files to see the change.");
    draw_words(canvas, bounds, IN_MIDDLE, SHADE, text->str);
}

void view_draw(Canvas *canvas, View view)
{
    Rect bounds = canvas_begin(canvas), room = bounds;
    if (view.legend) {
        room.width -= (LEGEND_COLUMNS + 1) * canvas_cell(canvas).width;
        draw_legend(canvas, room.width + canvas_cell(canvas).width, view.run, view.legend);
    }
    draw_game(canvas, room, view.run, view.legend);
    if (view.error)
        draw_words(canvas, bounds, AT_TOP, ALARM, view.error);
    if (view.shows_help)
        draw_help(canvas, bounds);
    if (view.status)
        draw_words(canvas, bounds, AT_BOTTOM, SHADE, view.status);
    canvas_show(canvas);
}
