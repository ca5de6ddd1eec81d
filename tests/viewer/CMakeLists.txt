foreach(needed ettin-viewer RenderSystem_GL Codec_glTF Codec_Polygons Plugin_DotScene
               Plugin_MeshOptimizer)
    if(NOT TARGET ${needed})
        return()
    endif()
endforeach()

add_library(viewer_rig STATIC rig.c)
target_link_libraries(viewer_rig PUBLIC viewer test_support)
target_compile_definitions(viewer_rig PUBLIC SCENES="${CMAKE_CURRENT_SOURCE_DIR}/")
add_dependencies(viewer_rig ettin_plugins)

foreach(name controls interiors keyboard samples watch)
    ettin_add_test(viewer_${name}_test ${name}_test.c)
    target_link_libraries(viewer_${name}_test PRIVATE viewer_rig)
endforeach()
target_compile_definitions(viewer_watch_test PRIVATE
    QUADTREE_PLUGIN="$<TARGET_FILE:Plugin_QuadtreeSceneManager>")

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME viewer_contract_test
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/contract_test.py)
set_tests_properties(viewer_contract_test PROPERTIES
    ENVIRONMENT ETTIN_VIEWER=$<TARGET_FILE:ettin-viewer>)
