/* Small files in the formats that artists save, from rows as picture_from_rows takes them. */
#pragma once

#include "support/pictures.h"

/* Each digit is an index. */
const char *scratch_write_indexed(Scratch *scratch, const char *name, const char *rows,
                                  const Colour *table, int table_size);

/* An indexed Aseprite file, chunk by chunk. Index 0 is transparent. */
typedef struct {
    GByteArray *bytes;
    int frame_start;
} AsepriteFile;

enum { ASEPRITE_VISIBLE = 1, ASEPRITE_GROUP = 1 };

AsepriteFile aseprite_begin(Size size, const Colour *table, int table_size, int milliseconds);
void aseprite_next_frame(AsepriteFile *file, int milliseconds);
void aseprite_layer(AsepriteFile *file, int flags, int kind, int level, int blend_mode);
void aseprite_tag(AsepriteFile *file, const char *name, int first, int last, int order);
void aseprite_cel(AsepriteFile *file, int layer, Point at, int z_index, const char *rows);
void aseprite_link(AsepriteFile *file, int layer, Point at, int frame);
/* Frees the bytes. */
const char *scratch_write_aseprite(Scratch *scratch, const char *name, AsepriteFile *file);
