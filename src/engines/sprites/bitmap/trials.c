#include "engines/sprites/bitmap/trials.h"

enum {
    FIGURE_SPRITES = 16,
    UPDATES_PER_HEADING = 4,
    FIELD_WIDTH = 112,
    FIELD_HEIGHT = 192,
    MOST_CROWD_UPDATES = 2000,
    MOST_CHAOS_UPDATES = 600,
};

static Point to_pixels(const Stage *stage, Point steps)
{
    return (Point){stage->first.x + (steps.x - 1) * stage->cast->step.width,
                   stage->first.y + (steps.y - 1) * stage->cast->step.height};
}

static void head_all(Rehearsal *rehearsal, int count, int heading)
{
    for (int slot = 0; slot < count; slot++)
        rehearse_head(rehearsal, slot, heading);
}

/* Shows sprites in rows within `area`, too far apart to touch in a step. Returns how many. */
static int show_apart(Rehearsal *rehearsal, int image, Rect area)
{
    const Stage *stage = rehearsal->stage;
    Point reach = stage_reach(stage);
    int count = 0, most = MIN(stage->cast->count, FIGURE_SPRITES);
    for (int y = 0; y < area.height && count < most; y += reach.y + 2)
        for (int x = 0; x < area.width && count < most; x += reach.x + 2)
            rehearse_show(rehearsal, count++, image,
                          to_pixels(stage, (Point){area.x + x, area.y + y}));
    head_all(rehearsal, count, STILL);
    for (int page = 0; page <= stage->paged; page++)
        rehearse_update(rehearsal);
    return count;
}

/* The part of `area` from which `steps` steps one way stay inside it. */
static Rect leave_room(Rect area, Point way, int steps)
{
    return rects_intersect(
        area, (Rect){area.x - way.x * steps, area.y - way.y * steps, area.width, area.height});
}

static void count_steps(Rehearsal *rehearsal, int image, Rect area, int heading, Tally *tally)
{
    int count = show_apart(rehearsal, image, area);
    rehearsal->cycles = 0;
    head_all(rehearsal, count, heading);
    int heading_share = rehearsal->cycles;
    for (int update = 0; count && update < UPDATES_PER_HEADING; update++) {
        rehearsal->cycles = (heading_share + update) / UPDATES_PER_HEADING;
        rehearse_update(rehearsal);
        tally_add(tally, rehearsal->cycles, count);
    }
    rehearse_clear(rehearsal);
}

static void count_jumps(Rehearsal *rehearsal, int image, Tally *tally)
{
    const Stage *stage = rehearsal->stage;
    Point leap = {3, 2};
    int count = show_apart(rehearsal, image,
                           leave_room(stage_inside(stage, image), leap, UPDATES_PER_HEADING));
    for (int update = 0; count && update < UPDATES_PER_HEADING; update++) {
        rehearsal->cycles = 0;
        for (int slot = 0; slot < count; slot++) {
            Point at = rehearsal->reference.sprites[slot].position;
            rehearse_move(rehearsal, slot,
                          (Point){at.x + leap.x * stage->cast->step.width,
                                  at.y + leap.y * stage->cast->step.height});
        }
        rehearse_update(rehearsal);
        tally_add(tally, rehearsal->cycles, count);
    }
    rehearse_clear(rehearsal);
}

void trial_figures(Rehearsal *rehearsal, int image, Tally tallies[IMAGE_FIGURES])
{
    Rect inside = stage_inside(rehearsal->stage, image);
    /* Four steps across meet every phase equally; steps up or down keep the one they start in. */
    for (int heading = 0; heading <= STILL; heading++) {
        Rect area = leave_room(inside, heading_steps[heading], UPDATES_PER_HEADING);
        for (int phase = 0; phase < rehearsal->stage->phases; phase++)
            count_steps(rehearsal, image, leave_room(area, (Point){-1, 0}, phase), heading,
                        &tallies[heading == STILL ? FIGURE_STILL : FIGURE_MOVE]);
    }
    count_jumps(rehearsal, image, &tallies[FIGURE_JUMP]);

    enum { SOUTH = 4 };
    Rect edge = leave_room(inside, heading_steps[SOUTH], UPDATES_PER_HEADING);
    count_steps(rehearsal, image, (Rect){edge.x - 1, edge.y, 1, edge.height}, SOUTH,
                &tallies[FIGURE_CLIPPED]);
}

/* The steps at which any of an image shows, and one more all round. */
static Rect sweep_area(const Stage *stage, int index)
{
    const Image *image = cast_image(stage->cast, index);
    Size step = stage->cast->step, size = image->art->size;
    Rect window = stage->cast->window;
    return (Rect){floor_div(image->hot_spot.x - size.width, step.width) - 1,
                  floor_div(image->hot_spot.y - size.height, step.height) - 1,
                  ceil_div(window.width + size.width, step.width) + 4,
                  ceil_div(window.height + size.height, step.height) + 4};
}

