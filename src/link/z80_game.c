/* A game is linked twice: to measure it for the planner, and then where layout has left room. */
#include "link/z80_game.h"

#include <string.h>

#include "machines/machine.h"

enum { TRIAL_ADDRESS = 0x100 };

static bool prepare(Z80Game *game, Build *build, GError **error)
{
    guint for_pasmo = 0;
    for (guint i = 0; i < game->sources->len; i++) {
        const GameSource *source = game_source(game, i);
        for_pasmo += g_str_equal(source->suffix, pasmo_dialect.suffix);
        if (!g_str_equal(source->suffix, ".c") &&
            !source_scan_assembly(build->project, source, error))
            return false;
    }
    if (for_pasmo > 0 && for_pasmo < game->sources->len)
        return fail_at(error, game->place,
                       ".asm files are for pasmo, which cannot link with SDCC; beside C, write "
                       "assembly in SDCC's dialect and name it .s");
    game->link = for_pasmo ? pasmo_link : sdcc_link_units;
    game->read_labels = for_pasmo ? pasmo_read_labels : sdcc_read_labels;
    return for_pasmo || sdcc_build_units(game, build, error);
}

static bool check_room(const Z80Game *game, Region span, int room, GError **error)
{
    return span.end - span.start <= room ||
           fail_at(error, game->place,
                   "the program and its variables take %d bytes, but only %d are free in one "
                   "piece; make it smaller, or set a smaller 'budget'",
                   span.end - span.start, room);
}

static bool measure(Z80Game *game, Build *build, GError **error)
{
    Region span = {.start = TRIAL_ADDRESS};
    Region gap = layout_largest_gap(build->program, build->machine->regions);
    if (!game->link(game, build, &span, error))
        return false;
    build->game_bytes = span.end - span.start;
    return check_room(game, span, gap.end - gap.start, error);
}

void *sdcc_compile(const SdccTarget *target, Build *build, const Node *sources, GError **error)
{
    Z80Game *game = g_new(Z80Game, 1);
    *game = (Z80Game){.target = target, .place = sources->place, .cache = build->options.cache};
    if ((game->sources = sources_read(build->project, sources, KEYS(".c", ".s", ".asm"), error)) &&
        (game->workshop = workshop_new(error)) && prepare(game, build, error) &&
        measure(game, build, error))
        return game;
    sdcc_free(game);
    return NULL;
}

static int hex_byte(const char *record, int index)
{
    return g_ascii_xdigit_value(record[1 + 2 * index]) << 4 |
           g_ascii_xdigit_value(record[2 + 2 * index]);
}

/* An Intel HEX record is a count, an address, a type that is 0 for data, and the bytes. */
Binary *game_read_hex(const Z80Game *game, GError **error)
{
    g_autoptr(GString) hex = workshop_read(game->workshop, GAME_HEX, error);
    if (!hex)
        return NULL;
    Binary *binary = g_new0(Binary, 1);
    for (const char *record = hex->str; (record = strchr(record, ':')); record++) {
        int address = hex_byte(record, 1) << 8 | hex_byte(record, 2);
        for (int i = 0; hex_byte(record, 3) == 0 && i < hex_byte(record, 0); i++)
            binary_put(binary, (address + i) % ADDRESS_SPACE, &(uint8_t){hex_byte(record, 4 + i)},
                       1);
    }
    return binary;
}

/* The whole span joins the image, so that variables without a first value start as zeros. */
static bool load(const Z80Game *game, Region span, Binary *image, GError **error)
{
    g_autofree Binary *linked = game_read_hex(game, error);
    if (!linked)
        return false;
    if (linked->start < span.start || linked->end > span.end)
        return fail_at(error, game->place,
                       "the program puts bytes at the fixed address $%04x, where Blitsmith may "
                       "have its own; give that __at variable no first value",
                       linked->start < span.start ? linked->start : linked->end - 1);
    binary_put(image, span.start, linked->bytes + span.start, span.end - span.start);
    return true;
}

bool sdcc_link(void *state, Build *build, GError **error)
{
    Z80Game *game = state;
    Region gap = layout_largest_gap(build->program, build->machine->regions);
    Region span = {gap.start, gap.start + build->game_bytes, gap.kind};
    program_define(build->program, "bs_main", span.start);
    if (!check_room(game, span, gap.end - gap.start, error) ||
        !game->link(game, build, &span, error) ||
        !check_room(game, span, gap.end - gap.start, error))
        return false;
    program_define(build->program, "bs_game_end", span.end);
    return load(game, span, build->binary, error) && game->read_labels(game, build, error);
}

void sdcc_free(void *state)
{
    Z80Game *game = state;
    g_clear_pointer(&game->sources, g_array_unref);
    g_clear_pointer(&game->workshop, workshop_free);
    g_free(game);
}

static void *compile_plainly(Build *build, const Node *sources, GError **error)
{
    static const SdccTarget plain = {0};
    return sdcc_compile(&plain, build, sources, error);
}

const Toolchain sdcc_toolchain = SDCC_TOOLCHAIN(compile_plainly);
