#include "cli/window/controls.h"

#include <string.h>

enum { SHORTEST_PRESS = 2, STICK_THRESHOLD = 12000 };

const Control controls[] = {
    {"Arrows", "Joystick; or a gamepad's pad or left stick", 0, ACTION_NONE},
    {"Ctrl, Tab", "Fire, and fire 2; or a gamepad's A and B", 0, ACTION_NONE},
    {"Other keys", "The machine's own keyboard", 0, ACTION_NONE},
    {"F1", "Show or hide the help", SDLK_F1, ACTION_HELP},
    {"F2", "Pause or go on; or a gamepad's Start", SDLK_F2, ACTION_PAUSE},
    {"F3", "Play one frame", SDLK_F3, ACTION_STEP},
    {"F4", "Show or hide the profiler", SDLK_F4, ACTION_PROFILE},
    {"F5", "Start again", SDLK_F5, ACTION_RESTART},
    {"F6", "Save the input since the start", SDLK_F6, ACTION_SAVE_INPUT},
    {"F7", "Turn the sound off or on", SDLK_F7, ACTION_MUTE},
    {"F8", "Start or finish a GIF", SDLK_F8, ACTION_GIF},
    {"F9", "Save a screenshot", SDLK_F9, ACTION_SHOT},
    {"F10", "Quit", SDLK_F10, ACTION_QUIT},
    {"F11", "Fill the screen, or go back", SDLK_F11, ACTION_FULL_SCREEN},
    {0},
};

static const struct {
    uint8_t button;
    SDL_Keycode key;
    SDL_GameControllerButton on_pad;
} buttons[] = {
    {BUTTON_UP, SDLK_UP, SDL_CONTROLLER_BUTTON_DPAD_UP},
    {BUTTON_DOWN, SDLK_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    {BUTTON_LEFT, SDLK_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    {BUTTON_RIGHT, SDLK_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    {BUTTON_FIRE, SDLK_LCTRL, SDL_CONTROLLER_BUTTON_A},
    {BUTTON_FIRE, SDLK_RCTRL, SDL_CONTROLLER_BUTTON_X},
    {BUTTON_FIRE2, SDLK_TAB, SDL_CONTROLLER_BUTTON_B},
};

static void hold(Hands *hands, uint8_t *source, uint8_t button, bool is_down)
{
    hands->tapped |= is_down ? button & ~*source : 0;
    *source = is_down ? *source | button : *source & ~button;
}

static char machine_key(SDL_Keycode key)
{
    if (key == SDLK_LSHIFT || key == SDLK_RSHIFT)
        return KEY_SHIFT;
    if (key == SDLK_KP_ENTER || key == SDLK_DELETE)
        return key == SDLK_DELETE ? '\b' : '\r';
    bool is_control = key == SDLK_RETURN || key == SDLK_ESCAPE || key == SDLK_BACKSPACE;
    return is_control || (key >= ' ' && key <= '~') ? g_ascii_toupper(key) : 0;
}

static Action take_key(Hands *hands, const SDL_KeyboardEvent *event)
{
    SDL_Keysym symbol = event->keysym;
    bool is_down = event->state == SDL_PRESSED;
    for (const Control *control = controls; is_down && control->keys; control++)
        if (control->action && control->key == symbol.sym)
            return !event->repeat || control->action == ACTION_STEP ? control->action : ACTION_NONE;
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++)
        if (buttons[i].key == symbol.sym)
            hold(hands, &hands->from_keys, buttons[i].button, is_down);
    for (int i = 0; !is_down && i < hands->typed_count; i++)
        hands->typed[i].is_down &= hands->typed[i].place != symbol.scancode;
    if (is_down && !event->repeat && machine_key(symbol.sym) && hands->typed_count < MOST_TYPED)
        hands->typed[hands->typed_count++] =
            (struct Typed){machine_key(symbol.sym), symbol.scancode, true};
    return ACTION_NONE;
}

/* The sign that a key gives with Shift depends on the keyboard's layout, and comes just after it.
 */
static void take_text(Hands *hands, const char *text)
{
    bool is_unsent = hands->typed_count > (hands->frames_held > 0);
    if (is_unsent && g_ascii_isgraph(*text) &&
        g_ascii_isgraph(hands->typed[hands->typed_count - 1].key))
        hands->typed[hands->typed_count - 1].key = g_ascii_toupper(*text);
}

static Action take_pad_button(Hands *hands, const SDL_ControllerButtonEvent *event)
{
    bool is_down = event->state == SDL_PRESSED;
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++)
        if (buttons[i].on_pad == event->button)
            hold(hands, &hands->from_pad, buttons[i].button, is_down);
    return is_down && event->button == SDL_CONTROLLER_BUTTON_START ? ACTION_PAUSE : ACTION_NONE;
}

static void take_stick(Hands *hands, const SDL_ControllerAxisEvent *event)
{
    bool across = event->axis == SDL_CONTROLLER_AXIS_LEFTX;
    if (!across && event->axis != SDL_CONTROLLER_AXIS_LEFTY)
        return;
    hold(hands, &hands->from_stick, across ? BUTTON_LEFT : BUTTON_UP,
         event->value < -STICK_THRESHOLD);
    hold(hands, &hands->from_stick, across ? BUTTON_RIGHT : BUTTON_DOWN,
         event->value > STICK_THRESHOLD);
}

Action hands_take_event(Hands *hands, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT:
        return ACTION_QUIT;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return take_key(hands, &event->key);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return take_pad_button(hands, &event->cbutton);
    case SDL_TEXTINPUT:
        take_text(hands, event->text.text);
        break;
    case SDL_CONTROLLERAXISMOTION:
        take_stick(hands, &event->caxis);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerOpen(event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        hands->from_pad = hands->from_stick = 0;
        break;
    default:
        break;
    }
    return ACTION_NONE;
}

static char next_key(Hands *hands)
{
    if (hands->frames_held >= SHORTEST_PRESS &&
        (hands->typed_count > 1 || !hands->typed[0].is_down)) {
        memmove(hands->typed, hands->typed + 1, --hands->typed_count * sizeof *hands->typed);
        hands->frames_held = 0;
    }
    /* A key must come up before it can be typed again. */
    if (hands->typed_count == 0 ||
        (hands->frames_held == 0 && hands->typed[0].key == hands->last_key))
        return 0;
    hands->frames_held = MIN(hands->frames_held + 1, SHORTEST_PRESS);
    return hands->typed[0].key;
}

Input hands_next_input(Hands *hands)
{
    Input input = {hands->from_keys | hands->from_pad | hands->from_stick | hands->tapped,
                   next_key(hands)};
    hands->tapped = 0;
    hands->last_key = input.key;
    return input;
}
