// Finding the zones that a flood starts in.
#ifndef PCZ_START_H
#define PCZ_START_H

#include "flood.h"

// Sight lines start on the near plane, or on the clip plane if that is farther: for a mirror, the
// eye itself is behind the wall. Enters every zone where one starts. False if some may start in no
// zone, and then nothing can be hidden.
bool start_sight(pcz_flood *flood, const pcz_level *level, const ettin_frustum *frustum);
// Likewise for the light from a point.
bool start_glow(pcz_flood *flood, const pcz_level *level, ettin_vec3 point);

#endif
