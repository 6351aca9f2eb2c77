/* Flood Run: take a leaking boat up three rivers to the dam, and pick up the swimmers on the way.
 *
 * Every frame draws the boat and all that floats. The rest of the work takes turns: even frames
 * scroll, and launch a thing, mend the panel or let a thing think; odd frames steer, and decide on
 * the next step. Variables are global and a byte wide where they can be, since SDCC is far quicker
 * with those. */
#include <stdbool.h>

#include "blitsmith.h"

enum {
    WIDTH = 44, /* of the river, in quarter cells like everything else */
    HEIGHT = 48,
    BOAT_Y = 38,
    BOAT_WIDTH = 3,
    BOAT_HEIGHT = 5,
    BOAT_SLOT = 6, /* the last, so that it is drawn on top */
    THING_COUNT = 6,
    THING_WIDTH = 7, /* at most */
    THING_HEIGHT = 5,
    STAGE_COUNT = 3,
    LANDING = 128, /* the maps have clear water this often, to start again from */

    /* Speeds are in 64ths of a step for every second frame. */
    STEP = 64,
    DRIFT = -14,
    WRECKING_SPEED = 40,
    WHIRLPOOL_SPEED = 20,

    /* Water is in 256ths of a half cell of its gauge. */
    GAUGE_CELLS = 7,
    FULL = 2 * GAUGE_CELLS * 256,
    DANGER = 10, /* half cells */
    LEAK = 6,
    BITE = 50,
    SPRAY = 20,
    BAILED = 200,

    PANEL = 24,
};

typedef enum { NOTHING, SWIMMER, WHIRLPOOL, LOG, CROCODILE } Kind;
typedef enum { AFLOAT, WRECKED, SWAMPED, ARRIVED } Fate;

typedef struct {
    uint8_t kind;
    int8_t y;
    uint8_t x;
    uint8_t phase; /* of its animation, or the way that it faces */
} Thing;

typedef struct {
    const char *name;
    uint16_t length;
    uint8_t steps_per_notch; /* of the goal meter */
    uint8_t spacing;         /* of the things */
    uint8_t kinds[8];
} Stage;

#define STAGE_LENGTH(steps) steps, (steps) / (2 * GAUGE_CELLS)
static const Stage stages[STAGE_COUNT] = {
    {"MEADOWS",
     STAGE_LENGTH(BS_END_OF_MEADOWS),
     12,
     {SWIMMER, SWIMMER, SWIMMER, SWIMMER, WHIRLPOOL, WHIRLPOOL, LOG, CROCODILE}},
    {"FOREST ",
     STAGE_LENGTH(BS_END_OF_FOREST),
     7,
     {SWIMMER, SWIMMER, SWIMMER, WHIRLPOOL, LOG, LOG, CROCODILE, CROCODILE}},
    {"GORGE  ",
     STAGE_LENGTH(BS_END_OF_GORGE),
     5,
     {SWIMMER, SWIMMER, SWIMMER, WHIRLPOOL, WHIRLPOOL, LOG, CROCODILE, CROCODILE}},
};

static const uint8_t images[] = {0, BS_IMAGE_SWIMMER, BS_IMAGE_WHIRLPOOL, BS_IMAGE_LOG,
                                 BS_IMAGE_CROCODILE};
/* How far across each kind is felt: swimmers are easy to catch, and the ends of a log do no harm.
 */
static const uint8_t reach_left[] = {0, 3, 2, 1, 2};
static const uint8_t reach_across[] = {0, 9, 7, 6, 9};
static const uint8_t heights[] = {0, 3, 5, 2, 3};

static Thing things[THING_COUNT];
static Thing *thing; /* the one in hand, and its slot */
static uint8_t slot;

static const Stage *stage;
static uint8_t stage_number, boats, fate, tick, thinker;
static uint16_t score, best, position, next_thing_at, next_notch_at;
static uint8_t boat_x, rudder, goal, channel;
static uint16_t shown_score;
static uint8_t shown_water;
static bool warned;
static int8_t speed, way, step;
static uint16_t water;

static void say(const char *message)
{
    bs_print(PANEL, 2, message);
}

static void show_stage(void)
{
    say(stage->name);
    warned = false;
}

static void show_score(void)
{
    bs_number(PANEL, 6, shown_score = score, 5);
}

static void show_water(void)
{
    bs_gauge(PANEL, 18, GAUGE_CELLS, shown_water = water >> 8);
}

static void show_goal(void)
{
    bs_gauge(PANEL, 13, GAUGE_CELLS, goal);
}

/* Whether there is bank or rock at a place in the window. */
static uint8_t solid(uint8_t x, uint8_t y)
{
    return bs_map_at(x, position + y);
}

static void pause(uint8_t frames)
{
    while (frames--)
        bs_wait_frame();
}

static void remove_thing(void)
{
    thing->kind = NOTHING;
    bs_hide(slot);
}

static void show_thing(void)
{
    bs_show(slot, images[thing->kind] + thing->phase, thing->x, thing->y);
}

