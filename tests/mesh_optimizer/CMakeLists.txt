if(NOT TARGET Plugin_MeshOptimizer)
    return()
endif()

ettin_add_test(mesh_optimizer_test mesh_optimizer_test.c)
