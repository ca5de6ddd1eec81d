# The template plugin, which the validator's tests load too.
set(ETTIN_PLUGIN_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
ettin_add_plugin(Plugin_GridSceneManager ${PROJECT_SOURCE_DIR}/samples/grid_plugin/grid.c)

ettin_add_test(history_test history_test.c)
add_dependencies(history_test ettin_plugins Plugin_GridSceneManager)
target_compile_definitions(history_test PRIVATE
    GRID_PLUGIN="$<TARGET_FILE:Plugin_GridSceneManager>")

ettin_add_test(loose_tree_test loose_tree_test.c)
target_link_libraries(loose_tree_test PRIVATE loose_tree)
