/* examples/horde, played from its recording on the built-in machine and in MAME. */
#include "machines/pc6001mk2/pc6001mk2.h"
#include "play/play.h"
#include "play/profiler.h"
#include "support/mame_pc6001mk2.h"

#define HORDE SOURCE_DIR "/examples/horde"

enum {
    LEVELS = 4,
    WHOLE_GAME = 5700, /* frames */
    FRAMES_PER_UPDATE = 2,
    SHORTEST_PAUSE = 30, /* frames between two scenes */
    CROWD = 48,
    MOST_SLOTS = 96,
};

static Build *build;
static Recording *demo;

/* A stretch of play, from one call of bs_update to another. */
typedef struct {
    int first_frame, last_frame, updates;
    int crowded_updates; /* that moved a whole CROWD of sprites */
} Level;

typedef struct {
    int frame;
    Level levels[LEVELS], current;
    int level_count;
    Point places[MOST_SLOTS];
} Log;

static int symbol(const char *name)
{
    return program_symbol(build->program, name);
}

static int count_moved_sprites(Log *log, const uint8_t *memory)
{
    int moved = 0;
    for (int slot = 0; slot < symbol("SLOT_COUNT"); slot++) {
        const uint8_t *entry = &memory[symbol("bs_slot_table") + 2 * slot];
        const uint8_t *record = &memory[entry[0] | entry[1] << 8];
        Point place = {record[symbol("SLOT_X")], record[symbol("SLOT_Y")]};
        moved += place.x != log->places[slot].x || place.y != log->places[slot].y;
        log->places[slot] = place;
    }
    return moved;
}

static void end_scene(Log *log)
{
    if (log->current.updates > 1) {
        g_assert_cmpint(log->level_count, <, LEVELS);
        log->levels[log->level_count++] = log->current;
    }
    log->current = (Level){.first_frame = log->frame};
}

static void log_update(Emulator *emulator, void *context)
{
    Log *log = context;
    int gap = log->frame - log->current.last_frame;
    if (gap == 0) /* an interrupt came at this very address, and has returned to it */
        return;
    if (gap >= SHORTEST_PAUSE || log->current.updates == 0)
        end_scene(log);
    else
        g_assert_cmpint(gap, ==, FRAMES_PER_UPDATE);
    log->current.last_frame = log->frame;
    log->current.updates++;
    log->current.crowded_updates += count_moved_sprites(log, emulator->memory) >= CROWD;
}

static void count_frame(const Emulator *emulator, int frame, void *next_frame)
{
    (void)emulator;
    *(int *)next_frame = frame + 1;
}

static Picture *screen_of(const Emulator *emulator)
{
    const uint8_t *pens = pc6001mk2_hardware.picture(emulator);
    Picture *screen = picture_new("the screen", P6_WIDTH, P6_HEIGHT);
    for (int i = 0; i < P6_WIDTH * P6_HEIGHT; i++)
        screen->pixels[i] = OPAQUE | pc6001mk2_machine.palette[pens[i]];
    return screen;
}

/* Returns the last frame. */
static Picture *play_logged(const Recording *input, int frames, Log *log)
{
    g_autoptr(Emulator) emulator = play_start_build(build, NULL);
    emulator->watch = (Watch){symbol("bs_update"), log_update, log};
    g_assert_true(play(emulator, (PlayOptions){frames, input, count_frame, &log->frame}, NULL));
    end_scene(log);
    return screen_of(emulator);
}

/* Text is printed over the lower part of an ending's picture. */
static void assert_ending(const Picture *screen, const char *path)
{
    g_autoptr(Picture) art = must_read_picture(path);
    Picture upper_part = *art;
    upper_part.height = 120;
    g_assert_true(picture_shows(screen, (Point){0, 0}, &upper_part));
}

/* The game does not wait after an update that ends late, so that one would be timed together with
 * the next, and far exceed the limit. */
