ettin_add_plugin(Codec_Polygons
    assembly.c lines.c model.c mtl.c mtl_maps.c normals.c obj.c plugin.c ply.c ply_header.c
    polygon.c stl.c)
target_link_libraries(Codec_Polygons PRIVATE importing)
