/* The keyboard and the gamepads: what they hold down in the game, and what they ask of the window.
 */
#pragma once

#include <SDL.h>

#include "machines/hardware.h"

typedef enum {
    ACTION_NONE,
    ACTION_HELP,
    ACTION_PAUSE,
    ACTION_STEP,
    ACTION_PROFILE,
    ACTION_RESTART,
    ACTION_SAVE_INPUT,
    ACTION_MUTE,
    ACTION_GIF,
    ACTION_QUIT,
    ACTION_FULL_SCREEN,
    ACTION_SHOT,
} Action;

typedef struct {
    const char *keys, *effect;
    SDL_Keycode key;
    Action action;
} Control;

/* For the help and the manual too. Ends with an empty one. */
extern const Control controls[];

enum { MOST_TYPED = 16 };

/* Starts as all zeros. */
typedef struct {
    uint8_t from_keys, from_pad, from_stick;
    uint8_t tapped; /* since the last frame, so that no press is too short to count */

    /* The machines take one key at a time, so keys that overlap wait their turn. */
    struct Typed {
        char key;
        SDL_Scancode place;
        bool is_down;
    } typed[MOST_TYPED];
    int typed_count;
    int frames_held; /* by the first of them */
    char last_key;
} Hands;

Action hands_take_event(Hands *hands, const SDL_Event *event);

/* What is held in the next frame. */
Input hands_next_input(Hands *hands);
