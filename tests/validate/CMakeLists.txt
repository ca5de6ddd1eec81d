ettin_add_test(conformance_test conformance_test.c)
target_link_libraries(conformance_test PRIVATE random_edits)

if(NOT TARGET ettin-validate OR CMAKE_CROSSCOMPILING)
    return()
endif()
set(ETTIN_PLUGIN_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
ettin_add_plugin(Plugin_BrokenSceneManager broken_manager.c)
target_compile_options(Plugin_BrokenSceneManager PRIVATE -g) # for lines in its backtraces
ettin_add_plugin(Plugin_CarelessSceneManager careless_manager.c)
ettin_add_plugin(Plugin_RoomsSceneManager rooms_manager.c)
set(plugins_file ${CMAKE_CURRENT_BINARY_DIR}/plugins.cfg)
file(GENERATE OUTPUT ${plugins_file} CONTENT
"Plugin=$<TARGET_FILE:Plugin_BrokenSceneManager>
Plugin=$<TARGET_FILE:Plugin_CarelessSceneManager>
Plugin=$<TARGET_FILE:Plugin_RoomsSceneManager>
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

add_test(NAME validate_grid_of_many_cells
         COMMAND ettin-validate --plugins ${plugins_file} --check churn --rounds 1
                 "grid side=256 cell_size=1000")

ettin_add_test(template_test template_test.c)
target_compile_definitions(template_test PRIVATE PLUGINS_FILE="${plugins_file}")

add_test(NAME validate_usage COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/usage.sh $<TARGET_FILE:ettin-validate>)

# Of the manager that `manager` names.
function(expect_to_catch fault check pattern)
    add_test(NAME validate_catches_one_that_${fault}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/catches.sh $<TARGET_FILE:ettin-validate>
                     ${plugins_file} ${manager} ${fault} ${check} ${pattern} ${ARGN})
endfunction()

set(manager broken)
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
expect_to_catch(crashes edits "crashed.* in update_entry at .*broken_manager.c:[0-9]")
expect_to_catch(recurses_for_ever edits "crashed.* in descend at ")
expect_to_catch(hangs ray "hung.* in visit_all at " --timeout 0.25)

function(expect_causes fault count)
    add_test(NAME validate_catches_${count}_in_one_that_${fault}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/causes.sh $<TARGET_FILE:ettin-validate>
                     ${plugins_file} ${fault} ${count})
endfunction()

expect_causes(forgets_moves 1)
expect_causes(crashes 1)
expect_causes(leaks 1)
expect_causes(crashes_and_ignores_failures 2)

set(manager careless)
expect_to_catch(keeps_a_static_stack sharing "two scenes both write to .*`.*static_stack")
expect_to_catch(keeps_a_static_heap_stack sharing "two scenes both write through .*`.*heap_stack")
expect_to_catch(keeps_its_stack_in_itself sharing "two threads both write to byte")
expect_to_catch(sorts_by_a_static_key sharing "`static_key`")
expect_to_catch(copies_changes_to_a_static sharing "in adding: `.*static_boxes")
expect_to_catch(never_clears_its_moves churn "the root's allocator still grows")
expect_to_catch(remembers_every_place churn "the root's allocator still grows")
# A sanitizer's malloc keeps no figures.
if(NOT CMAKE_C_FLAGS_DEBUG MATCHES "sanitize")
    expect_to_catch(keeps_a_record_of_the_dead churn "malloc still grows")
    expect_to_catch(leaks_in_each_cull churn "malloc still grows")
endif()

function(expect_to_allow habit check)
    add_test(NAME validate_allows_one_that_${habit}
             COMMAND ettin-validate --plugins ${plugins_file} "careless fault=${habit}"
                     --check ${check} --rounds 1)
endfunction()

expect_to_allow(keeps_a_stack_for_each_thread sharing)
expect_to_allow(counts_its_walks sharing)
expect_to_allow(fills_a_table_once sharing)
expect_to_allow(fills_a_large_cache churn)

set(manager rooms)
set(world --world ${CMAKE_CURRENT_SOURCE_DIR}/row.rooms)
add_test(NAME validate_rooms COMMAND ettin-validate --plugins ${plugins_file} --rounds 1 rooms ${world})
expect_to_catch(takes_orthographic_for_perspective world-ortho "is in sight of .* missed" ${world})
expect_to_catch(starts_behind_the_mirror world-mirror "is in sight of .* missed" ${world})
expect_to_catch(forgets_the_near_plane world-views "is in sight of .* missed" ${world})
expect_to_catch(narrows_too_much world-views "is in sight of .* missed" ${world})
expect_to_catch(passes_no_tests world-views "the cull wrongly found" ${world})
expect_to_catch(hides_from_queries world-query "missed|pairs" ${world})
expect_to_catch(stays_at_the_origin world-swaps "lost its world.* after an origin shift" ${world})
expect_to_catch(loses_its_world_in_a_swap world-swaps "lost its world.* after a swap" ${world})
expect_to_catch(ignores_moved_markers world-views "is in sight of .* missed" ${world})
expect_to_catch(outlives_its_world world-life "missed" ${world})
expect_to_catch(keeps_its_cameras world-views "live block" ${world})
expect_to_catch(trusts_its_markers markers "crashed")
expect_to_catch(has_every_extension lifecycle "has an extension")
