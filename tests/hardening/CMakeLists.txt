# Misuse, shortage of memory, threads, and the mistakes that other scene managers have made.
find_package(Threads REQUIRED)
add_library(hardening_support STATIC digest.c town.c)
target_link_libraries(hardening_support PUBLIC test_support)

file(GLOB sources CONFIGURE_DEPENDS *_test.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    ettin_add_test(${name} ${source})
    target_link_libraries(${name} PRIVATE hardening_support Threads::Threads)
    add_dependencies(${name} ettin_plugins)
endforeach()

add_library(every_call OBJECT calls.c stage.c)
target_link_libraries(every_call PUBLIC hardening_support)
target_compile_definitions(every_call PUBLIC
    WORK_FOLDER="${CMAKE_CURRENT_BINARY_DIR}" ABI_FILE="${PROJECT_SOURCE_DIR}/core/abi.txt")
foreach(name every_call_test shared_reads_thread_test)
    target_link_libraries(${name} PRIVATE every_call)
    set_tests_properties(${name} PROPERTIES RESOURCE_LOCK stage_folder)
endforeach()
