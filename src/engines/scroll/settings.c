#include "engines/scroll/scroll.h"

#include "base/names.h"
#include "read/marks.h"

enum { GUTTER_LEFT = 1, GUTTER_RIGHT = 2 };

static const Call calls[] = {
    {"void", "bs_scroll", "int8_t dy", "Moves the window that many steps down the map, or up."},
    {"void", "bs_scroll_to", "int16_t y", "Jumps to a position: steps from the top of the map."},
    {"void", "bs_scroll_map", "uint8_t map, int16_t y", "Jumps to a position on another map."},
    {"uint16_t", "bs_scroll_y", "void", "The position of the window."},
    {"uint8_t", "bs_map_at", "uint8_t x, uint16_t y",
     "A quarter cell of the map: 1 if black, 0 if white, or the code of a grey or a letter."},
    {0},
};

/* The window with the columns that smooth motion keeps blank. */
static Rect window_and_gutters(const Scroll *scroll)
{
    Rect window = scroll->window;
    if (scroll->motion == MOTION_SMOOTH) {
        window.x -= GUTTER_LEFT;
        window.width += GUTTER_LEFT + GUTTER_RIGHT;
    }
    return window;
}

bool scroll_is_gutter(const Scroll *scroll, int column, int row)
{
    return rect_holds(window_and_gutters(scroll), column, row) &&
           !rect_holds(scroll->window, column, row);
}

bool scroll_in_field(const Scroll *scroll, int column, int row)
{
    for (int i = 0; i < scroll->field_count; i++)
        if (rect_holds(scroll->fields[i], column, row))
            return true;
    return false;
}

int scroll_moved(const Scroll *scroll, const Map *map, int position, int dy)
{
    int last = scroll_last_position(scroll, map);
    position += dy;
    return scroll->loops ? position - floor_div(position, last) * last : CLAMP(position, 0, last);
}

static bool fail_at_cell(GError **error, const Cells *cells, int column, int row, const char *what)
{
    int scale = cells->pixels_per_cell;
    return fail_at_rect(error, cells->picture, (Rect){column * scale, row * scale, scale, scale},
                        "the cell at column %d, row %d %s", column, row, what);
}

/* At odd positions each cell of the screen shows halves of two cells of the map. */
static bool check_half_steps(const Scroll *scroll, const Map *map, GError **error)
{
    const Cells *cells = map->cells;
    if (scroll->approximates || scroll_last_position(scroll, map) == 0)
        return true;
    for (int i = 0; i < (cells->rows - !scroll->loops) * cells->columns; i++) {
        int column = i % cells->columns, row = i / cells->columns, below = (row + 1) % cells->rows;
        uint8_t upper = cells->codes[i], lower = cells_at(cells, column, below);
        if (character_exists_between(upper, lower))
            continue;
        if (character_is_text(upper) || character_is_text(lower))
            return fail_at_cell(error, cells, column, character_is_text(upper) ? row : below,
                                "is a letter, and the ZX81 has no character for half of one; add "
                                "'half-steps: nearest' to let letters move by whole cells");
        return fail_at_cell(error, cells, column, below,
                            "meets the one above it as grey against half black, for which the ZX81 "
                            "has no character half a step on; make that half all black or all "
                            "white, or add 'half-steps: nearest' to show the grey there as white");
    }
    return true;
}

static bool check_map(const Scroll *scroll, const Map *map, GError **error)
{
    const Cells *cells = map->cells;
    Place file = {.file = cells->picture->path};
    int pixels = cells->pixels_per_cell / 2;
    if (!scroll->loops && map->height < 2 * scroll->window.height)
        return fail_at(error, file,
                       "the map is %d pixels high, but the window needs %d; draw more, or set "
                       "'ends: loop' to repeat it",
                       map->height * pixels, 2 * scroll->window.height * pixels);
    if (scroll->loops && cells->ends_halfway)
        return fail_at(error, file, "a map that loops must be whole cells high; make it %d pixels",
                       (map->height + 1) * pixels);
    for (int i = 0; scroll->motion == MOTION_SMOOTH && i < cells->columns * cells->rows; i++)
        if (!character_is_block(cells->codes[i]))
            return fail_at_cell(error, cells, i % cells->columns, i / cells->columns,
                                "is grey or a letter, which smooth motion cannot show in the "
                                "window; use quarter cells, or 'motion: half-cell'");
    return check_half_steps(scroll, map, error);
}

static bool read_map(Scroll *scroll, Build *build, const Node *node, GError **error)
{
    if (scroll->map_count == MOST_MAPS)
        return fail_at(error, node->place, "there can be at most %d maps", MOST_MAPS);
    Cells *cells = cells_read(build->project, node, scroll->window.width, "the map", error);
    if (!cells)
        return false;
    Map *map = &scroll->maps[scroll->map_count++];
    *map = (Map){name_to_symbol(node->key, scroll->names), cells,
                 2 * cells->rows - cells->ends_halfway, node->place};
    return check_map(scroll, map, error);
}

static bool read_maps(Scroll *scroll, Build *build, const Node *node, GError **error)
{
    if (project_is_one_picture(node))
        return read_map(scroll, build, node, error);
    for (int i = 0; i < node_count(node); i++)
        if (!read_map(scroll, build, node_child(node, i), error))
            return false;
    return scroll->map_count > 0 || fail_at(error, node->place, "'map' names no picture");
}

