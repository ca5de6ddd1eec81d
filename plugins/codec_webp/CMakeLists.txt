pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)

ettin_add_plugin(Codec_WebP codec_webp.c)
target_link_libraries(Codec_WebP PRIVATE PkgConfig::webp)
