find_package(Threads REQUIRED)
find_program(GLAD_PROGRAM glad REQUIRED)

# With --mx the functions live in a struct, so that renderers share nothing.
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_custom_command(
    OUTPUT ${generated}/src/gl.c ${generated}/include/glad/gl.h
    COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=3.3
            --extensions GL_ARB_clip_control --out-path ${generated} c --mx
    VERBATIM)
set_source_files_properties(${generated}/src/gl.c PROPERTIES COMPILE_OPTIONS -w)

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
add_custom_command(
    OUTPUT ${generated}/include/shader_text.h
    COMMAND ${CMAKE_COMMAND} "-DSHADERS=${shaders}" -DHEADER=${generated}/include/shader_text.h
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_shaders.cmake
    DEPENDS ${shaders} embed_shaders.cmake
    VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.c)
ettin_add_plugin(RenderSystem_GL
    ${sources} ${generated}/src/gl.c ${generated}/include/shader_text.h)
target_include_directories(RenderSystem_GL SYSTEM PRIVATE ${generated}/include ${CGLM_INCLUDE_DIR})
target_link_libraries(RenderSystem_GL PRIVATE Threads::Threads m)