/* The lines of a sweep start side by side, along the edge that the heading leaves behind. */
typedef struct {
    Point first, apart;
    int lines, length;
    int spacing; /* between lines that are walked at once */
} Sweep;

static Sweep plan_sweep(const Stage *stage, int image, Point way)
{
    Rect area = sweep_area(stage, image);
    Point reach = stage_reach(stage);
    Point start = {way.x < 0 ? area.x + area.width : area.x,
                   way.y < 0 ? area.y + area.height : area.y};
    if (way.y == 0)
        return (Sweep){start, {0, 1}, area.height, area.width, reach.y + 2};
    start.x = area.x - (way.x > 0 ? area.height : 0);
    return (Sweep){start, {1, 0}, area.width + (way.x ? area.height : 0), area.height, reach.x + 2};
}

static void walk_lines(Rehearsal *rehearsal, int image, int heading, Sweep sweep, int line)
{
    const Stage *stage = rehearsal->stage;
    int count = 0;
    for (; line < sweep.lines && count < stage->cast->count; line += sweep.spacing) {
        Point steps = {sweep.first.x + line * sweep.apart.x, sweep.first.y + line * sweep.apart.y};
        rehearse_show(rehearsal, count++, image, to_pixels(stage, steps));
    }
    head_all(rehearsal, count, heading);
    for (int update = 0; update < sweep.length; update++)
        rehearse_update(rehearsal);
    rehearse_clear(rehearsal);
}

void trial_sweep(Rehearsal *rehearsal, int image, int64_t cycles)
{
    for (int heading = 0; heading < DIRECTIONS; heading++) {
        Sweep sweep = plan_sweep(rehearsal->stage, image, heading_steps[heading]);
        int band = sweep.spacing * rehearsal->stage->cast->count;
        int bands = ceil_div(sweep.lines, band);
        int64_t spent = 0;
        /* If there is time for one pass only, let it be the one through the middle. */
        for (int pass = 0; pass < bands * sweep.spacing && spent <= cycles / DIRECTIONS; pass++) {
            rehearsal->cycles = 0;
            walk_lines(rehearsal, image, heading, sweep,
                       (bands / 2 + pass) % bands * band + pass / bands);
            spent += rehearsal->cycles;
        }
    }
}

static Rect field_of(const Rehearsal *rehearsal, int index)
{
    const Stage *stage = rehearsal->stage;
    const Image *image = cast_image(stage->cast, index);
    Rect inside = stage_inside(stage, index);
    Rect field = {inside.x, inside.y,
                  (FIELD_WIDTH - image->art->size.width) / stage->cast->step.width + 1,
                  (FIELD_HEIGHT - image->art->size.height) / stage->cast->step.height + 1};
    return rects_intersect(inside, field);
}

static Point random_point(GRand *random, Rect area)
{
    return (Point){area.x + g_rand_int_range(random, 0, MAX(1, area.width)),
                   area.y + g_rand_int_range(random, 0, MAX(1, area.height))};
}

/* A direction that keeps a sprite in its field until it is next steered, if there is one. */
static int random_heading(const Rehearsal *rehearsal, int slot, GRand *random)
{
    const Stage *stage = rehearsal->stage;
    const Sprite *sprite = &rehearsal->reference.sprites[slot];
    Point at = {(sprite->position.x - stage->first.x) / stage->cast->step.width + 1,
                (sprite->position.y - stage->first.y) / stage->cast->step.height + 1};
    int choices[DIRECTIONS + 1] = {STILL}, count = 0;
    for (int heading = 0; heading < DIRECTIONS; heading++)
        if (rect_holds(leave_room(field_of(rehearsal, sprite->image), heading_steps[heading],
                                  UPDATES_PER_HEADING),
                       at.x, at.y))
            choices[count++] = heading;
    return choices[g_rand_int_range(random, 0, MAX(1, count))];
}

void trial_crowd(Rehearsal *rehearsal, int64_t cycles, Tally *tally)
{
    const Cast *cast = rehearsal->stage->cast;
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    int count = MIN(cast->count, FIGURE_SPRITES);
    for (int slot = 0; slot < count; slot++) {
        int image = cast->images->len > (guint)count ? slot * cast->images->len / count
                                                     : slot % cast->images->len;
        rehearse_show(
            rehearsal, slot, image,
            to_pixels(rehearsal->stage, random_point(random, field_of(rehearsal, image))));
    }
    rehearse_update(rehearsal);
    for (int update = 0; update < MOST_CROWD_UPDATES && tally->total <= cycles; update++) {
        rehearsal->cycles = 0;
        for (int slot = update % UPDATES_PER_HEADING; slot < count; slot += UPDATES_PER_HEADING)
            rehearse_head(rehearsal, slot, random_heading(rehearsal, slot, random));
        rehearse_update(rehearsal);
        tally_add(tally, rehearsal->cycles, count);
    }
    rehearse_clear(rehearsal);
}

