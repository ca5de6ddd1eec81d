find_package(meshoptimizer REQUIRED CONFIG)

ettin_add_plugin(Plugin_MeshOptimizer plugin.c weld.c)
target_link_libraries(Plugin_MeshOptimizer PRIVATE meshoptimizer::meshoptimizer)
