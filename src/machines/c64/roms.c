/* The user's own ROMs: apart, or joined in the order BASIC, KERNAL, characters. */
#include <string.h>

#include "machines/c64/emulator.h"

/* Only a KERNAL ends with a reset vector that leads into itself. */
static bool take(Roms *roms, const uint8_t *bytes, gsize size)
{
    bool is_kernal = size == C64_ROM_BYTES && bytes[C64_ROM_BYTES - 3] >= KERNAL_START >> 8;
    bool is_font = size == C64_FONT_BYTES;
    bool *has = is_kernal ? &roms->has_kernal : is_font ? &roms->has_font : &roms->has_basic;
    if (*has || (size != C64_ROM_BYTES && !is_font))
        return false;
    memcpy(is_kernal ? roms->kernal : is_font ? roms->font : roms->basic, bytes, size);
    return *has = true;
}

Roms *roms_read(const Outputs *files, GError **error)
{
    Roms *roms = g_atomic_rc_box_new0(Roms);
    for (guint i = 0; i < files->files->len; i++) {
        const Output *file = files->files->pdata[i];
        gsize size, at = 0;
        const uint8_t *bytes = g_bytes_get_data(file->contents, &size);
        while (at < size && take(roms, bytes + at, MIN(size - at, C64_ROM_BYTES)))
            at += C64_ROM_BYTES;
        if (size == 0 || at < size) {
            fail_at(error, (Place){.file = file->name},
                    "the C64 takes one BASIC and one KERNAL of %d bytes each, and one character "
                    "ROM of %d; this file of %zu is none of them, or one too many",
                    C64_ROM_BYTES, C64_FONT_BYTES, size);
            g_atomic_rc_box_release(roms);
            return NULL;
        }
    }
    kernal_divert_disk(roms->kernal);
    return roms;
}
