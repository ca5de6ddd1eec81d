// What each key does.
#ifndef VIEWER_COMMANDS_H
#define VIEWER_COMMANDS_H

#include "viewer.h"

typedef struct {
    SDL_Keycode key;
    const char *help;
    void (*run)(viewer_state *viewer); // NULL: the key flips a switch
    size_t switch_offset;              // in viewer_switches
} key_command;

// Ends with a zeroed command.
extern const key_command key_commands[];

bool command_is_on(const viewer_state *viewer, const key_command *binding);
// Digits open the samples. A key with no command does nothing.
void commands_run(viewer_state *viewer, SDL_Keycode key);

#endif