static void assert_keeps_time(const Level *level)
{
    g_autoptr(Emulator) emulator = play_start_build(build, NULL);
    g_autoptr(CodeMap) map = code_map_new(build);
    g_autoptr(Profiler) profiler = profiler_new(emulator, map, level->first_frame, 0);
    g_assert_true(
        play(emulator, (PlayOptions){level->last_frame, demo, profiler_on_frame, profiler}, NULL));
    Tally updates = profiler_profile(profiler)->updates;
    g_test_message("frames %d to %d, %d crowded; worst update %d", level->first_frame,
                   level->last_frame, level->crowded_updates, updates.worst);
    g_assert_cmpint(updates.count, >=, level->updates - 1);
    g_assert_cmpint(updates.worst, <=, FRAMES_PER_UPDATE * (P6_FRAME_TIME - P6_DMA_TIME));
}

static void test_whole_game(void)
{
    Log log = {0};
    g_autoptr(Picture) last = play_logged(demo, WHOLE_GAME, &log);
    assert_ending(last, HORDE "/art/victory.png");
    g_assert_cmpint(log.level_count, ==, LEVELS);
    g_assert_cmpint(log.levels[LEVELS - 1].crowded_updates, >=, 150);
    for (int i = 0; i < LEVELS; i++)
        assert_keeps_time(&log.levels[i]);
}

static void test_idle_hero_dies_and_tries_again(void)
{
    enum { DEAD = 3000 };
    g_autoptr(Recording) input = recording_new();
    recording_add(input, 101, (Input){.buttons = BUTTON_FIRE});
    recording_add(input, 111, (Input){0});
    recording_add(input, DEAD + 1, (Input){.buttons = BUTTON_FIRE});

    Log first = {0}, second = {0};
    g_autoptr(Picture) last = play_logged(input, DEAD, &first);
    assert_ending(last, HORDE "/art/defeat.png");
    g_assert_cmpint(first.level_count, ==, 1);
    picture_free(play_logged(input, DEAD + 300, &second));
    g_assert_cmpint(second.level_count, ==, 2);
}

/* Lua that holds the joystick as the recording does, by the game's own count of frames, and stops
 * at `end`. Until the game is unpacked, that count is not to be trusted. */
static char *replay_script(int end)
{
    GString *lua = g_string_new("held = held or {");
    for (int frame = 0; frame <= end; frame++)
        g_string_append_printf(lua, "%d,", recording_at(demo, frame + 1).buttons);
    g_string_append_printf(
        lua,
        "}\n"
        "local now = memory:read_u16(%d)\n"
        "running = running or (now == 50 and before == 49)\n"
        "before = now\n"
        "if not running then return end\n"
        "if now == %d then finish() end\n"
        "for i, name in ipairs{'Up', 'Down', 'Left', 'Right', 'Button 1', 'Button 2'} do\n"
        "  hold(':joy1:joystick:JOY', 'P1 ' .. name, held[now + 1] >> (i - 1) & 1 == 1)\n"
        "end\n",
        symbol("frame_count"), end);
    return g_string_free(lua, FALSE);
}

/* The picture stands still for a moment after a level, with every monster and the score on it. */
static void test_first_level_in_mame(void)
{
    Log log = {0};
    picture_free(play_logged(demo, 1500, &log));
    int end = log.levels[0].last_frame + SHORTEST_PAUSE;
    g_autoptr(Emulator) emulator = play_start_build(build, NULL);
    g_assert_true(play(emulator, (PlayOptions){.frames = end, .input = demo}, NULL));
    g_autoptr(Picture) ours = play_shot(emulator);

    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *script = replay_script(end);
    g_autoptr(Picture) theirs =
        mame_run_pc6001mk2(scratch, outputs_image(build->outputs), end + 600, script);
    assert_same_picture(ours, theirs);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/horde/whole-game", test_whole_game);
    g_test_add_func("/horde/idle-hero-dies-and-tries-again", test_idle_hero_dies_and_tries_again);
    g_test_add_func("/horde/mame/first-level", test_first_level_in_mame);
    build = must_build(HORDE);
    demo = recording_read(HORDE "/demo.txt", NULL);
    g_assert_nonnull(demo);
    int status = g_test_run();
    recording_free(demo);
    build_free(build);
    return status;
}
