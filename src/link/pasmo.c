/* A game in pasmo's dialect: its files are included, in order, after a call to `main`. */
#include <string.h>

#include "link/labels.h"
#include "link/z80_game.h"
#include "write/interface.h"

bool pasmo_link(Z80Game *game, const Build *build, Region *span, GError **error)
{
    GString *top = g_string_new(NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "pasmo", "--hex", NULL);
    g_string_append_printf(top, " org %d\n call main\n jr $\n", span->start);
    for (guint i = 0; i < game->sources->len; i++) {
        g_string_append_printf(top, " include \"%s\"\n", game_source(game, i)->absolute);
        g_strv_builder_add_many(builder, "-I", game_source(game, i)->folder, NULL);
    }
    g_strv_builder_add_many(builder, "start.asm", GAME_HEX, "game.sym", NULL);
    g_auto(GStrv) command = g_strv_builder_end(builder);

    bool placed = program_has(build->program, "bs_main");
    g_autoptr(GString) said = g_string_new(NULL);
    g_autoptr(GError) failure = NULL;
    if (!workshop_write(game->workshop, "start.asm", top, error) ||
        !workshop_write(game->workshop, INCLUDE_NAME,
                        interface_include(build, &pasmo_dialect, placed), error))
        return false;
    if (!workshop_run(game->workshop, (const char *const *)command, "pasmo", game->place, said,
                      &failure)) {
        if (strstr(failure->message, "'main' is undefined"))
            return fail_at(error, game->place, "the program has no label 'main' to start at");
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    if (strstr(said->str, "64KB limit"))
        return fail_at(error, game->place, "the program is larger than memory; make it smaller");
    g_autofree Binary *linked = game_read_hex(game, error);
    if (linked)
        span->end = linked->end;
    return linked;
}

bool pasmo_read_labels(const Z80Game *game, Build *build, GError **error)
{
    return labels_read(game->workshop, "game.sym", "^(?<name>\\S+)\\s+EQU (?<address>\\w+)H", build,
                       error);
}
