/* A cell is a block character, whose four quarters cannot be masked one by one. */
#include "asm/source.h"
#include "engines/routines/routines.h"
#include "machines/zx81/characters.h"
#include "machines/zx81/zx81.h"
#include "prove/zx81_rig.h"

#define TOP_LEFT "zx81_top_left"

enum { QUARTERS = 4 };

static void encode(G_GNUC_UNUSED const Easel *easel, const Art *art, Point at, Store *store)
{
    int black = 0;
    bool painted = false;
    for (int quarter = 0; quarter < QUARTERS; quarter++) {
        int pen = *art_pen(art, at.x + quarter % 2, at.y + quarter / 2);
        painted |= pen != TRANSPARENT;
        black |= (pen == ZX81_BLACK) << quarter;
    }
    store->keep = painted ? 0 : 0xff;
    store->value = painted ? block_of_quarters(black) : 0;
}

static int decode(G_GNUC_UNUSED const Easel *easel, const uint8_t *cell, Point within)
{
    if (!character_is_block(*cell))
        return NO_PEN;
    return glyph_line(character_glyph(*cell), within.y * ZX81_CELL / 2) >> (within.x ? 0 : 4) & 1;
}

static uint8_t noise(GRand *random)
{
    return block_of_quarters(g_rand_int_range(random, 0, 1 << QUARTERS));
}

static void *rig_new(const Easel *easel, uint8_t **memory, GError **error)
{
    Zx81Rig *rig = zx81_rig_new(easel->build, error);
    *memory = rig ? zx81_rig_memory(rig) : NULL;
    return rig;
}

/* This rig allows for an NMI at every instruction of every call. */
static bool call(void *rig, G_GNUC_UNUSED const Easel *easel, const char *label, int address,
                 G_GNUC_UNUSED bool harassed, int *cycles, GError **error)
{
    return zx81_rig_call(rig, label, &(Z80Arguments){.hl = address}, cycles, error);
}

static void *load(Build *build, const Node *settings, GError **error)
{
    if (node_find(build->project->root, "scroll")) {
        fail_at(error, settings->key_place,
                "a routine draws in a plain display file, and 'scroll' has none; use 'sprites'");
        return NULL;
    }
    emit(build->program, "section top_left, system\n" TOP_LEFT " equ zx81_display+1");
    Easel easel = {.build = build,
                   .cell = {2, 2},
                   .cells = {ZX81_COLUMNS, ZX81_ROWS},
                   .row_stride = ZX81_STRIDE,
                   .planes = 1,
                   .label = TOP_LEFT,
                   .top_bits = ZX81_RAM,
                   .encode = encode,
                   .decode = decode,
                   .noise = noise,
                   .rig_new = rig_new,
                   .call = call,
                   .rig_free = (GDestroyNotify)zx81_rig_free};
    return routines_load(build, settings, easel, error);
}

const Engine zx81_routines_engine = ROUTINES_ENGINE(load);
