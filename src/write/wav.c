#include "write/wav.h"

static void append_number(GString *file, guint32 number, int bytes)
{
    for (int i = 0; i < bytes; i++)
        g_string_append_c(file, number >> 8 * i);
}

GBytes *wav_encode(const GArray *samples, int rate)
{
    enum { FORMAT_BYTES = 16, HEADER_BYTES = 36, PCM = 1, CHANNELS = 1, SAMPLE_BYTES = 2 };
    GString *file = g_string_new("RIFF");
    append_number(file, HEADER_BYTES + samples->len * SAMPLE_BYTES, 4);
    g_string_append(file, "WAVEfmt ");
    append_number(file, FORMAT_BYTES, 4);
    append_number(file, PCM, 2);
    append_number(file, CHANNELS, 2);
    append_number(file, rate, 4);
    append_number(file, rate * SAMPLE_BYTES, 4);
    append_number(file, SAMPLE_BYTES, 2);
    append_number(file, 8 * SAMPLE_BYTES, 2);
    g_string_append(file, "data");
    append_number(file, samples->len * SAMPLE_BYTES, 4);
    for (guint i = 0; i < samples->len; i++)
        append_number(file, g_array_index(samples, gint16, i), SAMPLE_BYTES);
    return g_string_free_to_bytes(file);
}
