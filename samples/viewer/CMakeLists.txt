# All but main is a library, so that tests can press the viewer's keys.
file(GLOB sources CONFIGURE_DEPENDS *.c gallery/*.c)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.c)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
add_library(viewer STATIC ${sources})
target_include_directories(viewer PUBLIC .)
target_link_libraries(viewer PUBLIC command_line sample_window PkgConfig::stb m)
set(ETTIN_VIEWER_FONT /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf
    CACHE FILEPATH "The TrueType font that ettin-viewer reads as it starts")
target_compile_definitions(viewer PRIVATE VIEWER_FONT="${ETTIN_VIEWER_FONT}")

add_executable(ettin-viewer main.c)
target_link_libraries(ettin-viewer PRIVATE viewer thread_pool)
ettin_ship_program(ettin-viewer)
