// Choosing which of a scene's animations play, and setting their time.
#ifndef VIEWER_PLAYBACK_H
#define VIEWER_PLAYBACK_H

#include <ettin/ettin.h>

// Plays `first`, and each later animation that moves nothing that one before it does. So a
// level's doors and lifts all play, but only one of a character's clips. `first` may be NULL.
ettin_status playback_choose(ettin_scene *scene, ettin_animation *first);

// The first animation that is not playing, after one that is; NULL if all are playing.
ettin_animation *playback_next(const ettin_scene *scene);

// Poses the scene as it is `seconds` after its animations began.
ettin_status playback_seek(ettin_scene *scene, double seconds);

#endif
