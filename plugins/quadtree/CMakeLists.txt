# The octree is this same tree with one more axis, so everything but the factory is a library.
add_library(loose_tree STATIC bound_updates.c cells.c node.c tree.c walk.c)
target_include_directories(loose_tree PUBLIC .)
target_link_libraries(loose_tree PUBLIC ettin::core)

ettin_add_plugin(Plugin_QuadtreeSceneManager plugin.c)
target_link_libraries(Plugin_QuadtreeSceneManager PRIVATE loose_tree)
