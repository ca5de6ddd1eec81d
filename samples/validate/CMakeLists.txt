# Scripts of random edits and questions, and the brute force that judges the answers. The tests play
# them too.
find_package(Threads REQUIRED)
add_library(random_edits STATIC
    ask_camera.c ask_query.c brute_force.c checks.c edit_scene.c edit_slots.c judge.c questions.c
    step.c world.c)
target_include_directories(random_edits PUBLIC . ../common)
target_link_libraries(random_edits PUBLIC ettin::core m PRIVATE Threads::Threads)

# The program forks, which Windows cannot.
if(NOT ETTIN_BUILD_VALIDATE OR NOT UNIX)
    return()
endif()
add_executable(ettin-validate main.c replay.c shrink.c timings.c trial.c)
target_link_libraries(ettin-validate PRIVATE random_edits command_line)
target_compile_definitions(ettin-validate PRIVATE _DEFAULT_SOURCE)
ettin_ship_program(ettin-validate)
