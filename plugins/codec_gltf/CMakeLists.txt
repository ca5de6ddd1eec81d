pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

ettin_add_plugin(Codec_glTF
    accessors.c animations.c attachments.c buffers.c document.c fields.c limits.c materials.c
    meshes.c nodes.c plugin.c)
target_link_libraries(Codec_glTF PRIVATE importing PkgConfig::jansson)
