// Which key has which job, on a keyboard of any layout.
#include "keyboard.h"

const SDL_Scancode steering_keys[STEERING_KEY_COUNT] = {
    SDL_SCANCODE_W, SDL_SCANCODE_A, SDL_SCANCODE_S, SDL_SCANCODE_D, SDL_SCANCODE_Q, SDL_SCANCODE_E};

static const key_command *command_by_letter(key_layout layout, SDL_Scancode place) {
    for (int i = 0; i < STEERING_KEY_COUNT; i++)
        if (steering_keys[i] == place) return NULL;
    for (const key_command *binding = key_commands; binding->key; binding++)
        if (binding->key == layout(place)) return binding;
    return NULL;
}

static SDL_Scancode place_on_qwerty(const key_command *binding) {
    return SDL_GetScancodeFromName(SDL_GetKeyName(binding->key));
}

SDL_Scancode keyboard_place(key_layout layout, const key_command *binding) {
    for (int place = SDL_SCANCODE_A; place < SDL_NUM_SCANCODES; place++)
        if (command_by_letter(layout, (SDL_Scancode)place) == binding) return (SDL_Scancode)place;

    // It takes its place on QWERTY or, if another's letter is there, that one's, and so on. No two
    // commands share a place on QWERTY, so no two such trails meet.
    for (const key_command *turn = key_commands; turn->key; turn++) {
        const key_command *holder = command_by_letter(layout, place_on_qwerty(binding));
        if (!holder) return place_on_qwerty(binding);
        binding = holder;
    }
    return SDL_SCANCODE_UNKNOWN;
}

const key_command *keyboard_command(key_layout layout, SDL_Scancode place) {
    const key_command *found = command_by_letter(layout, place);
    for (const key_command *binding = key_commands; !found && binding->key; binding++)
        if (keyboard_place(layout, binding) == place) found = binding;
    return found;
}
