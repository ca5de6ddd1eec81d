if(NOT TARGET Codec_STBI OR NOT TARGET Codec_WebP)
    return()
endif()

pkg_check_modules(encoders REQUIRED IMPORTED_TARGET stb libwebp)
ettin_add_test(image_codec_test image_codec_test.c)
target_link_libraries(image_codec_test PRIVATE PkgConfig::encoders)
add_dependencies(image_codec_test ettin_plugins)
