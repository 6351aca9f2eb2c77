#include "game/game.h"

#include "asm/source.h"
#include "machines/hardware.h"

static const Call calls[] = {
    {"void", "bs_wait_frame", "void", "Waits until the next frame starts."},
    {"uint16_t", "bs_frames", "void", "Frames since the program started, wrapping at 65536."},
    {"uint8_t", "bs_buttons", "void", "What the player holds down: BS_UP to BS_FIRE2, as bits."},
    {"uint8_t", "bs_key", "void", "The next key that was typed, or 0."},
    {"uint8_t", "bs_random", "void", "A random byte. The sequence repeats after 65535 calls."},
    {"void", "bs_seed", "uint16_t seed", "Restarts bs_random; one seed gives one sequence."},
    {0},
};

void game_declare(Build *build)
{
    api_add_calls(build->api, calls);
    api_add_constant(build->api, BUTTON_UP, "BS_UP");
    api_add_constant(build->api, BUTTON_DOWN, "BS_DOWN");
    api_add_constant(build->api, BUTTON_LEFT, "BS_LEFT");
    api_add_constant(build->api, BUTTON_RIGHT, "BS_RIGHT");
    api_add_constant(build->api, BUTTON_FIRE, "BS_FIRE");
    api_add_constant(build->api, BUTTON_FIRE2, "BS_FIRE2");
}

void game_emit_z80_random(Program *program)
{
    emit_file(program, "game/z80/random.asm");
}
