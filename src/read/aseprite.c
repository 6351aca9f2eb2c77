/* Aseprite's own files. Each frame is flattened as the editor shows it. */
#include <string.h>

#include "read/formats.h"
#include "read/inflate.h"

enum { MOST_LAYERS = 1024, MOST_TILESETS = 256, MOST_CEL_PIXELS = 4 * MOST_PICTURE_PIXELS };
enum { HEADER_BYTES = 128, FRAME_MAGIC = 0xf1fa };
enum { HAS_LAYER_OPACITY = 1, HAS_GROUP_OPACITY = 2 };
enum { LAYER_VISIBLE = 1, LAYER_BACKGROUND = 8, LAYER_REFERENCE = 64 };
enum { KIND_IMAGE, KIND_GROUP, KIND_TILEMAP };
enum { CEL_RAW, CEL_LINKED, CEL_PACKED, CEL_TILEMAP };
enum { TILESET_EXTERNAL = 1, TILESET_INSIDE = 2 };
enum { DEPTH_INDEXED = 8, DEPTH_GREY = 16, DEPTH_RGBA = 32 };

enum {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_OLDEST_PALETTE = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_TILESET = 0x2023,
};

/* Part of the file. Reading past its end gives zeros, and is remembered. */
typedef struct {
    const uint8_t *next;
    size_t left;
    bool overrun;
} Span;

typedef struct {
    char *name;
    int level;
    bool visible, background, blends; /* the first and last take its groups into account */
    int opacity;                      /* likewise */
    uint32_t tileset;
} Layer;

typedef struct {
    Size tile;
    uint32_t count;
    uint8_t *pixels; /* tile after tile */
} Tileset;

typedef struct {
    int layer, opacity, type;
    int lift; /* its z-index */
    Point at;
    Span data;
} Cel;

typedef struct {
    Place place;
    Animation *animation;
    Size size;
    int frame_count, depth, flags, clear_index;
    Colour table[MOST_TABLE_ENTRIES];
    int table_size;
    bool has_new_palette;
    Layer layers[MOST_LAYERS];
    int layer_count;
    Tileset tilesets[MOST_TILESETS];
    GArray *cels;       /* of this frame */
    GHashTable *shared; /* every Cel that a later one may link to, by cel_key */
    int64_t spent;      /* pixels unpacked or drawn */
} Decoder;

static Span take_span(Span *span, size_t count)
{
    span->overrun |= count > span->left;
    Span part = {span->next, MIN(count, span->left), span->overrun};
    span->next += part.left;
    span->left -= part.left;
    return part;
}

static uint32_t take(Span *span, int bytes)
{
    Span part = take_span(span, bytes);
    uint32_t value = 0;
    for (size_t i = 0; i < part.left; i++)
        value |= (uint32_t)part.next[i] << 8 * i;
    return value;
}

/* A block that starts with its own size. */
static Span take_block(Span *span)
{
    uint32_t size = take(span, 4);
    return take_span(span, (size_t)size - 4);
}

static Size take_size(Span *span)
{
    int width = take(span, 2);
    return (Size){width, take(span, 2)};
}

static char *take_text(Span *span)
{
    Span text = take_span(span, take(span, 2));
    return g_utf8_make_valid((const char *)text.next, text.left);
}

static bool fail_damaged(const Decoder *decoder, GError **error)
{
    return fail_at(error, decoder->place,
                   "this Aseprite file is damaged or cut short, in frame %u; save it again",
                   MAX(1, decoder->animation->frames->len));
}

static bool spend(Decoder *decoder, int64_t pixels, GError **error)
{
    decoder->spent += pixels;
    return (pixels <= MOST_PICTURE_PIXELS && decoder->spent <= MOST_CEL_PIXELS) ||
           fail_at(error, decoder->place,
                   "its cels and tiles are over the limit of %d pixels each and %d in all",
                   MOST_PICTURE_PIXELS, MOST_CEL_PIXELS);
}

static uint8_t *unpack(Decoder *decoder, Span data, int64_t count, int item_bytes, GError **error)
{
    if (!spend(decoder, count + data.left, error))
        return NULL;
    g_autofree uint8_t *bytes = g_malloc(count * item_bytes + 1);
    if (inflate_exactly(data.next, data.left, bytes, count * item_bytes))
        return g_steal_pointer(&bytes);
    fail_damaged(decoder, error);
    return NULL;
}

static void set_entry(Decoder *decoder, uint32_t index, Colour colour)
{
    if (index < MOST_TABLE_ENTRIES) {
        decoder->table[index] = colour;
        decoder->table_size = MAX(decoder->table_size, (int)index + 1);
    }
}

