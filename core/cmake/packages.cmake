# What `cpack` makes: a Debian package and a tarball of the installed tree.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_FILE_NAME ettin-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The ettin project" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
    "The library, its headers and plugins, a scene viewer and a conformance suite.")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# CPack's own way to make these two would warn that each plugin has no soname.
get_target_property(soversion ettin SOVERSION)
set(control ${PROJECT_BINARY_DIR}/debian)
file(WRITE ${control}/shlibs "libettin ${soversion} ettin (>= ${PROJECT_VERSION})\n")
file(WRITE ${control}/triggers "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${control}/shlibs ${control}/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

if(ETTIN_BUILD_VIEWER)
    # SDL opens these at run time, where dpkg-shlibdeps cannot see them.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, libegl1, libgl1")
endif()

include(CPack)
