// Materials: the features that each needs of a shader, and the state that it is drawn with.
#ifndef RENDER_GL_MATERIALS_H
#define RENDER_GL_MATERIALS_H

#include "cache.h"
#include "programs.h"

// `offered` is the features of the view and the vertices. Those that are of no use are left out.
gl_features gl_material_features(const gl_device *device, const ettin_material_desc *material,
                                 gl_features offered);
// Likewise, for a shadow map.
gl_features gl_material_depth_features(const ettin_material_desc *material, gl_features offered);

// Binds its maps, and sets its blending and the current program's uniforms.
ettin_status gl_material_use(gl_cache *cache, const gl_program *program,
                             const ettin_material_desc *material);
// Uploads more of its maps. Some of the budget is left only if that was the last.
ettin_status gl_material_preload(gl_cache *cache, const ettin_material_desc *material,
                                 size_t *budget);

#endif
