#include "support/mame.h"

Picture *mame_run(Scratch *scratch, MameRun run)
{
    scratch_write(scratch, "each_frame.lua", "%s\nif frame >= %d then finish() end\n",
                  run.each_frame ? run.each_frame : "", run.frames);
    /* Debian keeps it in /usr/games, which is not on every PATH. */
    g_autofree char *on_path = g_find_program_in_path("mame");
    g_autofree char *seconds = g_strdup_printf("%d", run.frames / 25 + 5);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "env", "SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=dummy",
                            on_path ? on_path : "/usr/games/mame", run.system, "-noreadconfig",
                            "-rompath", "roms", "-homepath", ".", "-cfg_directory", "cfg",
                            "-nvram_directory", "nvram", "-snapshot_directory", ".", "-video",
                            "none", "-sound", "none", "-nothrottle", "-skip_gameinfo",
                            "-seconds_to_run", seconds, "-autoboot_delay", "0", "-autoboot_script",
                            SOURCE_DIR "/tests/support/mame.lua", NULL);
    if (run.arguments)
        g_strv_builder_addv(builder, (const char **)run.arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    Outcome outcome = scratch_run(scratch, (const char *const *)command);
    if (outcome.status != 0)
        g_error("MAME ended with status %d: %s", outcome.status, outcome.output);
    return must_read_picture(scratch_path(scratch, "last_frame.png"));
}
