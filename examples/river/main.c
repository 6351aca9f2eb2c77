/* Flood Run: take a leaking boat up the river through three dams, and pick up the swimmers on the
 * way.
 *
 * Any frame may scroll, and every frame draws all that floats, drives the boat and tests what it
 * meets. Sprites keep their places on the map, so a step only moves the camera and the boat.
 * Variables are global and a byte wide where they can be, since SDCC is far quicker with those. */
#include <stdbool.h>

#include "blitsmith.h"

enum {
    WIDTH = 44, /* of the window, in quarter cells like everything else */
    HEIGHT = 48,
    BOAT_Y = 38, /* in the window */
    BOAT_WIDTH = 3,
    BOAT_HEIGHT = 5,
    BOAT_SLOT = 6, /* the last, so that it is drawn on top */
    THING_COUNT = 6,
    THING_WIDTH = 7, /* at most */
    THING_HEIGHT = 3,

    STAGE_COUNT = 3,
    STAGE_LENGTH = BS_END_OF_RIVER / STAGE_COUNT,
    LANDING = 128, /* the map has clear water this often, to start again from */
    BERTH = 9,     /* from the left bank */
    LOCK_X = 20,
    LOCK_LENGTH = 54, /* from the end of a stage to the start of the next */

    /* Speeds are in 64ths of a step a frame. */
    STEP = 64,
    HALF_AHEAD = 28,
    DRIFT = -8,
    WRECKING_SPEED = 20,
    WHIRLPOOL_SPEED = 10,

    /* Water is in 256ths of a half cell of its gauge. */
    GAUGE_CELLS = 7,
    FULL = 2 * GAUGE_CELLS * 256,
    DANGER = 11, /* half cells */
    LEAK = 2,
    BITE = 30,
    SPRAY = 10,
    BAILED = 120,

    CASTING_OFF = 75, /* frames, which cover the jump to the far end of the map */
    PANEL = 24,
    STEPS_PER_NOTCH = STAGE_LENGTH / (2 * GAUGE_CELLS),
};

/* A kind is its first image. */
enum {
    SWIMMER = BS_IMAGE_SWIMMER,
    WHIRLPOOL = BS_IMAGE_WHIRLPOOL,
    LOG = BS_IMAGE_LOG,
    CROCODILE = BS_IMAGE_CROCODILE,
    NOTHING = 255,
};

typedef enum { AFLOAT, WRECKED, SWAMPED, ARRIVED } Fate;

typedef struct {
    uint8_t row; /* the low byte of its place on the map, which is enough within the window */
    uint8_t x;
    uint8_t kind;
    uint8_t phase; /* 1 if a crocodile faces west */
} Thing;

typedef struct {
    char name[8];
    uint8_t spacing; /* of the things */
    uint8_t kinds[8];
} Stage;

static const Stage stages[STAGE_COUNT] = {
    {"MEADOWS", 14, {SWIMMER, SWIMMER, SWIMMER, SWIMMER, WHIRLPOOL, WHIRLPOOL, LOG, CROCODILE}},
    {"FOREST ", 7, {SWIMMER, SWIMMER, SWIMMER, WHIRLPOOL, LOG, LOG, CROCODILE, CROCODILE}},
    {"GORGE  ", 3, {SWIMMER, SWIMMER, SWIMMER, WHIRLPOOL, WHIRLPOOL, LOG, CROCODILE, CROCODILE}},
};

static Thing things[THING_COUNT];
static Thing thing; /* a copy of the one in hand */
static uint8_t slot, thinker, spare;
static uint16_t thing_y;

static const Stage *stage;
static uint16_t position, start, finish, next_thing_at, next_notch_at;
static uint16_t bow, score, best, water;
static uint8_t boat_x, buttons, boats, fate, tick, goal, channel, shown_water, reach;
static int8_t speed, way, step;
static bool scored, warned;

static void say(const char *message)
{
    bs_print(PANEL, 2, message);
}

static void show_score(void)
{
    scored = false;
    bs_number(PANEL, 6, score, 4);
}

static void show_boats(void)
{
    bs_number(PANEL + 6, 9, boats, 1);
}

static void show_water(void)
{
    bs_gauge(PANEL, 18, GAUGE_CELLS, shown_water = water >> 8);
}

static void show_goal(void)
{
    bs_gauge(PANEL, 13, GAUGE_CELLS, goal);
}

static void pause(uint8_t frames)
{
    while (frames--)
        bs_wait_frame();
}

static void draw_frame(void)
{
    position += step;
    bow += step;
    bs_move(BOAT_SLOT, boat_x, bow);
    bs_camera(position);
    bs_wait_frame();
    bs_scroll(step);
    bs_update();
}

