# Installs the SDK. No installed file names the prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)
set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/ettin)

install(TARGETS ettin EXPORT ettin-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY core/include/ettin TYPE INCLUDE)
install(FILES plugins.cfg DESTINATION ${ETTIN_PLUGIN_INSTALL_DIRECTORY})
install(DIRECTORY media samples/grid_plugin DESTINATION ${CMAKE_INSTALL_DATADIR}/ettin
        PATTERN build EXCLUDE)

configure_package_config_file(core/cmake/ettin-config.cmake.in ettin-config.cmake
    INSTALL_DESTINATION ${package_directory} PATH_VARS ETTIN_PLUGIN_INSTALL_DIRECTORY
    NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(ettin-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT ettin-targets NAMESPACE ettin:: DESTINATION ${package_directory})
install(FILES core/cmake/ettin-plugin.cmake ${PROJECT_BINARY_DIR}/ettin-config.cmake
              ${PROJECT_BINARY_DIR}/ettin-config-version.cmake
        DESTINATION ${package_directory})

file(RELATIVE_PATH libraries_to_headers
     ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(core/cmake/ettin.pc.in ettin.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/ettin.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
