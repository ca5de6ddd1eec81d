ettin_add_test(conformance_test conformance_test.c)
target_link_libraries(conformance_test PRIVATE random_edits)

if(NOT TARGET ettin-validate OR CMAKE_CROSSCOMPILING)
    return()
endif()
set(ETTIN_PLUGIN_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
ettin_add_plugin(Plugin_BrokenSceneManager broken_manager.c)
ettin_add_plugin(Plugin_GridSceneManager ${PROJECT_SOURCE_DIR}/samples/grid_plugin/grid.c)
set(plugins_file ${CMAKE_CURRENT_BINARY_DIR}/plugins.cfg)
file(GENERATE OUTPUT ${plugins_file} CONTENT
"Plugin=$<TARGET_FILE:Plugin_BrokenSceneManager>
Plugin=$<TARGET_FILE:Plugin_GridSceneManager>
Plugin=Plugin_OctreeSceneManager
Plugin=Plugin_QuadtreeSceneManager
")

foreach(manager flat quadtree octree grid)
    add_test(NAME validate_${manager}
             COMMAND ettin-validate --plugins ${plugins_file} --rounds 1 ${manager})
    add_test(NAME validate_${manager}_threads
             COMMAND ettin-validate --plugins ${plugins_file} --check threads ${manager})
endforeach()

ettin_add_test(template_test template_test.c)
target_compile_definitions(template_test PRIVATE PLUGINS_FILE="${plugins_file}")

add_test(NAME validate_usage COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/usage.sh $<TARGET_FILE:ettin-validate>)

function(expect_to_catch fault check pattern)
    add_test(NAME validate_catches_one_that_${fault}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/catches.sh $<TARGET_FILE:ettin-validate>
                     ${plugins_file} ${fault} ${check} ${pattern} ${ARGN})
endfunction()

expect_to_catch(forgets_moves edits "missed|wrongly found")
expect_to_catch(forgets_removals box "destroyed object|wrongly found|repeated")
expect_to_catch(reports_twice sphere "sphere query repeated")
expect_to_catch(culls_too_much cameras "cull missed")
expect_to_catch(hides_too_much occluders "cull missed")
expect_to_catch(skips_tests planes "plane query wrongly found")
expect_to_catch(shrinks_cells degenerate "missed")
expect_to_catch(has_a_world_size extreme "missed")
expect_to_catch(shares_its_walk threads "missed")
expect_to_catch(ignores_failures starvation "missed|wrongly found")
expect_to_catch(leaks edits "live block")
# AddressSanitizer has a heap of its own, and reports a leak by the exit status.
expect_to_catch(leaks_with_malloc leaks "malloc's heap|exited with status")
expect_to_catch(crashes edits "crashed")
expect_to_catch(hangs ray "hung" --timeout 0.25)