void trial_hits(Rehearsal *rehearsal, Tally *tally)
{
    const Cast *cast = rehearsal->stage->cast;
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    for (int slot = 0; slot < cast->count; slot++)
        rehearse_show(rehearsal, slot, slot % cast->images->len,
                      random_point(random, cast->window));
    for (int slot = 0; slot < cast->count; slot++) {
        rehearse_queries(rehearsal, slot, 0);
        rehearsal->cycles = 0;
        rehearse_call(rehearsal, "bs_hit", (Z80Arguments){.a = slot, .hl = 0});
        tally_add(tally, rehearsal->cycles, 1);
    }
    rehearse_clear(rehearsal);
}

/* Mostly near another sprite or in the window; sometimes a multiple of 256 steps away from it. */
static Point wild_position(const Rehearsal *rehearsal, GRand *random)
{
    enum { NEARBY = 10, MARGIN = 70, FARTHEST = 32000 };
    const Cast *cast = rehearsal->stage->cast;
    Rect window = cast->window;
    Point other = rehearsal->reference.sprites[g_rand_int_range(random, 0, cast->count)].position;
    Point at = random_point(random, window);
    switch (g_rand_int_range(random, 0, 10)) {
    case 0:
        return random_point(random, (Rect){-FARTHEST, -FARTHEST, 2 * FARTHEST, 2 * FARTHEST});
    case 1:
        return (Point){at.x + g_rand_int_range(random, -1, 2) * 256 * cast->step.width,
                       at.y + g_rand_int_range(random, -1, 2) * 256 * cast->step.height};
    case 2:
    case 3:
        return random_point(random, (Rect){window.x - MARGIN, window.y - MARGIN,
                                           window.width + 2 * MARGIN, window.height + 2 * MARGIN});
    case 4:
    case 5:
        other = random_point(random,
                             (Rect){other.x - NEARBY, other.y - NEARBY, 2 * NEARBY, 2 * NEARBY});
        return rect_holds(window, other.x, other.y) ? other : at;
    default:
        return at;
    }
}

static void call_at_random(Rehearsal *rehearsal, GRand *random)
{
    const Cast *cast = rehearsal->stage->cast;
    int slot = g_rand_int_range(random, 0, cast->count);
    int image = g_rand_int_range(random, 0, cast->images->len);
    Point at = rehearsal->reference.sprites[slot].position;
    Point way = heading_steps[g_rand_int_range(random, 0, STILL + 1)];
    int choice = g_rand_int_range(random, 0, 12);
    bool placed = rehearsal->reference.sprites[slot].visible && MAX(ABS(at.x), ABS(at.y)) < 1000;
    if (choice < 2 || (choice < 8 && !placed))
        rehearse_show(rehearsal, slot, image, wild_position(rehearsal, random));
    else if (choice < 4)
        rehearse_move(rehearsal, slot,
                      (Point){at.x + way.x * cast->step.width, at.y + way.y * cast->step.height});
    else if (choice == 8)
        rehearse_move(rehearsal, slot, wild_position(rehearsal, random));
    else if (choice == 9)
        rehearse_image(rehearsal, slot, image);
    else if (choice == 10)
        rehearse_hide(rehearsal, slot);
    else
        rehearse_head(rehearsal, slot, g_rand_int_range(random, 0, STILL + 1));
    rehearse_queries(rehearsal, slot, g_rand_int_range(random, 0, cast->count + 1) * (choice % 2));
}

void trial_chaos(Rehearsal *rehearsal, guint32 seed, int64_t cycles)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    int64_t spent = 0;
    for (int update = 0; update < MOST_CHAOS_UPDATES && spent <= cycles && !rehearsal->error;
         update++) {
        rehearsal->cycles = 0;
        z80_rig_set_interrupts(rehearsal->rig, update % (INTERRUPTS_ALWAYS + 1));
        for (int calls = g_rand_int_range(random, 0, rehearsal->stage->cast->count / 2 + 3);
             calls > 0; calls--)
            call_at_random(rehearsal, random);
        rehearse_update(rehearsal);
        spent += rehearsal->cycles;
    }
    if (!rehearsal->error)
        z80_rig_set_interrupts(rehearsal->rig, INTERRUPTS_ON);
    rehearse_clear(rehearsal);
}
