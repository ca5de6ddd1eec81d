# What the bundled importers share. It uses only the public API, as they do.
add_library(importing STATIC
    buffer.c far.c job.c locate.c mesh_builder.c omissions.c placement.c shading.c table.c
    textures.c utf8.c)
target_include_directories(importing PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(importing PUBLIC ettin::core m)
target_sources(importing PRIVATE $<IF:$<BOOL:${UNIX}>,helper_posix.c,helper_none.c>)
