find_package(Threads REQUIRED)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)

ettin_add_plugin(Archive_Zip catalogue.c plugin.c)
target_link_libraries(Archive_Zip PRIVATE PkgConfig::zip Threads::Threads)
