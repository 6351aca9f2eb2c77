/* The files that a game writes go to a disk of their own, so that they outlive a new build. */
#include "machines/c64/disk.h"
#include "machines/c64/emulator.h"

#define TITLE "saves"

static gboolean has_name(const void *file, const void *name)
{
    return g_str_equal(((const Output *)file)->name, name);
}

bool c64_restore_saves(Emulator *emulator, const Output *disk, GError **error)
{
    Outputs *files = ((C64 *)emulator)->drive.files, *saves = disk_read(disk, error);
    if (!saves)
        return false;
    /* Any other disk would lose something when it is written again. */
    g_autoptr(GBytes) again = disk_write(TITLE, saves, NULL);
    bool is_ours = again && g_bytes_equal(again, disk->contents);
    for (guint i = 0, old; is_ours && files && i < saves->files->len; i++) {
        const Output *save = saves->files->pdata[i];
        if (g_ptr_array_find_with_equal_func(files->files, save->name, has_name, &old))
            g_ptr_array_remove_index(files->files, old);
        outputs_add(files, g_bytes_ref(save->contents), "%s", save->name);
    }
    outputs_free(saves);
    return is_ours || fail_at(error, (Place){.file = disk->name},
                              "this is not a disk of saves as Blitsmith wrote it; move it, or name "
                              "another with --saves");
}

GBytes *c64_take_saves(Emulator *emulator, GError **error)
{
    Drive *drive = &((C64 *)emulator)->drive;
    if (!drive->has_changed)
        return NULL;
    drive->has_changed = false;
    Outputs *saves = outputs_new();
    for (guint i = 0; i < drive->files->files->len; i++) {
        const Output *file = drive->files->files->pdata[i];
        if (!g_ptr_array_find(drive->shipped, file->contents, NULL))
            outputs_add(saves, g_bytes_ref(file->contents), "%s", file->name);
    }
    GBytes *disk = disk_write(TITLE, saves, error);
    outputs_free(saves);
    return disk;
}