static void read_old_palette(Decoder *decoder, Span *chunk, int brightest)
{
    for (int packets = take(chunk, 2), index = 0; packets > 0 && !chunk->overrun; packets--) {
        index += take(chunk, 1);
        int count = take(chunk, 1);
        for (int i = 0; i < (count ? count : MOST_TABLE_ENTRIES); i++) {
            int red = take(chunk, 1), green = take(chunk, 1), blue = take(chunk, 1);
            set_entry(decoder, index++,
                      colour_of(red * 255 / brightest, green * 255 / brightest,
                                blue * 255 / brightest, 0xff));
        }
    }
}

static void read_palette(Decoder *decoder, Span *chunk)
{
    decoder->has_new_palette = true;
    take(chunk, 4);
    uint32_t first = take(chunk, 4), last = take(chunk, 4);
    take_span(chunk, 8);
    for (uint32_t index = first; index <= last && !chunk->overrun; index++) {
        bool named = take(chunk, 2) & 1;
        uint32_t rgba = take(chunk, 4);
        set_entry(decoder, index, colour_of(rgba, rgba >> 8, rgba >> 16, rgba >> 24));
        if (named)
            take_span(chunk, take(chunk, 2));
    }
}

static bool read_layer(Decoder *decoder, Span *chunk, GError **error)
{
    if (decoder->layer_count == MOST_LAYERS)
        return fail_at(error, decoder->place, "the file is over the limit of %d layers",
                       MOST_LAYERS);
    int flags = take(chunk, 2), kind = take(chunk, 2), level = take(chunk, 2);
    take_size(chunk);
    int blend_mode = take(chunk, 2), opacity = take(chunk, 4) & 0xff;
    bool mixes = kind != KIND_GROUP || decoder->flags & HAS_GROUP_OPACITY;
    Layer layer = {.name = take_text(chunk),
                   .level = level,
                   .visible = flags & LAYER_VISIBLE && !(flags & LAYER_REFERENCE),
                   .background = flags & LAYER_BACKGROUND,
                   .blends = mixes && blend_mode,
                   .opacity = mixes && decoder->flags & HAS_LAYER_OPACITY ? opacity : 0xff};
    layer.tileset = kind == KIND_TILEMAP ? take(chunk, 4) : 0;
    int group = decoder->layer_count - 1;
    while (group >= 0 && decoder->layers[group].level >= level)
        group--;
    if (group >= 0) {
        layer.visible &= decoder->layers[group].visible;
        layer.blends |= decoder->layers[group].blends;
        layer.opacity = layer.opacity * decoder->layers[group].opacity / 255;
    }
    decoder->layers[decoder->layer_count++] = layer;
    return true;
}

static bool read_tags(Decoder *decoder, Span *chunk, GError **error)
{
    int count = take(chunk, 2);
    take_span(chunk, 8);
    for (int i = 0; i < count; i++) {
        int first = take(chunk, 2), last = take(chunk, 2), order = take(chunk, 1);
        take_span(chunk, 12);
        g_autofree char *name = take_text(chunk);
        if (chunk->overrun || order > PLAY_PINGPONG_REVERSE)
            return fail_damaged(decoder, error);
        /* Aseprite itself can leave a tag's end past the last frame. */
        Tag tag = {name, first, MIN(last, decoder->frame_count - 1), order};
        if (!animation_add_tag(decoder->animation, tag, decoder->frame_count, decoder->place,
                               error))
            return false;
    }
    return true;
}

static bool read_tileset(Decoder *decoder, Span *chunk, GError **error)
{
    uint32_t id = take(chunk, 4), flags = take(chunk, 4), count = take(chunk, 4);
    Size tile = take_size(chunk);
    take_span(chunk, 16);
    g_autofree char *name = take_text(chunk);
    if (id >= MOST_TILESETS || decoder->tilesets[id].pixels || !tile.width || !tile.height)
        return fail_damaged(decoder, error);
    if (!(flags & TILESET_INSIDE))
        return fail_at(error, decoder->place,
                       "the tileset '%s' is kept in another file; export the frames as a sheet",
                       name);
    take_span(chunk, flags & TILESET_EXTERNAL ? 8 : 0);
    Span data = take_span(chunk, take(chunk, 4));
    int64_t pixels = (int64_t)MIN(count, MOST_CEL_PIXELS) * tile.width * tile.height;
    decoder->tilesets[id] =
        (Tileset){tile, count, unpack(decoder, data, pixels, decoder->depth / 8, error)};
    return decoder->tilesets[id].pixels;
}

static void *cel_key(int frame, int layer)
{
    return GINT_TO_POINTER(frame * MOST_LAYERS + layer);
}

