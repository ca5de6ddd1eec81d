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

file(GLOB sources CONFIGURE_DEPENDS *.c)
ettin_add_plugin(RenderSystem_GL ${sources} ${shader_text})
target_include_directories(RenderSystem_GL SYSTEM PRIVATE
    ${CMAKE_CURRENT_BINARY_DIR}/generated ${CGLM_INCLUDE_DIR})
target_link_libraries(RenderSystem_GL PRIVATE glad Threads::Threads)
