// Loading a level on a thread of its own, and then uploading it a little in each frame.
#ifndef VIEWER_BACKGROUND_LOAD_H
#define VIEWER_BACKGROUND_LOAD_H

#include <SDL.h>
#include <ettin/ettin.h>
#include <stdatomic.h>

// Zero is idle. It must not move while it is under way.
typedef struct {
    ettin_root *root;
    char *path; // NULL while it is idle
    SDL_ThreadPriority priority;
    SDL_Thread *thread;
    _Atomic float done;
    atomic_bool is_cancelled, is_read;
    ettin_prefab *prefab;
    bool is_uploaded;
} background_load;

// Where cores are few, a low priority keeps the frames even, and a normal one the wait short.
bool background_load_start(background_load *load, ettin_root *root, const char *path,
                           SDL_ThreadPriority priority);
// Call it between the beginning and the end of each frame, with the time that the frame can spare.
void background_load_upload(background_load *load, ettin_renderer *renderer, double ms);
// Whether it has come to an end, in success or not.
bool background_load_is_over(const background_load *load);
// Waits for the thread if need be, and leaves the load idle. The caller destroys the prefab, which
// is NULL after a failure, if the load was cancelled, or if there was none.
ettin_prefab *background_load_finish(background_load *load);

#endif
