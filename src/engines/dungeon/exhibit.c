#include "engines/dungeon/exhibit.h"

enum { TEXTURES_PER_ROW = 4, LARGEST_CELL = 32, LARGEST_CHART = 512 };

static void paint_texture(Art *art, const Level *level, int number, Rect box)
{
    const Texture *texture = &level->textures[number];
    const uint8_t pens[] = {[TEXEL_BLACK] = texture->see_through ? TRANSPARENT : 0,
                            [TEXEL_FIRST] = texture->pens[0],
                            [TEXEL_SECOND] = texture->pens[1],
                            [TEXEL_SHARED] = level->shared_pen};
    for (int y = 0; y < box.height; y++)
        for (int x = 0; x < box.width; x++)
            *art_pen(art, box.x + x, box.y + y) =
                pens[texture_at(texture, (Size){box.width, box.height}, x, y)];
}

Picture *tiles_side_by_side(const TiledTile *const *tiles, int count, Size size, int per_row)
{
    Picture *all = picture_new("tiles", MIN(count, per_row) * size.width,
                               ceil_div(count, per_row) * size.height);
    for (int i = 0; i < count; i++) {
        const Picture *tile = tiles[i]->picture;
        Colour *corner =
            all->pixels + i / per_row * size.height * all->width + i % per_row * size.width;
        for (int y = 0; y < size.height; y++)
            for (int x = 0; x < size.width; x++)
                corner[y * all->width + x] =
                    picture_at(tile, x * tile->width / size.width, y * tile->height / size.height);
    }
    return all;
}

static void exhibit_textures(const Level *level, Exhibits *exhibits)
{
    const TiledTile *tiles[MOST_TEXTURES];
    int side = 0;
    for (int i = 0; i < level->texture_count; i++) {
        tiles[i] = level->textures[i].tile;
        side = MAX(side, MAX(level->textures[i].size.width, level->textures[i].size.height));
    }
    Picture *source =
        tiles_side_by_side(tiles, level->texture_count, (Size){side, side}, TEXTURES_PER_ROW);
    Art *shown = art_new((Size){source->width, source->height}, TRANSPARENT);
    for (int i = 0; i < level->texture_count; i++)
        paint_texture(shown, level, i,
                      (Rect){i % TEXTURES_PER_ROW * side, i / TEXTURES_PER_ROW * side, side, side});
    exhibits_add(exhibits, level->name, "its tiles", (Exhibit){.source = source, .shown = shown});
}

static char *describe_properties(const TiledObject *object)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < node_count(object->properties); i++) {
        const Node *property = node_child(object->properties, i);
        if (property->text && property_of(object->properties, property->key))
            g_string_append_printf(text, "%s%s: %s", text->len ? " · " : "", property->key,
                                   property->text);
    }
    return g_string_free(text, FALSE);
}

/* A pin has its object's id, which is how Tiled and the properties name it. */
static Chart *chart_level(const Level *level, Exhibits *exhibits)
{
    Size cells = level->size;
    int side = LARGEST_CELL;
    while (side * MAX(cells.width, cells.height) > LARGEST_CHART)
        side /= 2;
    Art *art = art_new((Size){cells.width * side, cells.height * side}, TRANSPARENT);
    for (int i = 0; i < cells.width * cells.height; i++)
        if (level->blocks[i] & BLOCK_VISIBLE)
            paint_texture(art, level, level->blocks[i] & BLOCK_TEXTURE,
                          (Rect){i % cells.width * side, i / cells.width * side, side, side});
    Chart *chart = exhibits_add_chart(exhibits, level->name, cells, art);
    for (guint i = 0; i < level->map->objects->len; i++) {
        const TiledObject *object = level->map->objects->pdata[i];
        g_autofree char *remark = describe_properties(object);
        chart_add_pin(chart, object->cell, object->id, object->name, object->class_name, remark);
    }
    return chart;
}

/* Starts a new step after each move that fires a trigger. */
static void trace_route(const Adventure *adventure, const GByteArray *route, Chart **charts,
                        Exhibits *exhibits)
{
    g_autofree World *world = world_new(adventure);
    Player player = {.adventure = adventure, .world = world};
    rules_begin(&player);
    for (guint i = 0, first = 0; i < route->len; i++) {
        int level = player.level;
        Point from = player.pose.cell;
        rules_move(&player, route->data[i]);
        Point to = player.pose.cell;
        /* A door leads two cells on. Teleports and wrapping edges leave a gap. */
        if (player.level == level && ABS(to.x - from.x) + ABS(to.y - from.y) <= 2)
            chart_add_leg(charts[level], from, to);
        if (player.fired == NO_TRIGGER)
            continue;
        g_autofree char *moves = moves_spell(route->data + first, i + 1 - first);
        exhibits_add_step(exhibits, moves, charts[level],
                          script_trigger(&adventure->scripts[level], player.fired)->object->id);
        first = i + 1;
    }
}

void levels_exhibit(const GPtrArray *levels, const Adventure *adventure, const Solution *solution,
                    Exhibits *exhibits)
{
    Chart *charts[MOST_LEVELS];
    for (guint i = 0; i < levels->len; i++) {
        exhibit_textures(levels->pdata[i], exhibits);
        charts[i] = chart_level(levels->pdata[i], exhibits);
    }
    if (solution && solution->is_won)
        trace_route(adventure, solution->route, charts, exhibits);
}
