#include "engines/screens/zx81/engine.h"

#include "asm/source.h"
#include "base/names.h"
#include "engines/scroll/zx81/engine.h"
#include "write/html/exhibits.h"

enum { MOST_SCREENS = 16 };

static const Call calls[] = {
    {"void", "bs_screen", "uint8_t screen",
     "Shows a whole picture, and forgets every sprite. Scrolling waits for the next jump."},
    {0},
};

static void *load(Build *build, const Node *settings, GError **error)
{
    if (!node_check_map(settings, NULL, NULL, error))
        return NULL;
    if (node_count(settings) == 0 || node_count(settings) > MOST_SCREENS) {
        fail_at(error, settings->place, "'screens' must name from 1 to %d pictures", MOST_SCREENS);
        return NULL;
    }
    g_autoptr(GHashTable) names = name_set_new();
    g_autoptr(GPtrArray) screens = g_ptr_array_new_with_free_func((GDestroyNotify)cells_free);
    for (int i = 0; i < node_count(settings); i++) {
        const Node *node = node_child(settings, i);
        Cells *cells = cells_read_screen(build->project, node, "the screen", error);
        if (!cells)
            return NULL;
        g_ptr_array_add(screens, cells);
        api_add_constant(build->api, i, "BS_SCREEN_%s", name_to_symbol(node->key, names));
    }
    api_add_calls(build->api, calls);
    return g_steal_pointer(&screens);
}

static void add_viewer(void *state G_GNUC_UNUSED, Build *build)
{
    emit(build->program, "section viewer, system\nbs_main: xor a\njp bs_screen");
}

static bool offer(void *state, Build *build, GError **error G_GNUC_UNUSED)
{
    const GPtrArray *screens = state;
    const Scroll *scroll = zx81_scroll_of(build);
    Program *program = build->program;
    emit(program,
         "SCREEN_COUNT equ %u\nSCREEN_SPRITES equ %d\nCOVERS_FILE equ %d\nCOVERS_DRIVER equ %d",
         screens->len, node_find(build->project->root, "sprites") != NULL,
         scroll && scroll->motion == MOTION_HALF_CELL, scroll && scroll->motion == MOTION_SMOOTH);
    emit_file(program, "engines/screens/zx81/screens.asm");
    for (guint i = 0; i < screens->len; i++)
        emit(program, "dw screen_file_%u", i);
    for (guint i = 0; i < screens->len; i++) {
        emit(program, "section screen_file_%u\nscreen_file_%u:", i, i);
        zx81_emit_rows(program, ((const Cells *)screens->pdata[i])->codes, ZX81_ROWS);
    }
    return true;
}

/* A step must leave the screen alone, and a jump must bring the window back. */
static bool prove_return(Build *build, Zx81Rig *rig, const Screen *screen, const char *jump,
                         GError **error)
{
    const Scroll *scroll = zx81_scroll_of(build);
    if (!scroll)
        return true;
    g_autoptr(ScrollReference) map = scroll_reference_new(scroll);
    Screen window;
    scroll_reference_draw(map, 0, scroll_moved(scroll, scroll->maps, 0, 2), &window);
    return zx81_rig_call(rig, "bs_scroll", &(Z80Arguments){.a = 1}, NULL, error) &&
           zx81_check_screen(build, rig, screen, false, error) &&
           zx81_rig_call(rig, jump, &(Z80Arguments){0}, NULL, error) &&
           zx81_rig_call(rig, "bs_scroll", &(Z80Arguments){.a = 2}, NULL, error) &&
           zx81_check_screen(build, rig, &window, true, error);
}

static bool prove(void *state, Build *build, GError **error)
{
    const GPtrArray *screens = state;
    g_autoptr(Zx81Rig) rig = zx81_rig_new(build, error);
    for (guint i = 0; rig && i < screens->len; i++) {
        const Cells *cells = screens->pdata[i];
        Screen wanted;
        for (int j = 0; j < ZX81_ROWS * ZX81_COLUMNS; j++)
            screen_put_cell(&wanted, j % ZX81_COLUMNS, j / ZX81_COLUMNS, cells->codes[j]);
        if (!zx81_rig_call(rig, "bs_screen", &(Z80Arguments){.a = 0}, NULL, error) ||
            !zx81_rig_call(rig, "bs_screen", &(Z80Arguments){.a = i}, NULL, error) ||
            !zx81_check_screen(build, rig, &wanted, true, error) ||
            !prove_return(build, rig, &wanted, "bs_scroll_to", error) ||
            !zx81_rig_call(rig, "bs_screen", &(Z80Arguments){.a = i}, NULL, error) ||
            !prove_return(build, rig, &wanted, "bs_scroll_map", error))
            return false;
    }
    report_add_cases(build->report, screens->len);
    return rig;
}

static void state_free(void *state)
{
    g_ptr_array_unref(state);
}

static void exhibit(void *state, Build *build, Exhibits *exhibits)
{
    const GPtrArray *screens = state;
    for (guint i = 0; i < screens->len; i++)
        exhibits_add_file(exhibits, build,
                          node_child(node_find(build->project->root, "screens"), i),
                          (Exhibit){.shown = cells_to_art(screens->pdata[i], ZX81_ROWS)});
}

const Engine zx81_screens_engine = {
    .key = "screens",
    .load = load,
    .add_viewer = add_viewer,
    .offer = offer,
    .prove = prove,
    .free = state_free,
    .exhibit = exhibit,
    .coverage = "Each screen was shown and compared with its picture, and any scrolling window was "
                "brought back after it.",
};