static bool read_cel(Decoder *decoder, Span *chunk, GError **error)
{
    Cel cel = {.layer = take(chunk, 2)};
    cel.at.x = (int16_t)take(chunk, 2);
    cel.at.y = (int16_t)take(chunk, 2);
    cel.opacity = take(chunk, 1);
    cel.type = take(chunk, 2);
    cel.lift = (int16_t)take(chunk, 2);
    take_span(chunk, 5);
    cel.data = *chunk;
    if (cel.type == CEL_LINKED) {
        const Cel *twin = g_hash_table_lookup(decoder->shared, cel_key(take(chunk, 2), cel.layer));
        cel.type = twin ? twin->type : CEL_LINKED;
        cel.data = twin ? twin->data : cel.data;
    }
    if (cel.layer >= decoder->layer_count || cel.type == CEL_LINKED || cel.type > CEL_TILEMAP ||
        !g_hash_table_insert(decoder->shared,
                             cel_key(decoder->animation->frames->len - 1, cel.layer),
                             g_memdup2(&cel, sizeof cel)))
        return fail_damaged(decoder, error);
    g_array_append_val(decoder->cels, cel);
    return spend(decoder, 2 * sizeof cel, error);
}

static bool read_chunk(Decoder *decoder, Span *chunk, GError **error)
{
    int type = take(chunk, 2);
    if (type == CHUNK_PALETTE)
        read_palette(decoder, chunk);
    if ((type == CHUNK_OLD_PALETTE || type == CHUNK_OLDEST_PALETTE) && !decoder->has_new_palette)
        read_old_palette(decoder, chunk, type == CHUNK_OLD_PALETTE ? 255 : 63);
    bool read = type == CHUNK_LAYER     ? read_layer(decoder, chunk, error)
                : type == CHUNK_CEL     ? read_cel(decoder, chunk, error)
                : type == CHUNK_TAGS    ? read_tags(decoder, chunk, error)
                : type == CHUNK_TILESET ? read_tileset(decoder, chunk, error)
                                        : true;
    return read && (!chunk->overrun || fail_damaged(decoder, error));
}

static Colour colour_at(const Decoder *decoder, const Layer *layer, const uint8_t *pixel)
{
    if (decoder->depth == DEPTH_RGBA)
        return colour_of(pixel[0], pixel[1], pixel[2], pixel[3]);
    if (decoder->depth == DEPTH_GREY)
        return colour_of(pixel[0], pixel[0], pixel[0], pixel[1]);
    return *pixel == decoder->clear_index && !layer->background ? 0 : decoder->table[*pixel];
}

/* Draws a cel's pixels, or one of its tiles. */
static void draw(const Decoder *decoder, const Cel *cel, const uint8_t *pixels, Rect box,
                 Flips flips, Picture *frame)
{
    const Layer *layer = &decoder->layers[cel->layer];
    int opacity = (cel->opacity * layer->opacity + 127) / 255;
    Rect shown = rects_intersect(box, picture_bounds(frame));
    for (int y = shown.y; y < shown.y + shown.height; y++) {
        for (int x = shown.x; x < shown.x + shown.width; x++) {
            int u = flips.across ? box.x + box.width - 1 - x : x - box.x;
            int v = flips.down ? box.y + box.height - 1 - y : y - box.y;
            if (flips.diagonal && (u >= box.height || v >= box.width))
                continue;
            const uint8_t *pixel =
                pixels +
                (flips.diagonal ? u * box.width + v : v * box.width + u) * (decoder->depth / 8);
            Colour colour = colour_at(decoder, layer, pixel);
            Colour alpha = (colour_alpha(colour) * opacity + 127) / 255;
            Colour *target = &frame->pixels[y * frame->width + x];
            *target = colour_over(alpha << 24 | (colour & RGB_BITS), *target);
            if (frame->indices && alpha)
                frame->indices[y * frame->width + x] = *pixel;
        }
    }
}

static bool draw_tilemap(Decoder *decoder, const Cel *cel, Picture *frame, GError **error)
{
    Span data = cel->data;
    Size cells = take_size(&data);
    int bits = take(&data, 2);
    uint32_t id_mask = take(&data, 4), across = take(&data, 4), down = take(&data, 4);
    uint32_t diagonal = take(&data, 4), number = decoder->layers[cel->layer].tileset;
    take_span(&data, 10);
    if (bits != 32 || number >= MOST_TILESETS || !decoder->tilesets[number].pixels)
        return fail_damaged(decoder, error);
    const Tileset *tileset = &decoder->tilesets[number];
    int64_t count = (int64_t)cells.width * cells.height;
    int64_t area = (int64_t)tileset->tile.width * tileset->tile.height;
    g_autofree uint8_t *map = unpack(decoder, data, count, 4, error);
    if (!map || !spend(decoder, count * area, error))
        return false;
    Span entries = {map, 4 * count, false};
    for (int i = 0; i < count; i++) {
        uint32_t entry = take(&entries, 4), id = entry & id_mask;
        Rect box = {cel->at.x + i % cells.width * tileset->tile.width,
                    cel->at.y + i / cells.width * tileset->tile.height, tileset->tile.width,
                    tileset->tile.height};
        if (id < tileset->count)
            draw(decoder, cel, tileset->pixels + id * area * (decoder->depth / 8), box,
                 (Flips){entry & across, entry & down, entry & diagonal}, frame);
    }
    return true;
}

