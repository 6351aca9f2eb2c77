/* From SDL's events to what the game sees held. */
#include "cli/window/controls.h"

static Action key(Hands *hands, SDL_Keycode symbol, bool is_down)
{
    SDL_Event event = {.key = {.type = is_down ? SDL_KEYDOWN : SDL_KEYUP,
                               .state = is_down,
                               .keysym = {.scancode = symbol & 0xff, .sym = symbol}}};
    return hands_take_event(hands, &event);
}

static void assert_keys(Hands *hands, const char *expected)
{
    for (; *expected; expected++)
        g_assert_cmpint(hands_next_input(hands).key, ==, *expected == '.' ? 0 : *expected);
}

static void test_no_press_is_lost(void)
{
    Hands hands = {0};
    for (const char *letter = "abb"; *letter; letter++) {
        key(&hands, *letter, true);
        key(&hands, *letter, false);
    }
    assert_keys(&hands, "AABB.BB..");
    key(&hands, 'q', true);
    assert_keys(&hands, "QQQQQ");
    key(&hands, 'q', false);
    key(&hands, '/', true);
    hands_take_event(&hands, &(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "?"}});
    assert_keys(&hands, "???");

    key(&hands, SDLK_LEFT, true);
    key(&hands, SDLK_LEFT, false);
    g_assert_cmpint(hands_next_input(&hands).buttons, ==, BUTTON_LEFT);
    g_assert_cmpint(hands_next_input(&hands).buttons, ==, 0);
    g_assert_cmpint(key(&hands, SDLK_F9, true), ==, ACTION_SHOT);
}

static int pad_buttons(Hands *hands)
{
    for (SDL_Event event; SDL_PollEvent(&event);)
        hands_take_event(hands, &event);
    return hands_next_input(hands).buttons;
}

static void test_gamepad(void)
{
    Hands hands = {0};
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    g_assert_cmpint(SDL_Init(SDL_INIT_GAMECONTROLLER), ==, 0);
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    g_assert_cmpint(pad_buttons(&hands), ==, 0);
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    g_assert_nonnull(pad);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_DPAD_UP, SDL_PRESSED);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 30000);
    g_assert_cmpint(pad_buttons(&hands), ==, BUTTON_FIRE | BUTTON_UP | BUTTON_RIGHT);
    SDL_JoystickDetachVirtual(index);
    g_assert_cmpint(pad_buttons(&hands), ==, 0);
    SDL_Quit();
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/controls/no-press-is-lost", test_no_press_is_lost);
    g_test_add_func("/controls/gamepad", test_gamepad);
    return g_test_run();
}
