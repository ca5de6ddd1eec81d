find_package(meshoptimizer REQUIRED CONFIG)

ettin_add_plugin(Plugin_MeshOptimizer likeness.c plugin.c review.c weld.c)
find_path(CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED)
target_include_directories(Plugin_MeshOptimizer SYSTEM PRIVATE ${CGLM_INCLUDE_DIR})
target_link_libraries(Plugin_MeshOptimizer PRIVATE meshoptimizer::meshoptimizer)
