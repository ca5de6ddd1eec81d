// What rays see of a scene's entities. It is the judge of a manager that decides visibility, and
// rests on ray queries, which brute force judges in turn.
#ifndef VALIDATE_SIGHT_H
#define VALIDATE_SIGHT_H

#include "judge.h"

// The first triangle that a ray of this radius meets, whatever its material. False if there is
// none, or if that is a back face, which is not drawn.
bool first_in_sight(ettin_scene *scene, ettin_ray ray, float radius, ettin_hit *hit);

// Reports an entity that the camera sees, and that its manager left out of `queued`.
bool judge_by_rays(const testbed *bed, ettin_camera *camera, const ettin_frustum *frustum,
                   const answer *queued, finding *out);

#endif
