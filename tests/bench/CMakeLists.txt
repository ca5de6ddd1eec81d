if(WIN32)
    return()
endif()

add_executable(ettin-bench ettin_bench.c require.c workload_scene.c)
target_link_libraries(ettin-bench PRIVATE ettin::core command_line thread_pool m)
add_dependencies(ettin-bench ettin_plugins)

add_executable(ettin-query-bench query_bench.c)
target_link_libraries(ettin-query-bench PRIVATE ettin::core command_line m)
add_dependencies(ettin-query-bench ettin_plugins)

add_executable(ettin-crowd-bench crowd_bench.c)
target_link_libraries(ettin-crowd-bench PRIVATE ettin::core m)
add_dependencies(ettin-crowd-bench ettin_plugins)

ettin_add_subdirectories()
