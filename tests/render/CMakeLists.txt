if(NOT TARGET RenderSystem_GL OR NOT TARGET sample_window)
    return()
endif()

add_library(test_studio STATIC studio.c)
target_link_libraries(test_studio PUBLIC test_support sample_window glad)

file(GLOB sources CONFIGURE_DEPENDS *_test.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    ettin_add_test(render_${name} ${source})
    target_link_libraries(render_${name} PRIVATE test_studio)
    add_dependencies(render_${name} ettin_plugins)
    set_tests_properties(render_${name} PROPERTIES ENVIRONMENT SDL_VIDEODRIVER=offscreen)
endforeach()

add_executable(render_bench render_bench.c)
target_include_directories(render_bench PRIVATE ..)
target_link_libraries(render_bench PRIVATE ettin::core glad m)
set_target_properties(render_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(render_bench ettin_plugins)

if(TARGET Codec_STBI)
    add_test(NAME own_renderer COMMAND own-renderer --screenshot own_renderer.png)
    ettin_add_test(own_renderer_picture own_renderer_picture.c)
    set_tests_properties(own_renderer PROPERTIES
        ENVIRONMENT SDL_VIDEODRIVER=offscreen FIXTURES_SETUP own_renderer_png)
    set_tests_properties(own_renderer_picture PROPERTIES FIXTURES_REQUIRED own_renderer_png)
endif()
