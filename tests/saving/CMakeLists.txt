# Saving scenes as DotScene. The scene in released/ was saved by the first release: never change it.
if(WIN32 OR NOT TARGET Plugin_DotScene OR NOT TARGET Codec_glTF OR NOT TARGET Codec_STBI
   OR NOT TARGET Plugin_MeshOptimizer)
    return()
endif()

find_package(Threads REQUIRED)
add_library(saving_support STATIC listing.c)
target_link_libraries(saving_support PUBLIC format_support Threads::Threads)
target_compile_definitions(saving_support PUBLIC RELEASED="${CMAKE_CURRENT_SOURCE_DIR}/released/")

foreach(name assets_test for_ogre_test round_trip_test saving_test)
    ettin_add_test(${name} ${name}.c)
    target_link_libraries(${name} PRIVATE saving_support)
endforeach()
target_sources(round_trip_test PRIVATE random_edits.c)