static void remove_thing(void)
{
    things[spare = slot].kind = NOTHING;
    bs_hide(slot);
}

static void put_thing(void)
{
    thing.row = thing_y;
    things[slot] = thing;
    bs_show(slot, thing.kind + thing.phase, thing.x, thing_y);
}

/* If a thing is due, tries one place at the top of the window: ahead of the boat, or near the last
 * that was wet. The map keeps its rocks to the first four of every 16 rows. */
static bool launch_thing(void)
{
    if (spare == BS_NONE || !(tick & 6) || (uint8_t)(position & 15) < 6 || position > next_thing_at)
        return false;
    uint8_t chance = bs_random();
    thing_y = position - 1;
    thing.x = (tick & 48 ? channel : boat_x) + (chance & 15) - 9;
    if (thing.x > WIDTH - THING_WIDTH || bs_map_at(thing.x, position + 1) ||
        bs_map_at(thing.x + THING_WIDTH - 1, position + 1))
        return true;
    channel = thing.x + 2;
    next_thing_at = position < finish + BOAT_Y ? 0 : position - stage->spacing;
    thing.kind = stage->kinds[chance >> 5];
    thing.phase = 0;
    slot = spare;
    spare = BS_NONE;
    put_thing();
    return true;
}

static void swim(void)
{
    uint8_t snout = thing.x + THING_WIDTH + 1;
    if (thing.phase)
        snout = thing.x - 2;
    if (bs_map_at(snout, thing_y + 1))
        thing.phase ^= 1;
    else if (thing.phase)
        thing.x -= 2;
    else
        thing.x += 2;
}

/* A log floats downstream until one end or the other runs aground. */
static void float_down(void)
{
    if (!bs_map_at(thing.x + (thing.row & 1 ? 0 : 4), thing_y + 3))
        thing_y++;
}

/* The slots take turns. */
static void think(void)
{
    slot = thinker = thinker ? thinker - 1 : THING_COUNT - 1;
    thing = things[slot];
    int8_t y = thing.row - (uint8_t)position;
    if (thing.kind == NOTHING || (uint8_t)(y + THING_HEIGHT) >= HEIGHT + THING_HEIGHT) {
        remove_thing();
        return;
    }
    thing_y = position + y;
    if (thing.kind == SWIMMER || thing.kind == WHIRLPOOL)
        thing.x ^= 1;
    else if ((uint8_t)y >= HEIGHT - 5) /* bs_map_at is slow outside the window */
        return;
    else if (thing.kind == LOG)
        float_down();
    else
        swim();
    put_thing();
}

/* The thing is level with the boat, and within a crocodile's length of it. Swimmers are easy to
 * catch, and the ends of a log do no harm. */
static void meet(uint8_t which)
{
    thing = things[slot = which];
    uint8_t kind = thing.kind;
    if (kind == CROCODILE) {
        water += BITE;
    } else if (kind == SWIMMER) {
        remove_thing();
        score += 50;
        scored = true;
        if (water > BAILED)
            water -= BAILED;
    } else if ((uint8_t)(boat_x + 1 - thing.x) > 4) {
        return;
    } else if (kind == LOG) {
        if (thing.row != reach)
            fate = WRECKED;
    } else if (kind == WHIRLPOOL) {
        water += SPRAY;
        if (speed > WHIRLPOOL_SPEED)
            speed -= 3;
    }
}

#define TEST(i)                                                                                    \
    if ((uint8_t)(things[i].row - reach) < BOAT_HEIGHT + THING_HEIGHT - 2 &&                       \
        (uint8_t)(boat_x + BOAT_WIDTH - 1 - things[i].x) < BOAT_WIDTH + THING_WIDTH - 1)           \
    meet(i)

static void meet_things(void)
{
    reach = bow - (THING_HEIGHT - 1);
    TEST(0);
    TEST(1);
    TEST(2);
    TEST(3);
    TEST(4);
    TEST(5);
}

static void steer(void)
{
    if (buttons & BS_LEFT) {
        if (!bs_map_at(boat_x - 1, bow + 2))
            boat_x--;
    } else if (buttons & BS_RIGHT && !bs_map_at(boat_x + BOAT_WIDTH, bow + 2)) {
        boat_x++;
    }
}

/* Each step feels ahead of one shoulder. A boat glances off what only that one meets, and is
 * wrecked by what both meet at speed. */
static bool can_advance(void)
{
    uint8_t side = (uint8_t)bow & 1 ? BOAT_WIDTH - 1 : 0;
    if (!bs_map_at(boat_x + side, bow))
        return true;
    if (!bs_map_at(boat_x + BOAT_WIDTH - 1 - side, bow)) {
        boat_x += side ? -1 : 1;
        water += (uint8_t)speed;
        speed >>= 1;
    } else if (speed >= WRECKING_SPEED) {
        fate = WRECKED;
    } else {
        speed = 0;
    }
    return false;
}

