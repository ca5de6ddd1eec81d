// Keys on keyboards of other layouts.
#include "keyboard.h"
#include "support.h"

// What each has where QWERTY has a to z.
static const char qwerty[] = "abcdefghijklmnopqrstuvwxyz", azerty[] = "qbcdefghijkl,noparstuvzxyw",
                  dvorak[] = "axje.uidchtnmbrl'poygk,qf;", colemak[] = "abcsftdhuneimky;qprglvwxjz",
                  no_latin[] = "##########################";
static const char *letters;

static SDL_Keycode layout(SDL_Scancode place) {
    if (place >= SDL_SCANCODE_A && place <= SDL_SCANCODE_Z) return letters[place - SDL_SCANCODE_A];
    if (place == SDL_SCANCODE_SEMICOLON && letters == azerty) return SDLK_m;
    if (place == SDL_SCANCODE_PERIOD && letters == dvorak) return SDLK_v;
    if (place == SDL_SCANCODE_SLASH && letters == dvorak) return SDLK_z;
    return SDL_GetKeyFromName(SDL_GetScancodeName(place));
}

static void every_command_has_a_key_of_its_own_that_does_not_steer(void **state) {
    (void)state;
    const char *const layouts[] = {qwerty, azerty, dvorak, colemak, no_latin};
    for (uint32_t i = 0; i < COUNT_OF(layouts); i++) {
        letters = layouts[i];
        for (int key = 0; key < STEERING_KEY_COUNT; key++)
            assert_null(keyboard_command(layout, steering_keys[key]));
        for (const key_command *binding = key_commands; binding->key; binding++) {
            const SDL_Scancode place = keyboard_place(layout, binding);
            assert_int_not_equal(place, SDL_SCANCODE_UNKNOWN);
            assert_ptr_equal(keyboard_command(layout, place), binding);
        }
    }
}

static void a_command_keeps_its_letter_unless_that_steers(void **state) {
    (void)state;
    const struct {
        const char *letters;
        SDL_Keycode moved, to;
    } cases[] = {{qwerty}, {azerty, SDLK_z, SDLK_w}, {dvorak, SDLK_o, SDLK_r}};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        letters = cases[i].letters;
        for (const key_command *binding = key_commands; binding->key; binding++)
            assert_int_equal(layout(keyboard_place(layout, binding)),
                             binding->key == cases[i].moved ? cases[i].to : binding->key);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_a_key_of_its_own_that_does_not_steer),
        cmocka_unit_test(a_command_keeps_its_letter_unless_that_steers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
