// Which key has which job, on a keyboard of any layout.
//
// Steering goes by place, so that it stays under the left hand, and commands go by letter. Where a
// command's letter is on a steering key or on none, the command takes a key that is free.
#ifndef VIEWER_KEYBOARD_H
#define VIEWER_KEYBOARD_H

#include "commands.h"

// What is printed on the key at a place, as SDL_GetKeyFromScancode tells.
typedef SDL_Keycode (*key_layout)(SDL_Scancode place);

enum { KEY_FORWARD, KEY_LEFT, KEY_BACK, KEY_RIGHT, KEY_DOWN, KEY_UP, STEERING_KEY_COUNT };
extern const SDL_Scancode steering_keys[STEERING_KEY_COUNT];

SDL_Scancode keyboard_place(key_layout layout, const key_command *binding);
// NULL if the key has none.
const key_command *keyboard_command(key_layout layout, SDL_Scancode place);

#endif
