/* PNG through libpng's low-level API. Its simplified one applies gamma, which changes colours. */
#include "read/png.h"

#include <png.h>
#include <string.h>

typedef struct {
    Place place;
    const uint8_t *next;
    gsize left;
    Picture *picture;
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

static void read_pixels(png_structp png, png_infop info, Picture *picture)
{
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    png_set_bgr(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < picture->height; y++)
            png_read_row(png, (png_bytep)&picture->pixels[y * picture->width], NULL);
    for (int i = 0; i < picture->width * picture->height; i++)
        picture->pixels[i] = GUINT32_FROM_LE(picture->pixels[i]);
}

static bool decode(png_structp png, png_infop info, Decoder *decoder)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_read_fn(png, decoder, on_read);
    png_read_info(png, info);
    int width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (!picture_check_size(decoder->place, width, height, decoder->error))
        return false;
    decoder->picture = picture_new(decoder->place.file, width, height);
    read_pixels(png, info, decoder->picture);
    return true;
}

Picture *png_decode(const char *path, GBytes *file, GError **error)
{
    Decoder decoder = {.place = {.file = path}, .error = error};
    decoder.next = g_bytes_get_data(file, &decoder.left);
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoder, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (!decode(png, info, &decoder))
        g_clear_pointer(&decoder.picture, picture_free);
    png_destroy_read_struct(&png, &info, NULL);
    return decoder.picture;
}
