/* Each call goes to the code and to the reference alike, and after each update the screen must be
 * the sprites painted over the map. */
#include "engines/scroll/zx81/engine.h"
#include "engines/sprites/reference.h"
#include "engines/sprites/zx81/engine.h"

enum {
    CROWD_UPDATES = 400,
    DRIVEN_EVERY = 97,
    FAR_AWAY = 300,
    QUARTER = ZX81_CELL / 2,
    HEAD_EVERY = 4
};

typedef struct {
    Build *build;
    const Cast *cast;
    const Scroll *scroll;
    ScrollReference *map;
    Zx81Rig *rig;
    GRand *random;
    Reference reference;
    int position, camera;
    Screen plain; /* the background, when nothing scrolls */
    int64_t cases;
} Proof;

static bool call(Proof *proof, const char *label, Z80Arguments arguments, int *cycles,
                 GError **error)
{
    return zx81_rig_call(proof->rig, label, &arguments, cycles, error);
}

/* A grey or a letter that a sprite touches shows only its paper. */
static void reduce_to_paper(Screen *screen, int column, int row)
{
    Glyph glyph = 0;
    for (int line = 0; line < ZX81_CELL; line++)
        glyph = glyph << 8 | screen->lines[row * ZX81_CELL + line][column];
    for (int i = 0; i < 2 * GLYPH_COUNT; i++) {
        uint8_t code = i / 2 | i % 2 * CODE_INVERSE;
        if (character_glyph(code) == glyph) {
            screen_put_cell(screen, column, row,
                            character_is_block(code) ? code : code & CODE_INVERSE);
            return;
        }
    }
}

static void draw_expected(const Proof *proof, Screen *screen)
{
    const Scroll *scroll = proof->scroll;
    bool smooth = scroll && scroll->motion == MOTION_SMOOTH;
    *screen = proof->plain;
    if (scroll)
        scroll_reference_draw(proof->map, 0, proof->position, screen);
    g_autoptr(Art) sprites = art_new((Size){2 * ZX81_COLUMNS, 2 * ZX81_ROWS}, TRANSPARENT);
    Reference seen = proof->reference;
    for (int slot = 0; slot < proof->cast->count; slot++)
        seen.sprites[slot].position.y -= proof->camera;
    reference_paint(&seen, sprites);
    /* In smooth motion sprites ride on the map's own grid. */
    int lift = smooth ? proof->position % QUARTER : 0,
        top = scroll ? scroll->window.y * ZX81_CELL : 0;
    for (int i = 0; i < sprites->size.width * sprites->size.height; i++) {
        int x = i % sprites->size.width, y = i / sprites->size.width, bits = x % 2 ? 0x0f : 0xf0;
        if (sprites->pens[i] == TRANSPARENT)
            continue;
        if (!smooth)
            reduce_to_paper(screen, x / 2, y / 2);
        for (int line = MAX(top, y * QUARTER - lift); line < (y + 1) * QUARTER - lift; line++)
            screen->lines[line][x / 2] =
                (screen->lines[line][x / 2] & ~bits) | (sprites->pens[i] == ZX81_BLACK ? bits : 0);
    }
}

static bool update(Proof *proof, int *cycles, GError **error)
{
    reference_step(&proof->reference);
    Screen wanted;
    draw_expected(proof, &wanted);
    if (call(proof, "bs_update", (Z80Arguments){0}, cycles, error) &&
        zx81_check_screen(proof->build, proof->rig, &wanted, ++proof->cases % DRIVEN_EVERY == 0,
                          error))
        return true;
    const Sprite *first = &proof->reference.sprites[0];
    g_prefix_error(error, "with '%s' at %d,%d in slot 0, ",
                   cast_image(proof->cast, first->image)->name, first->position.x,
                   first->position.y);
    return false;
}

static bool show(Proof *proof, int slot, int image, Point at, GError **error)
{
    reference_show(&proof->reference, slot, image, at);
    return call(proof, "bs_show", (Z80Arguments){slot, .bc = at.y, .de = at.x, .hl = image}, NULL,
                error);
}

static bool head(Proof *proof, int slot, int heading, int *cycles, GError **error)
{
    proof->reference.sprites[slot].heading = heading;
    return call(proof, "bs_head", (Z80Arguments){slot, .hl = heading}, cycles, error);
}

