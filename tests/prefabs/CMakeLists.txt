# Prefabs, and loading on other threads.
if(NOT TARGET Plugin_DotScene OR NOT TARGET Codec_glTF OR NOT TARGET Codec_STBI
   OR NOT TARGET Codec_Polygons OR NOT TARGET Plugin_MeshOptimizer)
    return()
endif()

foreach(name prefab_test prefab_thread_test)
    ettin_add_test(${name} ${name}.c)
    target_link_libraries(${name} PRIVATE saving_support)
endforeach()
target_sources(prefab_test PRIVATE ../saving/random_edits.c)