/* Tries one place, just above the window and near the last that was wet. */
static void launch_thing(void)
{
    for (slot = 0, thing = things; thing->kind != NOTHING; thing++)
        if (++slot == THING_COUNT)
            return;
    uint8_t x = (tick & 24 ? channel : boat_x) + (bs_random() & 15) - 8;
    if (x > WIDTH - THING_WIDTH || solid(x, 1) || solid(x + THING_WIDTH - 1, 1))
        return;
    channel = x;
    next_thing_at = position - stage->spacing;
    thing->kind = stage->kinds[bs_random() & 7];
    thing->x = x + (thing->kind < LOG);
    thing->y = 1 - heights[thing->kind];
    thing->phase = 0;
    show_thing();
}

static void swim(void)
{
    uint8_t westwards = thing->phase, x = thing->x + (westwards ? -2 : 2);
    if (solid(westwards ? x : x + THING_WIDTH - 1, thing->y + 1))
        thing->phase ^= 1;
    else
        thing->x = x;
}

/* A log floats downstream until one end or the other runs aground. */
static void float_down(void)
{
    if (!solid(thing->x + (thing->y & 1 ? 0 : 5), thing->y + 3))
        thing->y++;
}

static void think(void)
{
    slot = thinker = thinker ? thinker - 1 : THING_COUNT - 1;
    thing = &things[slot];
    if (thing->kind == NOTHING)
        return;
    if (thing->kind < LOG)
        thing->phase ^= 1;
    else if ((uint8_t)thing->y >= HEIGHT - 5)
        return;
    else if (thing->kind == LOG)
        float_down();
    else
        swim();
    show_thing();
}

static void meet_thing(void)
{
    uint8_t kind = thing->kind;
    if ((uint8_t)(boat_x + reach_left[kind] - thing->x) >= reach_across[kind] ||
        (uint8_t)(thing->y + heights[kind]) <= BOAT_Y)
        return;
    if (kind == SWIMMER) {
        remove_thing();
        score += 100;
        water = water > BAILED ? water - BAILED : 0;
    } else if (kind == LOG) {
        fate = WRECKED;
    } else if (kind == CROCODILE) {
        water += BITE;
    } else {
        water += SPRAY;
        if (speed > WHIRLPOOL_SPEED)
            speed = WHIRLPOOL_SPEED;
    }
}

/* Things lie on the river, so they move against the step that the window is about to take. */
static void carry(Thing *it)
{
    uint8_t y = it->y -= step;
    thing = it;
    if ((uint8_t)(y + THING_HEIGHT - 1) >= HEIGHT + THING_HEIGHT - 1) {
        remove_thing();
        return;
    }
    bs_move(slot, it->x, (int8_t)y);
    if ((uint8_t)(thing->y - (BOAT_Y - THING_HEIGHT + 1)) < BOAT_HEIGHT + THING_HEIGHT - 2)
        meet_thing();
}

static void carry_things(void)
{
    Thing *it = things;
    for (slot = 0; slot < THING_COUNT; slot++, it++)
        if (it->kind != NOTHING)
            carry(it);
}

/* The first touch of a key moves the boat at once; held, it moves on two turns out of three. */
static void steer(void)
{
    uint8_t buttons = bs_buttons() & (BS_LEFT | BS_RIGHT);
    if (!buttons || ++rudder == 3) {
        rudder = 0;
        return;
    }
    uint8_t side = buttons & BS_LEFT ? boat_x - 1 : boat_x + BOAT_WIDTH;
    if (solid(side, BOAT_Y + 1) || solid(side, BOAT_Y + BOAT_HEIGHT - 1))
        return;
    boat_x += buttons & BS_LEFT ? -1 : 1;
    bs_move(BOAT_SLOT, boat_x, BOAT_Y);
}

/* A shoulder that meets a bank glances off it. Only a blow on the bow can wreck the boat. */
static bool can_advance(void)
{
    if (solid(boat_x + 1, BOAT_Y - 1)) {
        if (speed >= WRECKING_SPEED)
            fate = WRECKED;
        speed = 0;
        return false;
    }
    int8_t glance = solid(boat_x, BOAT_Y) - solid(boat_x + BOAT_WIDTH - 1, BOAT_Y);
    if (!glance)
        return true;
    boat_x += glance;
    bs_move(BOAT_SLOT, boat_x, BOAT_Y);
    water += speed;
    speed >>= 1;
    return false;
}

static bool can_drift(void)
{
    return position < stage->length && !solid(boat_x, BOAT_Y + BOAT_HEIGHT) &&
           !solid(boat_x + BOAT_WIDTH - 1, BOAT_Y + BOAT_HEIGHT);
}

static void drive(void)
{
    if (bs_buttons() & (BS_FIRE | BS_UP))
        speed = speed < STEP - 3 ? speed + 3 : STEP;
    else
        speed = speed > DRIFT + 3 ? speed - 3 : DRIFT;
    step = 0;
    way += speed;
    if (way >= STEP) {
        way -= STEP;
        step = -can_advance();
    } else if (way < 0) {
        way += STEP;
        step = can_drift();
    }
}