static bool clear(Proof *proof, GError **error)
{
    reference_init(&proof->reference, proof->cast);
    proof->camera = 0;
    return call(proof, "bs_init", (Z80Arguments){0}, NULL, error);
}

static bool scroll_a_little(Proof *proof, GError **error)
{
    const Scroll *scroll = proof->scroll;
    if (!scroll)
        return true;
    int dy = g_rand_int_range(proof->random, -1, 3);
    proof->position = scroll_moved(scroll, scroll->maps, proof->position, dy);
    return call(proof, "bs_scroll", (Z80Arguments){.a = dy}, NULL, error);
}

/* Across each edge a pixel at a time, at both alignments along it, and through each corner. */
static bool cross_edges(Proof *proof, int index, GError **error)
{
    const Image *image = cast_image(proof->cast, index);
    Rect window = proof->cast->window;
    Size size = image->art->size;
    for (int side = 0; side < DIRECTIONS; side++) {
        Point way = heading_steps[side];
        int reach = MAX(way.x ? size.width : 0, way.y ? size.height : 0);
        for (int i = 0; i < 2 * (reach + 4); i++) {
            int out = i / 2 - 2, along = i % 2;
            Point at = {window.x + (way.x + 1) * (window.width - size.width) / 2 +
                            (way.x ? way.x * out : along),
                        window.y + (way.y + 1) * (window.height - size.height) / 2 + way.y * out +
                            (way.x ? along : 0)};
            if (!show(proof, 0, index, (Point){at.x + image->hot_spot.x, at.y + image->hot_spot.y},
                      error) ||
                !scroll_a_little(proof, error) || !update(proof, NULL, error))
                return false;
        }
    }
    return true;
}

/* Fills as many slots as the window has room for without touching, and returns how many. */
static int spread(Proof *proof, int index, Point shift, GError **error)
{
    const Cast *cast = proof->cast;
    const Image *image = cast_image(cast, index);
    Size margin = {2 * cast->step.width, 2 * cast->step.height};
    Size pitch = {(image->art->size.width + 2) / 2 * 2, (image->art->size.height + 2) / 2 * 2};
    int across = MAX(1, (cast->window.width - 2 * margin.width) / pitch.width);
    int count =
        MIN(cast->count, across * MAX(1, (cast->window.height - 2 * margin.height) / pitch.height));
    for (int slot = 0; slot < count; slot++) {
        Point at = {cast->window.x + margin.width + slot % across * pitch.width +
                        image->hot_spot.x + shift.x,
                    cast->window.y + margin.height + slot / across * pitch.height +
                        image->hot_spot.y + shift.y};
        if (!show(proof, slot, index, at, error))
            return 0;
    }
    return count;
}

static bool time_moves(Proof *proof, int index, Tally *own, Tally *all, GError **error)
{
    for (int i = 0; i < 4 * DIRECTIONS; i++) {
        int count =
            clear(proof, error) ? spread(proof, index, (Point){i % 2, i / 2 % 2}, error) : 0;
        int steering = 0, cycles = 0;
        if (count == 0 || !update(proof, NULL, error))
            return false;
        for (int slot = 0; slot < count; slot++)
            if (!head(proof, slot, i / 4, &steering, error))
                return false;
        if (!update(proof, &cycles, error))
            return false;
        tally_add(own, cycles + steering / HEAD_EVERY, count);
        tally_add(all, cycles + steering / HEAD_EVERY, count);
    }
    return clear(proof, error);
}

static bool ask(Proof *proof, const char *label, Z80Arguments arguments, int wanted, GError **error)
{
    int slot = arguments.a;
    if (!zx81_rig_call(proof->rig, label, &arguments, NULL, error))
        return false;
    int answer = g_str_equal(label, "bs_hit") ? arguments.a : (int16_t)arguments.de;
    return answer == wanted ||
           fail(error, FAULT_OURS, "%s gives %d for slot %d, not %d", label, answer, slot, wanted);
}