static bool draw_cel(Decoder *decoder, const Cel *cel, Picture *frame, GError **error)
{
    const Layer *layer = &decoder->layers[cel->layer];
    if (!layer->visible)
        return true;
    if (layer->blends)
        return fail_at(error, decoder->place,
                       "the layer '%s' has a blend mode; merge it down, hide it, or export a sheet",
                       layer->name);
    if (cel->type == CEL_TILEMAP)
        return draw_tilemap(decoder, cel, frame, error);
    Span data = cel->data;
    Size size = take_size(&data);
    int64_t count = (int64_t)size.width * size.height;
    int pixel_bytes = decoder->depth / 8;
    g_autofree uint8_t *unpacked = NULL;
    if (cel->type == CEL_PACKED ? !(unpacked = unpack(decoder, data, count, pixel_bytes, error))
                                : !spend(decoder, count, error))
        return false;
    if (!unpacked && (int64_t)data.left < count * pixel_bytes)
        return fail_damaged(decoder, error);
    draw(decoder, cel, unpacked ? unpacked : data.next,
         (Rect){cel->at.x, cel->at.y, size.width, size.height}, (Flips){0}, frame);
    return true;
}

static int back_to_front(const void *left, const void *right)
{
    const Cel *a = left, *b = right;
    int order = a->layer + a->lift - (b->layer + b->lift);
    return order ? order : a->lift - b->lift;
}

static bool read_frame(Decoder *decoder, Span *file, int usual_milliseconds, GError **error)
{
    Span span = take_block(file);
    int magic = take(&span, 2);
    uint32_t old_count = take(&span, 2), milliseconds = take(&span, 4) & 0xffff;
    uint32_t count = take(&span, 4);
    Picture *frame =
        animation_add_blank(decoder->animation, decoder->place.file, decoder->size,
                            milliseconds ? (int)milliseconds : usual_milliseconds, error);
    if (!frame)
        return false;
    if (span.overrun || magic != FRAME_MAGIC)
        return fail_damaged(decoder, error);
    g_array_set_size(decoder->cels, 0);
    decoder->has_new_palette = false;
    for (count = count ? count : old_count; count > 0; count--) {
        Span chunk = take_block(&span);
        if (!read_chunk(decoder, &chunk, error))
            return false;
    }
    if (decoder->depth == DEPTH_INDEXED)
        picture_set_table(frame, decoder->table, decoder->table_size);
    g_array_sort(decoder->cels, back_to_front);
    for (guint i = 0; i < decoder->cels->len; i++)
        if (!draw_cel(decoder, &g_array_index(decoder->cels, Cel, i), frame, error))
            return false;
    return true;
}

static bool read_file(Decoder *decoder, Span file, GError **error)
{
    Span header = take_span(&file, HEADER_BYTES);
    take_span(&header, 6);
    decoder->frame_count = take(&header, 2);
    decoder->size = take_size(&header);
    decoder->depth = take(&header, 2);
    decoder->flags = take(&header, 4);
    int usual_milliseconds = take(&header, 2);
    take_span(&header, 8);
    decoder->clear_index = take(&header, 1);
    int depth = decoder->depth;
    if (header.overrun || decoder->frame_count == 0 ||
        (depth != DEPTH_INDEXED && depth != DEPTH_GREY && depth != DEPTH_RGBA))
        return fail_damaged(decoder, error);
    for (int i = 0; i < decoder->frame_count; i++)
        if (!read_frame(decoder, &file, usual_milliseconds, error))
            return false;
    return true;
}

bool aseprite_decode(const char *path, GBytes *file, Animation *animation, GError **error)
{
    g_autofree Decoder *decoder = g_new0(Decoder, 1);
    g_autoptr(GArray) cels = g_array_new(FALSE, FALSE, sizeof(Cel));
    g_autoptr(GHashTable) shared = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    decoder->place.file = path;
    decoder->animation = animation;
    decoder->cels = cels;
    decoder->shared = shared;
    bool read = read_file(
        decoder, (Span){g_bytes_get_data(file, NULL), g_bytes_get_size(file), false}, error);
    for (int i = 0; i < decoder->layer_count; i++)
        g_free(decoder->layers[i].name);
    for (int i = 0; i < MOST_TILESETS; i++)
        g_free(decoder->tilesets[i].pixels);
    return read;
}
