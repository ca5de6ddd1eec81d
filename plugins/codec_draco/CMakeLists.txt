# Not a plugin, but the program that Codec_glTF runs for meshes that Draco has compressed.
if(NOT UNIX)
    message(STATUS "ettin-draco is left out: it needs posix_spawn")
    return()
endif()

enable_language(CXX)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)

# The project's options are C's, and a sanitizer could not start within the limit on memory.
set_directory_properties(PROPERTIES COMPILE_OPTIONS "-Wall;-Wextra;-Wshadow" LINK_OPTIONS "")
add_executable(ettin-draco decoder.cpp)
target_compile_features(ettin-draco PRIVATE cxx_std_17)
target_link_libraries(ettin-draco PRIVATE PkgConfig::draco)
set_target_properties(ettin-draco PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${ETTIN_PLUGIN_OUTPUT_DIRECTORY})
add_dependencies(ettin_plugins ettin-draco)
if(ETTIN_INSTALL)
    install(TARGETS ettin-draco DESTINATION ${ETTIN_PLUGIN_INSTALL_DIRECTORY})
endif()
