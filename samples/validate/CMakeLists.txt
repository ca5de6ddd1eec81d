# Scripts of random edits and questions, and the brute force that judges the answers. The tests play
# them too.
find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS scripts/*.c)
add_library(random_edits STATIC ${sources})
target_include_directories(random_edits PUBLIC scripts ../common)
target_link_libraries(random_edits PUBLIC ettin::core m Threads::Threads)

# The program forks, which Windows cannot.
if(NOT ETTIN_BUILD_VALIDATE OR NOT UNIX)
    return()
endif()
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(ettin-validate ${sources})
target_compile_definitions(ettin-validate PRIVATE _GNU_SOURCE)
ettin_ship_program(ettin-validate)

# Debian keeps libbacktrace in gcc's own folder, whose other headers must not come before clang's.
find_library(BACKTRACE_LIBRARY backtrace HINTS ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES} REQUIRED)
find_path(BACKTRACE_HEADERS backtrace.h
          HINTS ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES} PATH_SUFFIXES include REQUIRED)
target_compile_options(ettin-validate PRIVATE -idirafter${BACKTRACE_HEADERS})
target_link_libraries(ettin-validate
    PRIVATE random_edits command_line ${BACKTRACE_LIBRARY} ${CMAKE_DL_LIBS})
