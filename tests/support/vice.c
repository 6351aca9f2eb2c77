#include "support/vice.h"

#include <string.h>

#include "machines/c64/palette.h"
#include "machines/c64/vic.h"

static char *core_folder(void)
{
    return g_build_filename(g_get_user_cache_dir(), "blitsmith", "vice", NULL);
}

bool vice_is_there(void)
{
    g_autofree char *folder = core_folder();
    bool there = g_file_test(folder, G_FILE_TEST_IS_DIR);
    if (!there)
        g_test_skip("VICE is not installed; scripts/setup-vice tries to");
    return there;
}

const char *vice_run(Scratch *scratch, const Output *image, const char *const *steps)
{
    g_autofree char *folder = core_folder();
    const char *path =
        scratch_write_bytes(scratch, image->name, g_bytes_get_data(image->contents, NULL),
                            g_bytes_get_size(image->contents));
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "node", SOURCE_DIR "/tests/support/vice.js", folder, path,
                            NULL);
    g_strv_builder_addv(builder, (const char **)steps);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    Outcome outcome = scratch_run(scratch, (const char *const *)command);
    if (outcome.status != 0)
        g_error("VICE ended with status %d: %s", outcome.status, outcome.output);
    return outcome.output;
}

int vice_frame(const char *times, const char *label)
{
    const char *line = strstr(times, label);
    g_assert_nonnull(line);
    return g_ascii_strtoll(line + strlen(label), NULL, 10);
}

void assert_shows_pens(const Picture *shot, Point corner, const uint8_t *pens)
{
    Palette palette = palette_fit(c64_colours(), shot);
    for (int y = 0; y < VIC_HEIGHT; y++) {
        for (int x = 0; x < VIC_WIDTH; x++) {
            int pen = palette_nearest(palette, picture_at(shot, corner.x + x, corner.y + y));
            if (pen != pens[y * VIC_WIDTH + x])
                g_error("pixel %d,%d has pen %d, but ours has %d", x, y, pen,
                        pens[y * VIC_WIDTH + x]);
        }
    }
}
