if(NOT UNIX)
    message(STATUS "Codec_Assimp is left out: it needs posix_spawn")
    return()
endif()

include(../codec_gltf/reader.cmake)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(expat REQUIRED IMPORTED_TARGET expat)

add_executable(ettin-assimp
    converter/animations.c converter/collada.c converter/files.c converter/glb.c converter/json.c
    converter/main.c converter/materials.c converter/meshes.c converter/nodes.c converter/pivots.c
    converter/report.c converter/vertices.c ../importing/shading.c)
target_include_directories(ettin-assimp PRIVATE . ..
    $<TARGET_PROPERTY:ettin,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(ettin-assimp PRIVATE PkgConfig::assimp PkgConfig::expat PkgConfig::jansson m)
set_target_properties(ettin-assimp PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${ETTIN_PLUGIN_OUTPUT_DIRECTORY})
if(ETTIN_INSTALL)
    install(TARGETS ettin-assimp DESTINATION ${ETTIN_PLUGIN_INSTALL_DIRECTORY})
endif()

ettin_add_plugin(Codec_Assimp conversion.c plugin.c)
target_link_libraries(Codec_Assimp PRIVATE gltf_reader)
add_dependencies(Codec_Assimp ettin-assimp)
