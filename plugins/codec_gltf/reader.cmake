# The glTF reader, which Codec_Assimp uses too.
include_guard(GLOBAL)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)

set(sources accessors.c animations.c attachments.c buffers.c document.c far.c fields.c limits.c
            materials.c meshes.c nodes.c reader.c)
list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
add_library(gltf_reader STATIC ${sources})
target_link_libraries(gltf_reader PUBLIC importing PRIVATE PkgConfig::jansson)
