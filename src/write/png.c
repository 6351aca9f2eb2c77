#include "write/png.h"

#include <png.h>

GBytes *png_encode(const Picture *picture)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = picture->width,
        .height = picture->height,
        .format = G_BYTE_ORDER == G_LITTLE_ENDIAN ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB,
    };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = g_malloc(size);
    if (!png_image_write_to_memory(&image, bytes, &size, 0, picture->pixels, 0, NULL))
        g_error("libpng: %s", image.message); /* only memory can have run out */
    return g_bytes_new_take(g_realloc(bytes, size), size);
}
