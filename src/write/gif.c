#include "write/gif.h"

#include <gif_lib.h>
#include <math.h>
#include <string.h>

/* Times are in hundredths of a second. Browsers slow a shorter delay down to a tenth. */
enum { SHORTEST_DELAY = 2, LONGEST_DELAY = 60000 };

struct Gif {
    GifFormat format;
    GifFileType *file;
    GByteArray *bytes;
    int frames;
    uint8_t *shown;   /* after the frames written so far */
    uint8_t *pending; /* is written once we know how long it lasts */
    int pending_since;
};

static int area(const Gif *gif)
{
    return gif->format.size.width * gif->format.size.height;
}

static int transparent_pen(const Gif *gif)
{
    return gif->format.pen_count;
}

static int now(const Gif *gif)
{
    return lround(gif->frames * 100 / gif->format.frames_per_second);
}

static int on_write(GifFileType *file, const GifByteType *bytes, int count)
{
    g_byte_array_append(((Gif *)file->UserData)->bytes, bytes, count);
    return count;
}

static void put_header(Gif *gif)
{
    GifFormat format = gif->format;
    GifColorType colours[256] = {0};
    for (int pen = 0; pen < format.pen_count; pen++)
        colours[pen] = (GifColorType){format.palette[pen] >> 16, format.palette[pen] >> 8,
                                      format.palette[pen]};
    int bits = g_bit_storage(transparent_pen(gif));
    EGifSetGifVersion(gif->file, true);
    EGifPutScreenDesc(gif->file, format.size.width * format.pixel_width, format.size.height, 8, 0,
                      &(ColorMapObject){1 << bits, bits, false, colours});
    EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(gif->file, 11, "NETSCAPE2.0");
    EGifPutExtensionBlock(gif->file, 3, (uint8_t[]){1, 0, 0}); /* loop for ever */
    EGifPutExtensionTrailer(gif->file);
}

Gif *gif_new(GifFormat format)
{
    Gif *gif = g_new(Gif, 1);
    *gif = (Gif){.format = format, .bytes = g_byte_array_new()};
    gif->file = EGifOpen(gif, on_write, NULL);
    gif->shown = memset(g_malloc(area(gif)), transparent_pen(gif), area(gif));
    gif->pending = g_malloc0(area(gif));
    put_header(gif);
    return gif;
}

void gif_free(Gif *gif)
{
    if (gif->file)
        EGifCloseFile(gif->file, NULL);
    g_byte_array_unref(gif->bytes);
    g_free(gif->shown);
    g_free(gif->pending);
    g_free(gif);
}

/* At least one pixel, as a frame must have. */
static Rect find_change(const Gif *gif)
{
    Size size = gif->format.size;
    int left = size.width, right = 0, top = size.height, bottom = 0;
    for (int y = 0; y < size.height; y++) {
        const uint8_t *was = gif->shown + y * size.width, *is = gif->pending + y * size.width;
        if (memcmp(was, is, size.width) == 0)
            continue;
        top = MIN(top, y);
        bottom = y + 1;
        for (int x = 0; x < size.width; x++) {
            if (was[x] != is[x]) {
                left = MIN(left, x);
                right = MAX(right, x + 1);
            }
        }
    }
    return bottom ? (Rect){left, top, right - left, bottom - top} : (Rect){0, 0, 1, 1};
}

static void put_pending(Gif *gif)
{
    GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT,
                                    .DelayTime = MAX(SHORTEST_DELAY, now(gif) - gif->pending_since),
                                    .TransparentColor = transparent_pen(gif)};
    GifByteType extension[4];
    EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, EGifGCBToExtension(&control, extension),
                     extension);

    Rect box = find_change(gif);
    int scale = gif->format.pixel_width;
    EGifPutImageDesc(gif->file, box.x * scale, box.y, box.width * scale, box.height, false, NULL);
    g_autofree uint8_t *line = g_malloc(box.width * scale);
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = 0, i = y * gif->format.size.width + box.x; x < box.width; x++, i++) {
            int pen = gif->pending[i] == gif->shown[i] ? transparent_pen(gif) : gif->pending[i];
            for (int copy = 0; copy < scale; copy++)
                line[x * scale + copy] = pen;
        }
        EGifPutLine(gif->file, line, box.width * scale);
    }
    memcpy(gif->shown, gif->pending, area(gif));
    gif->pending_since = now(gif);
}

void gif_add_frame(Gif *gif, const uint8_t *pens)
{
    int age = now(gif) - gif->pending_since;
    if (age >= LONGEST_DELAY ||
        (age >= SHORTEST_DELAY && memcmp(pens, gif->pending, area(gif)) != 0))
        put_pending(gif);
    memcpy(gif->pending, pens, area(gif));
    gif->frames++;
}

GBytes *gif_finish(Gif *gif)
{
    put_pending(gif);
    EGifCloseFile(g_steal_pointer(&gif->file), NULL);
    return g_bytes_new(gif->bytes->data, gif->bytes->len);
}