static bool read_panel(Scroll *scroll, Build *build, const Node *node, GError **error)
{
    if (!node)
        return (scroll->panel = cells_new(ZX81_COLUMNS, ZX81_ROWS));
    if (!(scroll->panel = cells_read_screen(build->project, node, "the panel", error)))
        return false;
    for (int i = 0; i < ZX81_ROWS * ZX81_COLUMNS; i++) {
        int column = i % ZX81_COLUMNS, row = i / ZX81_COLUMNS;
        if (scroll_is_gutter(scroll, column, row) && scroll->panel->codes[i] != 0)
            return fail_at_cell(error, scroll->panel, column, row,
                                "must be white: smooth motion needs one blank column to the left "
                                "of the window and two to its right");
    }
    return true;
}

static bool read_field(Scroll *scroll, const Node *node, GError **error)
{
    Rect field = {0, 0, ZX81_COLUMNS, ZX81_ROWS};
    if (scroll->field_count == MOST_FIELDS)
        return fail_at(error, node->place, "there can be at most %d fields", MOST_FIELDS);
    if (!node_rect(node, (Size){ZX81_COLUMNS, ZX81_ROWS}, &field, error))
        return false;
    Rect clash = rects_intersect(field, window_and_gutters(scroll));
    if (clash.width > 0)
        return fail_at(
            error, node->place,
            "the cell at column %d, row %d is %s; a field must lie in the panel", clash.x, clash.y,
            scroll_is_gutter(scroll, clash.x, clash.y) ? "one that smooth motion keeps blank"
                                                       : "in the window");
    scroll->fields[scroll->field_count++] = field;
    return true;
}

/* The bands above and below the window, and those to either side. */
static void use_whole_panel(Scroll *scroll)
{
    Rect hole = window_and_gutters(scroll);
    int right = hole.x + hole.width, bottom = hole.y + hole.height;
    const Rect bands[] = {{0, 0, ZX81_COLUMNS, hole.y},
                          {0, bottom, ZX81_COLUMNS, ZX81_ROWS - bottom},
                          {0, 0, hole.x, ZX81_ROWS},
                          {right, 0, ZX81_COLUMNS - right, ZX81_ROWS}};
    for (size_t i = 0; i < G_N_ELEMENTS(bands); i++)
        if (bands[i].width > 0 && bands[i].height > 0)
            scroll->fields[scroll->field_count++] = bands[i];
}

static bool read_fields(Scroll *scroll, const Build *build, const Node *node, GError **error)
{
    bool prints = node_find(build->project->root, "fonts");
    if (!node && prints)
        use_whole_panel(scroll);
    if (node && !prints)
        return fail_at(error, node->key_place, "'fields' are where text goes; add 'fonts: rom'");
    if (node && node->kind != NODE_LIST)
        return read_field(scroll, node, error);
    for (int i = 0; node && i < node_count(node); i++)
        if (!read_field(scroll, node_child(node, i), error))
            return false;
    return true;
}

static void declare(const Scroll *scroll, Api *api, bool named)
{
    api_add_calls(api, calls);
    for (int i = 0; i < scroll->map_count; i++) {
        const Map *map = &scroll->maps[i];
        if (named)
            api_add_constant(api, i, "BS_MAP_%s", map->name);
        api_add_constant(api, map->height, "BS_HEIGHT_OF_%s", map->name);
        api_add_constant(api, scroll_last_position(scroll, map), "BS_END_OF_%s", map->name);
    }
}

Scroll *scroll_read(Build *build, const Node *settings, GError **error)
{
    g_autoptr(Scroll) scroll = g_new(Scroll, 1);
    *scroll = (Scroll){settings, {0, 0, ZX81_COLUMNS, ZX81_ROWS}, .names = name_set_new()};
    int motion = MOTION_HALF_CELL, loops = false, approximates = false, blanks = false;
    if (!node_check_map(settings,
                        KEYS("map", "window", "panel", "motion", "ends", "half-steps", "jumps",
                             "fields", "method", "packing"),
                        KEYS("map"), error) ||
        !node_rect(node_find(settings, "window"), (Size){ZX81_COLUMNS, ZX81_ROWS}, &scroll->window,
                   error) ||
        !node_choice(node_find(settings, "motion"), KEYS("half-cell", "smooth"), &motion, error) ||
        !node_choice(node_find(settings, "ends"), KEYS("stop", "loop"), &loops, error) ||
        !node_choice(node_find(settings, "half-steps"), KEYS("exact", "nearest"), &approximates,
                     error) ||
        !node_choice(node_find(settings, "jumps"), KEYS("steady", "blank"), &blanks, error))
        return NULL;
    scroll->motion = motion;
    scroll->loops = loops;
    scroll->jumps_blank = blanks;
    scroll->approximates = approximates;
    const Node *maps = node_find(settings, "map");
    if (!read_maps(scroll, build, maps, error) ||
        !read_panel(scroll, build, node_find(settings, "panel"), error) ||
        !read_fields(scroll, build, node_find(settings, "fields"), error))
        return NULL;
    declare(scroll, build->api, !project_is_one_picture(maps));
    return g_steal_pointer(&scroll);
}

void scroll_free(Scroll *scroll)
{
    for (int i = 0; i < scroll->map_count; i++)
        cells_free(scroll->maps[i].cells);
    g_clear_pointer(&scroll->panel, cells_free);
    g_hash_table_unref(scroll->names);
    g_free(scroll);
}
