#include "support/picture_files.h"

#include <png.h>
#include <string.h>
#include <zlib.h>

static GByteArray *indices_of(const char *rows, Size *size)
{
    GByteArray *indices = g_byte_array_new();
    for (const char *c = rows; *c; c++)
        if (*c != '\n')
            g_byte_array_append(indices, &(uint8_t){g_ascii_xdigit_value(*c)}, 1);
    int width = strcspn(rows, "\n");
    *size = (Size){width, indices->len / width};
    return indices;
}

const char *scratch_write_indexed(Scratch *scratch, const char *name, const char *rows,
                                  const Colour *table, int table_size)
{
    Size size;
    g_autoptr(GByteArray) indices = indices_of(rows, &size);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = size.width,
                       .height = size.height,
                       .format = G_BYTE_ORDER == G_LITTLE_ENDIAN ? PNG_FORMAT_BGRA_COLORMAP
                                                                 : PNG_FORMAT_ARGB_COLORMAP,
                       .colormap_entries = table_size};
    const char *path = scratch_path(scratch, name);
    g_assert_true(png_image_write_to_file(&image, path, 0, indices->data, 0, table));
    return path;
}

/* Little-endian numbers. `sizes` has a digit for each. */
static void put(GByteArray *bytes, const char *sizes, const int *values)
{
    for (; *sizes; sizes++, values++)
        for (int i = 0; i < *sizes - '0'; i++)
            g_byte_array_append(bytes, &(uint8_t){(int64_t)*values >> 8 * i}, 1);
}
#define PUT(bytes, sizes, ...) put(bytes, sizes, (const int[]){__VA_ARGS__})

static void put_text(GByteArray *bytes, const char *text)
{
    PUT(bytes, "2", strlen(text));
    g_byte_array_append(bytes, (const uint8_t *)text, strlen(text));
}

static void close_block(GByteArray *bytes, int start)
{
    uint32_t size = GUINT32_TO_LE(bytes->len - start);
    memcpy(bytes->data + start, &size, sizeof size);
}

static int open_chunk(AsepriteFile *file, int type)
{
    enum { CHUNK_COUNT = 6 };
    file->bytes->data[file->frame_start + CHUNK_COUNT]++;
    PUT(file->bytes, "42", 0, type);
    return file->bytes->len - 6;
}

void aseprite_next_frame(AsepriteFile *file, int milliseconds)
{
    enum { FRAME_COUNT = 6 };
    if (file->frame_start)
        close_block(file->bytes, file->frame_start);
    file->frame_start = file->bytes->len;
    file->bytes->data[FRAME_COUNT]++;
    PUT(file->bytes, "42226", 0, 0xf1fa, 0, milliseconds, 0);
}

AsepriteFile aseprite_begin(Size size, const Colour *table, int table_size, int milliseconds)
{
    AsepriteFile file = {g_byte_array_new(), 0};
    PUT(file.bytes, "4222224", 0, 0xa5e0, 0, size.width, size.height, 8, 1);
    while (file.bytes->len < 128)
        PUT(file.bytes, "1", 0);
    aseprite_next_frame(&file, milliseconds);
    int start = open_chunk(&file, 0x2019);
    PUT(file.bytes, "4448", table_size, 0, table_size - 1, 0);
    for (int i = 0; i < table_size; i++)
        PUT(file.bytes, "21111", 0, table[i] >> 16, table[i] >> 8, table[i], 0xff);
    close_block(file.bytes, start);
    return file;
}

void aseprite_layer(AsepriteFile *file, int flags, int kind, int level, int blend_mode)
{
    int start = open_chunk(file, 0x2004);
    PUT(file->bytes, "222424", flags, kind, level, 0, blend_mode, 0xff);
    put_text(file->bytes, "shade");
    close_block(file->bytes, start);
}

void aseprite_tag(AsepriteFile *file, const char *name, int first, int last, int order)
{
    int start = open_chunk(file, 0x2018);
    PUT(file->bytes, "2822184", 1, 0, first, last, order, 0, 0);
    put_text(file->bytes, name);
    close_block(file->bytes, start);
}

void aseprite_cel(AsepriteFile *file, int layer, Point at, int z_index, const char *rows)
{
    Size size;
    g_autoptr(GByteArray) indices = indices_of(rows, &size);
    uint8_t packed[256];
    uLongf packed_size = sizeof packed;
    g_assert_cmpint(compress(packed, &packed_size, indices->data, indices->len), ==, Z_OK);
    int start = open_chunk(file, 0x2005);
    PUT(file->bytes, "222122522", layer, at.x, at.y, 0xff, 2, z_index, 0, size.width, size.height);
    g_byte_array_append(file->bytes, packed, packed_size);
    close_block(file->bytes, start);
}

void aseprite_link(AsepriteFile *file, int layer, Point at, int frame)
{
    int start = open_chunk(file, 0x2005);
    PUT(file->bytes, "2221272", layer, at.x, at.y, 0xff, 1, 0, frame);
    close_block(file->bytes, start);
}

const char *scratch_write_aseprite(Scratch *scratch, const char *name, AsepriteFile *file)
{
    g_autoptr(GByteArray) bytes = g_steal_pointer(&file->bytes);
    close_block(bytes, file->frame_start);
    close_block(bytes, 0);
    return scratch_write_bytes(scratch, name, bytes->data, bytes->len);
}
