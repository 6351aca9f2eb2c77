/* SDCC keeps its frame pointer in IX and uses IY as it likes. Here it is told to leave IY alone,
 * and IX is then renamed IY, in the game and in the library routines that it uses. */
#include "machines/zx81/toolchain.h"

#include <string.h>

#include "link/z80_game.h"
#include "read/file.h"

#define REGEX_FLAGS (G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW)
/* Goes first in a pattern, to pass over comments and strings. */
#define IN_CODE "(?:;.*|\"(?:\\\\.|[^\"\\n])*\")(*SKIP)(*FAIL)|"

/* The line of the first match, or 0. */
static int line_with(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, REGEX_FLAGS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0, line = 1;
    if (!g_regex_match(regex, text, 0, &match) || !g_match_info_fetch_pos(match, 0, &start, NULL))
        return 0;
    for (int i = 0; i < start; i++)
        line += text[i] == '\n';
    return line;
}

typedef enum { FOR_ASSEMBLY = 1, FOR_BESIDE_C = 2, FOR_INLINE = 4 } Context;

static bool check_registers(const char *text, unsigned context, Place place, GError **error)
{
    static const struct {
        unsigned contexts;
        const char *pattern, *unless, *advice;
    } rules[] = {
        {FOR_ASSEMBLY, IN_CODE "\\bix[hl]?\\b", NULL,
         "IX belongs to the ZX81's display, whose interrupt jumps through it; use IY"},
        {FOR_ASSEMBLY | FOR_INLINE, IN_CODE "\\bex\\s+af\\s*,", NULL,
         "AF' belongs to the ZX81's display, which counts its lines there; use PUSH AF"},
        {FOR_ASSEMBLY | FOR_INLINE, IN_CODE "\\bld\\s+i\\s*,", NULL,
         "I belongs to the ZX81's display, which finds its font with it"},
        {FOR_BESIDE_C | FOR_INLINE, IN_CODE "\\biy\\b", IN_CODE "\\bpush\\s+iy\\b",
         "on the ZX81, C keeps its frame pointer in IY; push it before you change it"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        int line = rules[i].contexts & context ? line_with(rules[i].pattern, text) : 0;
        if (line == 0 || (rules[i].unless && line_with(rules[i].unless, text)))
            continue;
        place.line = context == FOR_INLINE ? 0 : line;
        return fail_at(error, place, "%s%s",
                       context == FOR_INLINE ? "in its inline assembly: " : "", rules[i].advice);
    }
    return true;
}

static bool rename_ix(GString *assembly, Place source, GError **error)
{
    if (!check_registers(assembly->str, FOR_INLINE, source, error))
        return false;
    g_autoptr(GRegex) ix = g_regex_new(IN_CODE "\\bix([hl]?)\\b", REGEX_FLAGS, 0, NULL);
    g_autofree char *renamed = g_regex_replace(ix, assembly->str, -1, 0, "iy\\1", 0, NULL);
    g_string_assign(assembly, renamed);
    return true;
}

static bool check_assembly_files(const Z80Game *game, GError **error)
{
    unsigned context = FOR_ASSEMBLY;
    for (guint i = 0; i < game->sources->len; i++)
        context |= g_str_equal(game_source(game, i)->suffix, ".c") ? FOR_BESIDE_C : 0;
    for (guint i = 0; i < game->sources->len; i++) {
        const GameSource *source = game_source(game, i);
        if (g_str_equal(source->suffix, ".c"))
            continue;
        g_autoptr(GBytes) file = file_read(source->path, error);
        if (!file || !check_registers(g_bytes_get_data(file, NULL), context,
                                      (Place){.file = source->path}, error))
            return false;
    }
    return true;
}

static void *compile(Build *build, const Node *sources, GError **error)
{
    static const char *const flags[] = {"--reserve-regs-iy", NULL};
    /* In place of those of SDCC's routines in assembly that spoil IY. */
    static const char *const library[] = {
        "machines/zx81/library/memmove.s.in",
        "machines/zx81/library/multiply.s.in",
        "machines/zx81/library/setjmp.s.in",
        NULL,
    };
    static const SdccTarget target = {flags, rename_ix, library, .rebuilds_library = true};
    Z80Game *game = sdcc_compile(&target, build, sources, error);
    if (game && !check_assembly_files(game, error))
        g_clear_pointer(&game, sdcc_free);
    return game;
}

const Toolchain zx81_toolchain = SDCC_TOOLCHAIN(compile);
