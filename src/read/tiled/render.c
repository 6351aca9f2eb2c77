/* A map as the picture that Tiled shows. */
#include <string.h>

#include "read/tiled/reader.h"

enum { MOST_PIXELS_DRAWN = 16 * MOST_PICTURE_PIXELS };

typedef struct {
    const TiledMap *map;
    Picture *picture;
    int64_t drawn;
    Colour transparent; /* in the picture being drawn */
} Canvas;

Colour colour_multiply(Colour a, Colour b)
{
    if (b == UNTINTED)
        return a;
    Colour product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= (a >> shift & 0xff) * (b >> shift & 0xff) / 255 << shift;
    return product;
}

/* Stretches `source` to fill `box`. */
static bool draw(Canvas *canvas, const Layer *layer, const Picture *source, Rect box,
                 GError **error)
{
    if (layer->blend_mode)
        return fail_at(error, layer->blend_mode->place,
                       "the layer '%s' has a blend mode; set it to Normal, or hide the layer",
                       layer->face.name);
    Picture *picture = canvas->picture;
    int left = MAX(0, box.x), right = MIN(picture->width, box.x + box.width);
    int top = MAX(0, box.y), bottom = MIN(picture->height, box.y + box.height);
    canvas->drawn += 1 + (int64_t)MAX(1, right - left) * MAX(0, bottom - top);
    if (canvas->drawn > MOST_PIXELS_DRAWN)
        return fail_at(error, layer->face.place, "the map's layers draw over %d pixels",
                       MOST_PIXELS_DRAWN);
    for (int y = top; y < bottom; y++) {
        int row = (int64_t)(y - box.y) * source->height / box.height;
        for (int x = left; x < right; x++) {
            Colour colour =
                picture_at(source, (int64_t)(x - box.x) * source->width / box.width, row);
            Colour *pixel = &picture->pixels[y * picture->width + x];
            if (colour != canvas->transparent)
                *pixel = colour_over(colour_multiply(colour, layer->tint), *pixel);
        }
    }
    return true;
}

/* A tile stands on the bottom left corner of its cell. */
static bool draw_tile(Canvas *canvas, const Layer *layer, int x, int y, GError **error)
{
    const TiledTile *tile = tiled_cell(canvas->map, &layer->face, x, y);
    if (!tile)
        return true;
    Size cell = canvas->map->tile_size, size = {tile->picture->width, tile->picture->height};
    const Node *tileset = ((const Tileset *)tile->tileset)->node;
    if ((size.width != cell.width || size.height != cell.height) &&
        g_str_equal(text_at(tileset, "tilerendersize"), "grid"))
        return fail_at(error, tileset->place,
                       "the tileset is scaled to the map's grid; set its Tile Render Size to Tile "
                       "Size, and draw it at the size that it is to have");
    Point shift = {layer->face.offset.x + tile->offset.x, layer->face.offset.y + tile->offset.y};
    return draw(canvas, layer, tile->picture,
                (Rect){x * cell.width + shift.x, (y + 1) * cell.height - size.height + shift.y,
                       size.width, size.height},
                error);
}

static bool draw_tiles(Canvas *canvas, const Layer *layer, GError **error)
{
    Size size = canvas->map->size;
    const char *order = text_at(canvas->map->reader->root, "renderorder");
    bool leftwards = g_str_has_prefix(order, "left"), upwards = g_str_has_suffix(order, "up");
    for (int y = 0; y < size.height; y++)
        for (int x = 0; x < size.width; x++)
            if (!draw_tile(canvas, layer, leftwards ? size.width - 1 - x : x,
                           upwards ? size.height - 1 - y : y, error))
                return false;
    return true;
}

static int by_depth(const void *a, const void *b)
{
    const Object *left = *(Object *const *)a, *right = *(Object *const *)b;
    return left->depth - right->depth;
}

static bool draw_objects(Canvas *canvas, const Layer *layer, GError **error)
{
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    for (guint i = 0; i < canvas->map->objects->len; i++) {
        TiledObject *object = canvas->map->objects->pdata[i];
        if (object->layer == &layer->face && object->visible && object->tile)
            g_ptr_array_add(shown, object);
    }
    if (!g_str_equal(text_at(layer->node, "draworder"), "index"))
        g_ptr_array_sort(shown, by_depth);
    for (guint i = 0; i < shown->len; i++) {
        const Object *object = shown->pdata[i];
        const TiledTile *tile = object->face.tile;
        if (object->rotated)
            return fail_at(error, object->face.place,
                           "object %d is rotated, and cannot be drawn; turn it on a tile layer",
                           object->face.id);
        Rect box = object->face.box;
        box.x += tile->offset.x;
        box.y += tile->offset.y;
        if (!draw(canvas, layer, tile->picture, box, error))
            return false;
    }
    return true;
}

/* The start of the first copy of a picture that may repeat along an axis. */
static int first_copy(int64_t position, int size, bool repeats)
{
    return repeats ? position % size - size : CLAMP(position, -FARTHEST, FARTHEST);
}

static bool draw_image(Canvas *canvas, const Layer *layer, GError **error)
{
    const TiledMap *map = canvas->map;
    if (!*text_at(layer->node, "image"))
        return true;
    const Picture *image = reader_picture(map->reader, layer->node, "image", error);
    if (!image ||
        !read_colour(node_find(layer->node, "transparentcolor"), &canvas->transparent, error))
        return false;
    bool across = flag_at(layer->node, "repeatx", false);
    bool down = flag_at(layer->node, "repeaty", false);
    Point offset = layer->face.offset, origin = map->reader->origin;
    int left =
        first_copy(offset.x - (int64_t)origin.x * map->tile_size.width, image->width, across);
    int top = first_copy(offset.y - (int64_t)origin.y * map->tile_size.height, image->height, down);
    for (int y = top; y == top || (down && y < canvas->picture->height); y += image->height)
        for (int x = left; x == left || (across && x < canvas->picture->width); x += image->width)
            if (!draw(canvas, layer, image, (Rect){x, y, image->width, image->height}, error))
                return false;
    return true;
}

Picture *tiled_render(const TiledMap *map, GError **error)
{
    static bool (*const draw_layer[])(Canvas *, const Layer *, GError **) = {
        [LAYER_TILES] = draw_tiles, [LAYER_OBJECTS] = draw_objects, [LAYER_IMAGE] = draw_image};
    int width = map->size.width * map->tile_size.width;
    int height = map->size.height * map->tile_size.height;
    Colour background = 0;
    if (!picture_check_size(map->place, width, height, error) ||
        !read_colour(node_find(map->reader->root, "backgroundcolor"), &background, error))
        return NULL;
    g_autoptr(Picture) picture = picture_new(map->place.file, width, height);
    for (int i = 0; i < width * height; i++)
        picture->pixels[i] = background;
    picture->convertible = map->reader->project->converts_colours;
    Canvas canvas = {.map = map, .picture = picture};
    for (guint i = 0; i < map->layers->len; i++) {
        const Layer *layer = map->layers->pdata[i];
        canvas.transparent = 0;
        if (layer->face.visible && !draw_layer[layer->face.kind](&canvas, layer, error))
            return NULL;
    }
    return g_steal_pointer(&picture);
}
