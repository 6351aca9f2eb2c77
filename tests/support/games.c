#include "support/games.h"

const char *write_game(Scratch *scratch, const char *machine, const char *program,
                       const char *source, const char *more)
{
    scratch_write(scratch, program, "%s", source);
    return scratch_write(
        scratch, PROJECT_FILE, "name: game\nmachine: %s\nprogram: %s\n%s\n%s", machine, program,
        g_str_equal(machine, "zx81") ? "fonts: rom" : "sound: {effects: {a: c}}", more);
}
