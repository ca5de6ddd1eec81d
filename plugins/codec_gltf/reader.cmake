# The glTF reader, which Codec_Assimp uses too.
include_guard(GLOBAL)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)
find_package(meshoptimizer REQUIRED CONFIG)

set(sources accessors.c animations.c attachments.c buffers.c document.c draco.c extensions.c far.c
            fields.c influences.c json.c limits.c materials.c meshes.c meshopt.c morphs.c nodes.c
            reader.c textures.c)
list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
add_library(gltf_reader STATIC ${sources})
target_link_libraries(gltf_reader PUBLIC importing
                      PRIVATE PkgConfig::jansson meshoptimizer::meshoptimizer)
