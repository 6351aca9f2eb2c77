/* Tile layers: their encodings, and the chunks of infinite maps. */
#include <string.h>
#include <zstd.h>

#include "read/inflate.h"
#include "read/tiled/reader.h"

#define BLANKS " \t\r\n"

static bool fail_count(const Chunk *chunk, GError **error)
{
    return fail_at(error, chunk->place,
                   "the layer's data is damaged, or is not %dx%d tiles; save it again from Tiled",
                   chunk->rect.width, chunk->rect.height);
}

static bool decode_csv(const char *text, Chunk *chunk, GError **error)
{
    for (int i = 0; i < chunk->rect.width * chunk->rect.height; i++) {
        text += strspn(text, BLANKS);
        char *end;
        guint64 gid = g_ascii_strtoull(text, &end, 10);
        if (!g_ascii_isdigit(*text) || gid > G_MAXUINT32)
            return fail_count(chunk, error);
        chunk->gids[i] = gid;
        text = end + strspn(end, BLANKS);
        text += *text == ',';
    }
    return !text[strspn(text, BLANKS)] || fail_count(chunk, error);
}

static bool decode_base64(const char *text, const char *compression, Chunk *chunk, GError **error)
{
    if (text[strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+/=" BLANKS)])
        return fail_count(chunk, error);
    size_t packed_size, size = sizeof(uint32_t) * chunk->rect.width * chunk->rect.height;
    g_autofree uint8_t *packed = g_base64_decode(text, &packed_size);
    bool whole = packed_size == size;
    if (g_strv_contains(KEYS("zlib", "gzip"), compression))
        whole = inflate_exactly(packed, packed_size, chunk->gids, size);
    else if (g_str_equal(compression, "zstd"))
        whole = ZSTD_decompress(chunk->gids, size, packed, packed_size) == size;
    else if (*compression)
        return fail_at(error, chunk->place,
                       "the compression '%s' is unknown; choose none, gzip, zlib or zstd",
                       compression);
    else if (whole)
        memcpy(chunk->gids, packed, size);
    for (size_t i = 0; whole && i < size / sizeof(uint32_t); i++)
        chunk->gids[i] = GUINT32_FROM_LE(chunk->gids[i]);
    return whole || fail_count(chunk, error);
}

static bool check_cells(int64_t cells, Place place, GError **error)
{
    return cells <= MOST_MAP_CELLS ||
           fail_at(error, place, "the map is over the limit of %d cells in all its layers",
                   MOST_MAP_CELLS);
}

static bool read_chunk(TiledReader *reader, Layer *layer, const Node *node, GError **error)
{
    Size size;
    Point corner = {0};
    if (!read_size(node, "width", "height", &size, error) ||
        (node != layer->node && !read_point(node, "x", "y", &corner, error)) ||
        !check_cells(reader->cells += size.width * size.height, node->place, error))
        return false;
    Chunk chunk = {{corner.x, corner.y, size.width, size.height},
                   g_new(uint32_t, size.width * size.height),
                   node->place};
    g_array_append_val(layer->chunks, chunk);
    const char *encoding = text_at(layer->node, "encoding");
    if (g_str_equal(encoding, "base64"))
        return decode_base64(text_at(node, "data"), text_at(layer->node, "compression"), &chunk,
                             error);
    if (*encoding && !g_str_equal(encoding, "csv"))
        return fail_at(error, node->place, "the encoding '%s' is unknown; choose CSV or Base64",
                       encoding);
    return decode_csv(text_at(node, "data"), &chunk, error);
}

static void chunk_clear(void *chunk)
{
    g_free(((Chunk *)chunk)->gids);
}

bool layer_read_chunks(TiledReader *reader, Layer *layer, GError **error)
{
    layer->chunks = g_array_new(FALSE, FALSE, sizeof(Chunk));
    g_array_set_clear_func(layer->chunks, chunk_clear);
    for (int i = 0; i < count_at(layer->node, "chunks"); i++)
        if (!read_chunk(reader, layer, item_at(layer->node, "chunks", i), error))
            return false;
    const char *data = text_at(layer->node, "data");
    bool in_chunks = layer->chunks->len > 0 || flag_at(reader->root, "infinite", false);
    return (in_chunks && !data[strspn(data, BLANKS)]) ||
           read_chunk(reader, layer, layer->node, error);
}

static Point chunk_cell(const Chunk *chunk, int index)
{
    return (Point){chunk->rect.x + index % chunk->rect.width,
                   chunk->rect.y + index / chunk->rect.width};
}

static bool crop_to_tiles(TiledMap *map, GError **error)
{
    Point least = {G_MAXINT, G_MAXINT}, most = {G_MININT, G_MININT};
    for (guint i = 0; i < map->layers->len; i++) {
        const GArray *chunks = ((Layer *)map->layers->pdata[i])->chunks;
        for (guint j = 0; chunks && j < chunks->len; j++) {
            const Chunk *chunk = &g_array_index(chunks, Chunk, j);
            for (int k = 0; k < chunk->rect.width * chunk->rect.height; k++) {
                if (!(chunk->gids[k] & GID_BITS))
                    continue;
                Point cell = chunk_cell(chunk, k);
                least = (Point){MIN(least.x, cell.x), MIN(least.y, cell.y)};
                most = (Point){MAX(most.x, cell.x), MAX(most.y, cell.y)};
            }
        }
    }
    if (most.x < least.x)
        return fail_at(error, map->place, "this infinite map has no tiles, and so no size");
    map->reader->origin = least;
    map->size = (Size){most.x - least.x + 1, most.y - least.y + 1};
    return MAX(map->size.width, map->size.height) <= LARGEST_MAP_SIDE ||
           fail_at(error, map->place,
                   "the tiles span %dx%d cells, over the limit of %d a side; is there a stray one?",
                   map->size.width, map->size.height, LARGEST_MAP_SIDE);
}

static bool place_chunk(TiledMap *map, Layer *layer, const Chunk *chunk, GError **error)
{
    Point origin = map->reader->origin;
    Rect bounds = {origin.x, origin.y, map->size.width, map->size.height};
    for (int i = 0; i < chunk->rect.width * chunk->rect.height; i++) {
        Point cell = chunk_cell(chunk, i);
        if (!(chunk->gids[i] & GID_BITS))
            continue;
        if (!rect_holds(bounds, cell.x, cell.y))
            return fail_at(error, chunk->place, "the tile at (%d, %d) lies outside the %dx%d map",
                           cell.x, cell.y, bounds.width, bounds.height);
        const TiledTile *tile = tiled_tile(map, chunk->gids[i], chunk->place, error);
        if (!tile)
            return false;
        layer->face.cells[(cell.y - origin.y) * bounds.width + cell.x - origin.x] = tile;
    }
    return true;
}

bool map_make_cells(TiledMap *map, GError **error)
{
    const Node *root = map->reader->root;
    if (flag_at(root, "infinite", false) ? !crop_to_tiles(map, error)
                                         : !read_size(root, "width", "height", &map->size, error))
        return false;
    int64_t cells = 0;
    for (guint i = 0; i < map->layers->len; i++) {
        Layer *layer = map->layers->pdata[i];
        if (!layer->chunks)
            continue;
        if (!check_cells(cells += map->size.width * map->size.height, map->place, error))
            return false;
        layer->face.cells = g_new0(const TiledTile *, map->size.width * map->size.height);
        for (guint j = 0; j < layer->chunks->len; j++)
            if (!place_chunk(map, layer, &g_array_index(layer->chunks, Chunk, j), error))
                return false;
        g_clear_pointer(&layer->chunks, g_array_unref);
    }
    return true;
}
