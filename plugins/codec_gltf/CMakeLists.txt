include(reader.cmake)

ettin_add_plugin(Codec_glTF plugin.c)
target_link_libraries(Codec_glTF PRIVATE gltf_reader)
