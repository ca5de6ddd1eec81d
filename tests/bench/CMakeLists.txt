if(WIN32)
    return()
endif()

add_executable(ettin-bench ettin_bench.c require.c workload_scene.c)
target_link_libraries(ettin-bench PRIVATE ettin::core command_line thread_pool m)
add_dependencies(ettin-bench ettin_plugins)

ettin_add_subdirectories()
