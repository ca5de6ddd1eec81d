# The index that the bundled scene managers share. It uses only the public API, as they do.
add_library(loose_tree STATIC
    filing.c folding.c loose_tree.c places.c review.c splitting.c storage.c upkeep.c validate.c)
target_include_directories(loose_tree PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(loose_tree PUBLIC ettin::core m)
