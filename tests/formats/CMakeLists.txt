# The bundled importers. Each test is left out with a plugin that it needs.
function(add_format_test name)
    foreach(plugin IN LISTS ARGN)
        if(NOT TARGET ${plugin})
            return()
        endif()
    endforeach()
    ettin_add_test(${name} ${name}.c)
    target_link_libraries(${name} PRIVATE format_support)
endfunction()

add_library(format_support STATIC formats.c ogre_meshes.c)
target_link_libraries(format_support PUBLIC sandbox)
target_compile_definitions(format_support PUBLIC SEEDS="${PROJECT_SOURCE_DIR}/tests/fuzz/")

set(every_importer Codec_glTF Codec_Polygons Codec_Assimp Plugin_DotScene Codec_STBI)
add_format_test(gltf_test Codec_glTF Codec_STBI)
add_format_test(gltf_material_test Codec_glTF Codec_STBI Codec_WebP)
add_format_test(gltf_mesh_test Codec_glTF)
add_format_test(zeros_test Codec_glTF Plugin_DotScene)
add_format_test(dot_scene_test Plugin_DotScene)
add_format_test(ogre_mesh_test Plugin_DotScene)
add_format_test(ogre_model_test Plugin_DotScene)
add_format_test(ogre_material_test Plugin_DotScene Codec_STBI)
add_format_test(obj_test Codec_Polygons Codec_STBI)
add_format_test(ply_stl_test Codec_Polygons Codec_STBI)
add_format_test(assimp_test ${every_importer})
add_format_test(loading_test ${every_importer})
add_format_test(map_coordinates_test ${every_importer})
add_format_test(limits_test ${every_importer})
add_format_test(reach_test ${every_importer})
add_format_test(memory_use_test ${every_importer})

add_format_test(archive_test Archive_Zip Plugin_DotScene Codec_STBI)
if(TARGET archive_test)
    find_package(Threads REQUIRED)
    pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
    target_link_libraries(archive_test PRIVATE PkgConfig::zip Threads::Threads)
endif()

if(TARGET gltf_mesh_test)
    target_compile_definitions(gltf_mesh_test PRIVATE HAS_DRACO=$<TARGET_EXISTS:ettin-draco>)
endif()

if(TARGET gltf_test AND NOT WIN32)
    add_test(NAME make_pashto_locale COMMAND localedef -i ps_AF -f UTF-8 ./ps_AF)
    set_tests_properties(make_pashto_locale PROPERTIES FIXTURES_SETUP pashto_locale)
    set_tests_properties(gltf_test PROPERTIES
        FIXTURES_REQUIRED pashto_locale ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})
endif()

if(TARGET loading_test)
    find_package(Threads REQUIRED)
    target_link_libraries(loading_test PRIVATE Threads::Threads)
    set_tests_properties(loading_test PROPERTIES
        FIXTURES_REQUIRED comma_locale ENVIRONMENT LOCPATH=${PROJECT_BINARY_DIR}/tests/loader)

    set(ETTIN_ASSIMP_MODELS /usr/share/assimp/models CACHE PATH "Where assimp's test models are")
    target_compile_definitions(assimp_test PRIVATE MODELS="${ETTIN_ASSIMP_MODELS}/")
endif()

if(TARGET loading_test AND TARGET ettin-viewer AND TARGET RenderSystem_GL)
    find_package(Python3 REQUIRED COMPONENTS Interpreter)
    add_test(NAME real_data_test
             COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/real_data_test.py)
    set_tests_properties(real_data_test PROPERTIES
        SKIP_RETURN_CODE 77 ENVIRONMENT ETTIN_VIEWER=$<TARGET_FILE:ettin-viewer>)
endif()