static bool act_at_random(Proof *proof, int slot, GError **error)
{
    const Cast *cast = proof->cast;
    GRand *random = proof->random;
    Sprite *sprite = &proof->reference.sprites[slot];
    int image = g_rand_int_range(random, 0, cast->images->len);
    int stray = g_rand_int_range(random, 0, 16) ? 4 : FAR_AWAY;
    Point at = {cast->window.x + g_rand_int_range(random, -stray, cast->window.width + stray),
                proof->camera + cast->window.y +
                    g_rand_int_range(random, -stray, cast->window.height + stray)};
    switch (g_rand_int_range(random, 0, 8)) {
    case 0:
        reference_hide(&proof->reference, slot);
        return call(proof, "bs_hide", (Z80Arguments){.a = slot}, NULL, error);
    case 1:
        sprite->image = image;
        return call(proof, "bs_image", (Z80Arguments){slot, .hl = image}, NULL, error);
    case 2:
        reference_move(&proof->reference, slot, at);
        return call(proof, "bs_move", (Z80Arguments){slot, .bc = at.y, .de = at.x}, NULL, error);
    case 3:
    case 4:
        return head(proof, slot, g_rand_int_range(random, 0, STILL + 1), NULL, error);
    default:
        return show(proof, slot, image, at, error);
    }
}

/* By a pixel or two, and now and then far enough to change the high byte. */
static bool move_camera(Proof *proof, GError **error)
{
    int reach = g_rand_int_range(proof->random, 0, 32) ? 2 : FAR_AWAY;
    int y = proof->camera + g_rand_int_range(proof->random, -reach, reach + 1);
    proof->camera = y & -proof->cast->step.height;
    return call(proof, "bs_camera", (Z80Arguments){.hl = y}, NULL, error);
}

static bool crowd(Proof *proof, GError **error)
{
    const Cast *cast = proof->cast;
    for (int i = 0; i < CROWD_UPDATES; i++) {
        for (int actions = ceil_div(cast->count, 4); actions > 0; actions--)
            if (!act_at_random(proof, g_rand_int_range(proof->random, 0, cast->count), error))
                return false;
        int slot = i % cast->count,
            first = i % 3 ? 0 : g_rand_int_range(proof->random, 0, cast->count + 1);
        const Sprite *sprite = &proof->reference.sprites[slot];
        if (!scroll_a_little(proof, error) || !move_camera(proof, error) ||
            !update(proof, NULL, error) ||
            !ask(proof, "bs_x", (Z80Arguments){.a = slot}, sprite->position.x, error) ||
            !ask(proof, "bs_y", (Z80Arguments){.a = slot}, sprite->position.y, error) ||
            (cast->collisions && !ask(proof, "bs_hit", (Z80Arguments){slot, .hl = first},
                                      reference_hit(&proof->reference, slot, first), error)))
            return false;
    }
    return true;
}

/* Without a map, a game may have put any characters on the screen. */
static void scatter_characters(Proof *proof)
{
    uint8_t *file = zx81_rig_memory(proof->rig) + zx81_rig_word(proof->rig, ZX81_D_FILE);
    for (int i = 0; i < ZX81_ROWS * ZX81_COLUMNS; i++) {
        int column = i % ZX81_COLUMNS, row = i / ZX81_COLUMNS;
        uint8_t code = g_rand_int(proof->random) & (i % 3 ? 0x87 : 0xbf);
        file[1 + row * ZX81_STRIDE + column] = code;
        screen_put_cell(&proof->plain, column, row, code);
    }
}

static bool run(Proof *proof, Tally *moves, GError **error)
{
    Tally all = {0};
    for (guint i = 0; i < proof->cast->images->len; i++)
        if (!time_moves(proof, i, &moves[i], &all, error))
            return false;
    report_add_figure(proof->build->report, "sprite_move", all);
    if (!update(proof, NULL, error))
        return false;
    if (!proof->scroll)
        scatter_characters(proof);
    for (guint i = 0; i < proof->cast->images->len; i++)
        if (!cross_edges(proof, i, error))
            return false;
    return crowd(proof, error);
}

bool zx81_prove_sprites(Build *build, const Cast *cast, Tally *moves, GError **error)
{
    g_autoptr(Zx81Rig) rig = zx81_rig_new(build, error);
    if (!rig)
        return false;
    const Scroll *scroll = zx81_scroll_of(build);
    g_autoptr(ScrollReference) map = scroll ? scroll_reference_new(scroll) : NULL;
    g_autoptr(GRand) random = g_rand_new_with_seed(81);
    Proof proof = {build, cast, scroll, map, rig, random, .position = 0};
    if (!run(&proof, moves, error))
        return false;
    report_add_cases(build->report, proof.cases);
    return true;
}
