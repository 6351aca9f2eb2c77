/* PNG through libpng's low-level API. Its simplified one applies gamma, which changes colours. */
#include <png.h>
#include <string.h>

#include "read/formats.h"

typedef struct {
    Place place;
    const uint8_t *next;
    gsize left;
    Animation *animation;
    GError **error;
} Decoder;

static void on_error(png_structp png, const char *message)
{
    Decoder *decoder = png_get_error_ptr(png);
    fail_at(decoder->error, decoder->place, "not a readable PNG (%s); save it again as PNG",
            message);
    png_longjmp(png, 1);
}

static void on_warning(G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED const char *message)
{
}

static void on_read(png_structp png, png_bytep bytes, size_t count)
{
    Decoder *decoder = png_get_io_ptr(png);
    if (count > decoder->left)
        png_error(png, "it ends too soon");
    memcpy(bytes, decoder->next, count);
    decoder->next += count;
    decoder->left -= count;
}

static void read_rows(png_structp png, png_infop info, void *rows, int row_bytes, int height)
{
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < height; y++)
            png_read_row(png, (png_bytep)rows + y * row_bytes, NULL);
}

static void read_indices(png_structp png, png_infop info, Picture *picture)
{
    png_colorp entries = NULL;
    png_bytep alphas = NULL;
    int count = 0, alpha_count = 0;
    png_get_PLTE(png, info, &entries, &count);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    Colour table[MOST_TABLE_ENTRIES];
    for (int i = 0; i < count; i++)
        table[i] = colour_of(entries[i].red, entries[i].green, entries[i].blue,
                             i < alpha_count ? alphas[i] : 0xff);
    picture_set_table(picture, table, count);
    png_set_packing(png);
    read_rows(png, info, picture->indices, picture->width, picture->height);
    for (int i = 0; i < picture->width * picture->height; i++) {
        if (picture->indices[i] >= count)
            png_error(png, "a pixel is not in its palette");
        picture->pixels[i] = table[picture->indices[i]];
    }
}

static void read_colours(png_structp png, png_infop info, Picture *picture)
{
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    png_set_bgr(png);
    read_rows(png, info, picture->pixels, sizeof(Colour) * picture->width, picture->height);
    for (int i = 0; i < picture->width * picture->height; i++)
        picture->pixels[i] = GUINT32_FROM_LE(picture->pixels[i]);
}

static bool decode(png_structp png, png_infop info, Decoder *decoder)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_read_fn(png, decoder, on_read);
    /* Texts and profiles, which could expand hugely, are passed over. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    Size size = {png_get_image_width(png, info), png_get_image_height(png, info)};
    Picture *picture =
        animation_add_blank(decoder->animation, decoder->place.file, size, 0, decoder->error);
    if (!picture)
        return false;
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE)
        read_indices(png, info, picture);
    else
        read_colours(png, info, picture);
    return true;
}

bool png_decode(const char *path, GBytes *file, Animation *animation, GError **error)
{
    Decoder decoder = {.place = {.file = path}, .animation = animation, .error = error};
    decoder.next = g_bytes_get_data(file, &decoder.left);
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoder, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    bool decoded = decode(png, info, &decoder);
    png_destroy_read_struct(&png, &info, NULL);
    return decoded;
}
