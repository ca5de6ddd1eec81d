pkg_check_modules(expat REQUIRED IMPORTED_TARGET expat)
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

ettin_add_plugin(Plugin_DotScene
    plugin.c schema.c
    xml/document.c xml/escape.c xml/fields.c xml/mend.c xml/parse.c xml/values.c xml/writer.c
    ogre/blocks.c ogre/chunks.c ogre/definitions.c ogre/keywords.c ogre/layers.c ogre/library.c
    ogre/lines.c ogre/material_read.c ogre/material_write.c ogre/mesh_bones.c ogre/mesh_build.c
    ogre/mesh_levels.c ogre/mesh_poses.c ogre/mesh_read.c ogre/mesh_vertices.c ogre/mesh_write.c
    ogre/model.c ogre/passes.c ogre/script.c ogre/skeleton_read.c
    load/animations.c load/billboards.c load/entities.c load/environment.c load/lights.c
    load/markers.c load/nodes.c load/objects.c load/occluders.c load/resources.c load/scene.c
    load/targets.c load/transforms.c load/user_data.c
    save/animations.c save/asset_names.c save/assets.c save/losses.c save/markers.c save/names.c
    save/objects.c save/png.c save/resources.c save/scene.c save/sweep.c save/version_1.c)
target_include_directories(Plugin_DotScene PRIVATE .)
find_path(CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED)
target_include_directories(Plugin_DotScene SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${CGLM_INCLUDE_DIR})
target_link_libraries(Plugin_DotScene PRIVATE importing PkgConfig::expat)
