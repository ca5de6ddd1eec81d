// Keeping a file's origin near the eye, so that map coordinates are drawn without jitter.
#ifndef VIEWER_ROAMING_H
#define VIEWER_ROAMING_H

#include "stage.h"

// Puts the origin amid the scene, if that is far off.
void roaming_centre(viewer_stage *stage);
// A point on the map, as the scene now measures it.
ettin_vec3 roaming_locate(const viewer_stage *stage, ettin_vec3d point);
// Brings the origin to `eye`, if floats there are too coarse for what is `nearest` away from it.
void roaming_follow(viewer_stage *stage, camera_pilot *pilot, ettin_vec3 eye, float nearest);

#endif
