#include "engines/screens/bitmap/engine.h"

#include "art/match.h"
#include "asm/source.h"
#include "base/names.h"
#include "engines/bitmap/screen.h"
#include "write/html/exhibits.h"

enum { MOST_SCREENS = 64 };

static const Call calls[] = {
    {"void", "bs_screen", "uint8_t screen", "Shows a whole picture, and hides every sprite."},
    {0},
};

static Art *read_screen(Build *build, const Node *node, GError **error)
{
    Size size = build->machine->bitmap->size;
    g_autoptr(Picture) picture = project_screen_picture(build->project, node, size, error);
    if (!picture)
        return NULL;
    if (picture->width != size.width || picture->height != size.height) {
        fail_at(error, node->place, "%s is %dx%d, and a screen must be %dx%d", picture->path,
                picture->width, picture->height, size.width, size.height);
        return NULL;
    }
    g_autoptr(Art) art = art_from_picture(picture, palette_of(build->machine), error);
    return art ? art_cut(art, art_bounds(art), 0) : NULL;
}

static void *load(Build *build, const Node *settings, GError **error)
{
    if (!node_check_map(settings, NULL, NULL, error))
        return NULL;
    if (node_count(settings) == 0 || node_count(settings) > MOST_SCREENS) {
        fail_at(error, settings->place,
                "'screens' takes 1 to %d pictures, such as 'title: title.png'", MOST_SCREENS);
        return NULL;
    }
    g_autoptr(GPtrArray) screens = g_ptr_array_new_with_free_func((GDestroyNotify)art_free);
    g_autoptr(GHashTable) symbols = name_set_new();
    for (int i = 0; i < node_count(settings); i++) {
        Art *art = read_screen(build, node_child(settings, i), error);
        if (!art)
            return NULL;
        g_ptr_array_add(screens, art);
        api_add_constant(build->api, i, "BS_SCREEN_%s",
                         name_to_symbol(node_child(settings, i)->key, symbols));
    }
    api_add_calls(build->api, calls);
    screen_declare(build, 1, false);
    return g_steal_pointer(&screens);
}

static void add_viewer(void *state, Build *build)
{
    program_define(build->program, "VIEWER_SCREENS", ((GPtrArray *)state)->len);
    emit_file(build->program, "engines/screens/bitmap/viewer.asm");
}

static bool offer(void *state, Build *build, G_GNUC_UNUSED GError **error)
{
    const GPtrArray *screens = state;
    screen_need_pictures(build->program);
    emit(build->program, "section bs_screen\n"
                         "; Shows screen A, and hides every sprite. Spoils AF, BC, DE and HL.\n"
                         "bs_screen:\nld hl,.list\nlook_up_word\njp bs_show_picture\n.list:");
    for (guint i = 0; i < screens->len; i++)
        emit(build->program, "dw bs_screen_%u", i);
    for (guint i = 0; i < screens->len; i++) {
        g_autofree char *label = g_strdup_printf("bs_screen_%u", i);
        screen_emit_picture(build, label, screens->pdata[i]);
    }
    return true;
}

static bool prove(void *state, Build *build, GError **error)
{
    const GPtrArray *screens = state;
    const Bitmap *bitmap = build->machine->bitmap;
    int blocks = screen_blocks(build->program);
    g_autoptr(Z80Rig) rig = screen_rig_new(build, error);
    if (!rig)
        return false;
    screen_permit_blocks(rig, bitmap, blocks, true);
    Tally tally = {0};
    for (guint i = 0; i < screens->len; i++) {
        int cycles = 0;
        if (!z80_rig_call(rig, program_symbol(build->program, "bs_screen"), &(Z80Arguments){.a = i},
                          &cycles, error) ||
            !screen_holds(rig, bitmap, blocks, screens->pdata[i], error))
            return false;
        tally_add(&tally, cycles, 1);
    }
    report_add_cases(build->report, screens->len);
    report_add_figure(build->report, "screen", tally);
    return true;
}

static void exhibit(void *state, Build *build, Exhibits *exhibits)
{
    const GPtrArray *screens = state;
    for (guint i = 0; i < screens->len; i++)
        exhibits_add_file(exhibits, build,
                          node_child(node_find(build->project->root, "screens"), i),
                          (Exhibit){.shown = art_copy(screens->pdata[i])});
}

static const Meaning meanings[] = {
    {"screen", "Unpacking and showing a screen"},
    {0},
};

const Engine bitmap_screens_engine = {
    .key = "screens",
    .load = load,
    .add_viewer = add_viewer,
    .offer = offer,
    .prove = prove,
    .free = (GDestroyNotify)g_ptr_array_unref,
    .exhibit = exhibit,
    .coverage = "Each screen was shown, and compared with its picture.",
    .meanings = meanings,
};
