pkg_check_modules(tiff REQUIRED IMPORTED_TARGET libtiff-4>=4.5)

ettin_add_plugin(Codec_TIFF codec_tiff.c)
target_link_libraries(Codec_TIFF PRIVATE PkgConfig::tiff)
