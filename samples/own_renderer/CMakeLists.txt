include(${PROJECT_SOURCE_DIR}/plugins/render_gl/glad.cmake)

add_executable(own-renderer own_renderer.c queue_painter.c)
target_link_libraries(own-renderer PRIVATE command_line sample_window glad m)
add_dependencies(own-renderer ettin_plugins)
