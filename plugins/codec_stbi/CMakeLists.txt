pkg_check_modules(stb REQUIRED stb)

ettin_add_plugin(Codec_STBI codec_stbi.c)
target_include_directories(Codec_STBI SYSTEM PRIVATE ${stb_INCLUDE_DIRS})
# A private copy of stb_image declares functions that it never defines.
target_compile_options(Codec_STBI PRIVATE -Wno-unused-function)
