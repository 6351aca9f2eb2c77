/* The files of a build, held in memory until the proof has passed. */
#pragma once

#include "base/error.h"

typedef struct {
    char *name;
    GBytes *contents;
} Output;

typedef struct {
    GPtrArray *files;
} Outputs;

Outputs *outputs_new(void);
void outputs_free(Outputs *outputs);

/* These take over the contents. The format gives the file's name. */
void outputs_add(Outputs *outputs, GBytes *contents, const char *format, ...) G_GNUC_PRINTF(3, 4);
#define outputs_add_text(outputs, text, ...)                                                       \
    outputs_add(outputs, g_string_free_to_bytes(text), __VA_ARGS__)

static inline const Output *outputs_image(const Outputs *outputs)
{
    return outputs->files->pdata[0];
}

/* Fails if writing to `folder` would replace one of the files at the paths in `inputs`. */
bool outputs_spare_inputs(const Outputs *outputs, const char *folder, const GPtrArray *inputs,
                          GError **error);

/* Writes every file or none: earlier outputs are replaced only when all the new ones are stored. */
bool outputs_write(const Outputs *outputs, const char *folder, GError **error);