static void drive(void)
{
    int8_t wanted = buttons & BS_UP ? STEP : buttons & BS_FIRE ? HALF_AHEAD : DRIFT;
    uint8_t lack = wanted - speed;
    if (lack & 128)
        speed--;
    else if (lack)
        speed++;
    step = 0;
    way += speed;
    if (way < 0)
        step = position < start && !bs_map_at(boat_x + 1, bow + BOAT_HEIGHT);
    else if (way & STEP)
        step = -can_advance();
    way &= STEP - 1;
}

/* Mends one thing in the panel, if any is out of date. */
static bool update_panel(void)
{
    if (scored) {
        show_score();
    } else if ((uint8_t)(water >> 8) != shown_water) {
        show_water();
        if (water >= FULL)
            fate = SWAMPED;
    } else if (position <= next_notch_at) {
        next_notch_at -= STEPS_PER_NOTCH;
        goal++;
        show_goal();
    } else if (tick & 14 || !(warned || shown_water >= DANGER)) {
        return false;
    } else {
        say(warned ? stage->name : "SINKING");
        warned = !warned;
    }
    return true;
}

static void play_frame(void)
{
    buttons = bs_buttons();
    if (++tick & 1)
        steer();
    else if (!update_panel() && !launch_thing())
        think();
    drive();
    meet_things();
    water += LEAK;
    draw_frame();
    if (position == finish)
        fate = ARRIVED;
}

static void clear_things(void)
{
    for (slot = 0; slot < THING_COUNT; slot++)
        remove_thing();
}

static void launch_boat(void)
{
    for (boat_x = 0; bs_map_at(boat_x, bow); boat_x++)
        pause(1);
    channel = boat_x += BERTH;
    water = fate = goal = tick = speed = way = step = warned = 0;
    bs_show(BOAT_SLOT, BS_IMAGE_BOAT, boat_x, bow);
    draw_frame();
    next_thing_at = position;
    next_notch_at = finish + STAGE_LENGTH - STEPS_PER_NOTCH;
    say(stage->name);
    show_goal();
    pause(1);
    show_boats();
    show_score();
    show_water();
    pause(35);
}

static void sink(void)
{
    say(fate == WRECKED ? "WRECKED" : "SWAMPED");
    boats--;
    show_boats();
    for (tick = 0; tick < 16; tick++) {
        pause(5);
        bs_show(BOAT_SLOT, WHIRLPOOL, boat_x - (tick & 1), bow + 2);
        bs_update();
    }
    clear_things();
    bs_hide(BOAT_SLOT);
    for (step = 1; boats && position != start && (uint8_t)(finish - position) % LANDING;)
        draw_frame();
}

/* The boat makes for the lock by itself, and what room is left in it becomes points. */
static void moor(void)
{
    clear_things();
    say("THE DAM");
    for (step = 0; boat_x != LOCK_X; pause(1)) {
        boat_x += boat_x < LOCK_X ? 1 : -1;
        draw_frame();
    }
    for (; water < FULL; water += 64) {
        pause(2);
        score += 10;
        show_score();
        show_water();
    }
    pause(30);
}

static bool play_stage(void)
{
    start = position;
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

static void play_game(void)
{
    uint16_t pressed = bs_frames();
    bs_seed(pressed);
    score = 0;
    boats = 3;
    position = BS_END_OF_RIVER;
    bow = position + BOAT_Y;
    clear_things();
    bs_scroll_map(BS_MAP_RIVER, position);
    while (bs_frames() - pressed < CASTING_OFF)
        bs_wait_frame();
    stage = stages;
    for (finish = position - STAGE_LENGTH; play_stage() && finish > 0; finish -= STAGE_LENGTH) {
        for (step = -1; position != finish - LOCK_LENGTH;)
            draw_frame();
        stage++;
        boats++;
    }
}

static void wait_for_fire(void)
{
    while (bs_buttons() & BS_FIRE)
        bs_wait_frame();
    while (!(bs_buttons() & BS_FIRE))
        bs_wait_frame();
}

void main(void)
{
    for (;;) {
        bs_screen(BS_SCREEN_TITLE);
        bs_print(4, 21, "PRESS SPACE");
        bs_number(23, 22, best, 4);
        wait_for_fire();
        bs_print(4, 21, "CASTING OFF");
        play_game();
        if (score > best)
            best = score;
        bs_init();
        bs_scroll_map(boats ? BS_MAP_WON : BS_MAP_LOST, 0);
        say(" SPACE ");
        pause(25);
        wait_for_fire();
    }
}
