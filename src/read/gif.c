/* GIF, a record at a time: giflib's own way of reading a whole file has no limits. */
#include <gif_lib.h>
#include <string.h>

#include "read/formats.h"

enum { CONTROL_BYTES = 4, MILLISECONDS_PER_TICK = 10 };

static const GraphicsControlBlock no_control = {.TransparentColor = NO_TRANSPARENT_COLOR};

typedef struct {
    Place place;
    const uint8_t *next;
    gsize left;
    GifFileType *gif;
    Animation *animation;
    GraphicsControlBlock control; /* of the next frame */
    const Picture *backdrop;      /* what the next frame is drawn over, or NULL */
    Picture *wiped;               /* the backdrop, if it is not one of the frames */
} Decoder;

static int on_read(GifFileType *gif, GifByteType *bytes, int count)
{
    Decoder *decoder = gif->UserData;
    count = MIN((gsize)count, decoder->left);
    memcpy(bytes, decoder->next, count);
    decoder->next += count;
    decoder->left -= count;
    return count;
}

static bool fail_to_read(const Decoder *decoder, int code, GError **error)
{
    const char *reason = GifErrorString(code);
    return fail_at(error, decoder->place, "not a readable GIF (%s); save it again",
                   reason ? reason : "it is damaged");
}

static bool read_extension(Decoder *decoder)
{
    int kind;
    GifByteType *block;
    if (!DGifGetExtension(decoder->gif, &kind, &block))
        return false;
    if (kind == GRAPHICS_EXT_FUNC_CODE && block && block[0] == CONTROL_BYTES)
        DGifExtensionToGCB(CONTROL_BYTES, block + 1, &decoder->control);
    while (block)
        if (!DGifGetExtensionNext(decoder->gif, &block))
            return false;
    return true;
}

static bool read_row(const Decoder *decoder, Picture *frame, int y, uint8_t *row)
{
    const GifImageDesc *image = &decoder->gif->Image;
    if (!DGifGetLine(decoder->gif, row, image->Width))
        return false;
    for (int x = 0; x < image->Width; x++) {
        if (row[x] == decoder->control.TransparentColor)
            continue;
        if (row[x] >= frame->table_size)
            return false;
        int at = (image->Top + y) * frame->width + image->Left + x;
        frame->indices[at] = row[x];
        frame->pixels[at] = frame->table[row[x]];
    }
    return true;
}

static bool read_rows(const Decoder *decoder, Picture *frame)
{
    typedef struct {
        int first, step;
    } Pass;
    static const Pass plain[] = {{0, 1}, {0}}, interlaced[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, {0}};
    const GifImageDesc *image = &decoder->gif->Image;
    g_autofree uint8_t *row = g_malloc(image->Width);
    for (const Pass *pass = image->Interlace ? interlaced : plain; pass->step; pass++)
        for (int y = pass->first; y < image->Height; y += pass->step)
            if (!read_row(decoder, frame, y, row))
                return false;
    return true;
}

static void start_frame(Picture *frame, const ColorMapObject *map, const Picture *backdrop)
{
    Colour table[MOST_TABLE_ENTRIES];
    for (int i = 0; i < map->ColorCount; i++)
        table[i] = colour_of(map->Colors[i].Red, map->Colors[i].Green, map->Colors[i].Blue, 0xff);
    picture_set_table(frame, table, map->ColorCount);
    if (backdrop) {
        memcpy(frame->pixels, backdrop->pixels, sizeof(Colour) * frame->width * frame->height);
        memcpy(frame->indices, backdrop->indices, frame->width * frame->height);
    }
}

/* "Background" means transparent, as it does in browsers. */
static void dispose(Decoder *decoder, const Picture *frame, const ColorMapObject *map, Rect area)
{
    int mode = decoder->control.DisposalMode;
    decoder->control = no_control;
    if (mode == DISPOSE_PREVIOUS)
        return;
    g_clear_pointer(&decoder->wiped, picture_free);
    decoder->backdrop = frame;
    if (mode != DISPOSE_BACKGROUND)
        return;
    decoder->backdrop = decoder->wiped = picture_new(frame->path, frame->width, frame->height);
    start_frame(decoder->wiped, map, frame);
    for (int y = area.y; y < area.y + area.height; y++)
        memset(&decoder->wiped->pixels[y * frame->width + area.x], 0, sizeof(Colour) * area.width);
}

static bool read_frame(Decoder *decoder, GError **error)
{
    GifFileType *gif = decoder->gif;
    if (!DGifGetImageDesc(gif))
        return fail_to_read(decoder, gif->Error, error);
    Rect area = {gif->Image.Left, gif->Image.Top, gif->Image.Width, gif->Image.Height};
    const ColorMapObject *map = gif->Image.ColorMap ? gif->Image.ColorMap : gif->SColorMap;
    if (!map)
        return fail_to_read(decoder, D_GIF_ERR_NO_COLOR_MAP, error);
    if (!area.width || !area.height || area.x + area.width > gif->SWidth ||
        area.y + area.height > gif->SHeight)
        return fail_to_read(decoder, D_GIF_ERR_IMAGE_DEFECT, error);
    Picture *frame = animation_add_blank(decoder->animation, decoder->place.file,
                                         (Size){gif->SWidth, gif->SHeight},
                                         decoder->control.DelayTime * MILLISECONDS_PER_TICK, error);
    if (!frame)
        return false;
    start_frame(frame, map, decoder->backdrop);
    if (!read_rows(decoder, frame))
        return fail_to_read(decoder, gif->Error, error);
    dispose(decoder, frame, map, area);
    return true;
}

static bool read_records(Decoder *decoder, GError **error)
{
    for (GifRecordType type = UNDEFINED_RECORD_TYPE; type != TERMINATE_RECORD_TYPE;) {
        if (!DGifGetRecordType(decoder->gif, &type) ||
            (type == EXTENSION_RECORD_TYPE && !read_extension(decoder)))
            return fail_to_read(decoder, decoder->gif->Error, error);
        if (type == IMAGE_DESC_RECORD_TYPE && !read_frame(decoder, error))
            return false;
    }
    return decoder->animation->frames->len > 0 ||
           fail_to_read(decoder, D_GIF_ERR_NO_IMAG_DSCR, error);
}

bool gif_decode(const char *path, GBytes *file, Animation *animation, GError **error)
{
    Decoder decoder = {.place = {.file = path}, .animation = animation, .control = no_control};
    decoder.next = g_bytes_get_data(file, &decoder.left);
    int code = 0;
    if (!(decoder.gif = DGifOpen(&decoder, on_read, &code)))
        return fail_to_read(&decoder, code, error);
    bool read = read_records(&decoder, error);
    g_clear_pointer(&decoder.wiped, picture_free);
    DGifCloseFile(decoder.gif, &code);
    return read;
}
