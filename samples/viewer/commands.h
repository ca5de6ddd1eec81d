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
void command_run(viewer_state *viewer, const key_command *binding);
void command_open_sample(viewer_state *viewer, const sample *script);

#endif