/* Mends one thing in the panel, if any is out of date. */
static bool update_panel(void)
{
    uint8_t level = water >> 8;
    if (score != shown_score) {
        show_score();
    } else if (level != shown_water) {
        show_water();
    } else if (position <= next_notch_at) {
        next_notch_at -= stage->steps_per_notch;
        goal++;
        show_goal();
    } else if (tick & 14 || !(warned || level >= DANGER)) {
        return false;
    } else if (warned) {
        show_stage();
    } else {
        say("SINKING");
        warned = true;
    }
    return true;
}

static void play_frame(void)
{
    bs_wait_frame();
    if (++tick & 1) {
        steer();
        bs_update();
        drive();
        carry_things();
        return;
    }
    bs_scroll(step);
    bs_update();
    position += step;
    /* The maps keep their rocks to the first half of every 16 rows. */
    if (position <= next_thing_at && position & 8 && position > BOAT_Y && tick & 6)
        launch_thing();
    else if (!update_panel())
        think();
    water += LEAK;
    if (water >= FULL)
        fate = SWAMPED;
    if (position == 0)
        fate = ARRIVED;
}

static void launch_boat(void)
{
    uint16_t start = bs_frames();
    uint8_t left = 0, right = WIDTH - 1;
    bs_init();
    for (slot = 0; slot < THING_COUNT; slot++)
        things[slot].kind = NOTHING;
    bs_scroll_map(stage_number, position);
    while (solid(left, BOAT_Y))
        left++;
    while (solid(right, BOAT_Y))
        right--;
    channel = boat_x = (left + right) / 2 - 1;
    bs_show(BOAT_SLOT, BS_IMAGE_BOAT, boat_x, BOAT_Y);
    bs_update();

    water = fate = tick = speed = way = step = 0;
    next_thing_at = position;
    next_notch_at = stage->length - stage->steps_per_notch;
    for (goal = 0; position <= next_notch_at; goal++)
        next_notch_at -= stage->steps_per_notch;
    show_stage();
    bs_number(PANEL + 6, 9, boats, 1);
    show_score();
    show_goal();
    show_water();
    while (bs_frames() - start < 75)
        bs_wait_frame();
}

static void sink(void)
{
    say(fate == WRECKED ? "WRECKED" : "SWAMPED");
    bs_number(PANEL + 6, 9, --boats, 1);
    for (tick = 0; tick < 16; tick++) {
        pause(5);
        bs_show(BOAT_SLOT, BS_IMAGE_WHIRLPOOL + (tick & 1), boat_x - 1, BOAT_Y);
        bs_update();
    }
    position += (stage->length - position) % LANDING;
}

/* The boat makes for the lock by itself, and what room is left in it becomes points. */
static void moor(void)
{
    say("THE DAM");
    goal = 2 * GAUGE_CELLS;
    show_goal();
    for (tick = BOAT_Y; tick > 6; tick--) {
        pause(2);
        boat_x += (boat_x < WIDTH / 2 - 2) - (boat_x > WIDTH / 2 - 2);
        bs_move(BOAT_SLOT, boat_x, tick);
        bs_update();
    }
    say("BONUS  ");
    for (; water < FULL; water += 64) {
        pause(2);
        score += 10;
        show_score();
        show_water();
    }
    pause(40);
}

static bool play_stage(void)
{
    stage = &stages[stage_number];
    position = stage->length;
    bs_seed(81 + stage_number);
    while (boats > 0) {
        launch_boat();
        while (fate == AFLOAT)
            play_frame();
        if (fate == ARRIVED) {
            moor();
            return true;
        }
        sink();
    }
    return false;
}

static void wait_for_fire(void)
{
    while (bs_buttons() & BS_FIRE)
        bs_wait_frame();
    while (!(bs_buttons() & BS_FIRE)) {
        pause(2);
        bs_font(bs_frames() & 32 ? BS_FONT_INVERSE : BS_FONT_NORMAL);
        bs_print(9, 22, " PRESS SPACE ");
    }
    bs_font(BS_FONT_NORMAL);
}

/* The title's instructions give way to the result. */
static void show_result(void)
{
    if (score > best)
        best = score;
    bs_screen(BS_SCREEN_CARD);
    for (slot = 10; slot < 21; slot++)
        bs_gauge(0, slot, 32, 0);
    bs_print(7, 13, boats ? "THE VALLEY IS SAFE" : "    GAME  OVER");
    bs_print(10, 16, "SCORE");
    bs_number(17, 16, shown_score = score, 5);
    bs_print(10, 18, "BEST");
    bs_number(17, 18, best, 5);
    pause(50);
}

void main(void)
{
    bs_screen(BS_SCREEN_CARD);
    for (;;) {
        wait_for_fire();
        score = 0;
        boats = 3;
        for (stage_number = 0; stage_number < STAGE_COUNT && play_stage(); stage_number++)
            boats++;
        show_result();
    }
}
