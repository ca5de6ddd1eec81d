ettin_add_plugin(Codec_DDS blocks.c codec_dds.c)
target_include_directories(Codec_DDS PRIVATE ..)
