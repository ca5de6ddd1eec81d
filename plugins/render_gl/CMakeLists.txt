find_package(Threads REQUIRED)
include(glad.cmake)

set(shader_text ${CMAKE_CURRENT_BINARY_DIR}/generated/shader_text.h)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
add_custom_command(
    OUTPUT ${shader_text}
    COMMAND ${CMAKE_COMMAND} "-DSHADERS=${shaders}" -DHEADER=${shader_text}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_shaders.cmake
    DEPENDS ${shaders} embed_shaders.cmake
    VERBATIM)

# Apart from the rest, so that the shaders can be checked without OpenGL.
add_library(gl_shader_source STATIC shader_source.c ${shader_text})
target_include_directories(gl_shader_source INTERFACE .)
target_include_directories(gl_shader_source SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(gl_shader_source PUBLIC ettin::core)

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/shader_source\\.c$")
ettin_add_plugin(RenderSystem_GL ${sources})
find_path(CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED)
target_include_directories(RenderSystem_GL SYSTEM PRIVATE ${CGLM_INCLUDE_DIR})
target_link_libraries(RenderSystem_GL PRIVATE gl_shader_source glad Threads::Threads)
