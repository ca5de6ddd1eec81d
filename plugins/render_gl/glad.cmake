# The target `glad`: an OpenGL 3.3 core loader, generated at build time.
include_guard(GLOBAL)
find_program(GLAD_PROGRAM glad REQUIRED)

# With --mx the functions live in a struct, so that renderers share nothing.
set(glad_folder ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
    OUTPUT ${glad_folder}/src/gl.c ${glad_folder}/include/glad/gl.h
    COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=3.3
            --extensions GL_ARB_clip_control --out-path ${glad_folder} c --mx
    VERBATIM)
add_library(glad STATIC ${glad_folder}/src/gl.c)
target_compile_options(glad PRIVATE -w)
target_include_directories(glad SYSTEM PUBLIC ${glad_folder}/include)
