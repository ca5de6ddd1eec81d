# Where things go. The build folder has the shape of an installed tree, so that the core finds its
# plugins by the same relative path in both.
include(GNUInstallDirs)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(ETTIN_PLUGIN_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/ettin)
set(ETTIN_PLUGIN_INSTALL_DIRECTORY ${CMAKE_INSTALL_LIBDIR}/ettin)

# Sets `result` to the names of the folders here that have a CMakeLists.txt.
function(ettin_list_subdirectories result)
    file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */CMakeLists.txt)
    list(TRANSFORM folders REPLACE "/CMakeLists.txt$" "")
    set(${result} ${folders} PARENT_SCOPE)
endfunction()

# ettin_add_subdirectories([EXCEPT folder...])
function(ettin_add_subdirectories)
    cmake_parse_arguments(PARSE_ARGV 0 folders "" "" EXCEPT)
    ettin_list_subdirectories(folders)
    list(REMOVE_ITEM folders ${folders_EXCEPT})
    foreach(folder IN LISTS folders)
        add_subdirectory(${folder})
    endforeach()
endfunction()

# A target is linked with the search path that it is installed with. Otherwise CMake pads the path
# with an empty entry, which makes the build's programs load libraries from the working directory.
function(ettin_install_target target destination search_path)
    if(NOT ETTIN_INSTALL)
        return()
    endif()
    set_target_properties(${target} PROPERTIES
        INSTALL_RPATH "${search_path}" BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS ${target} DESTINATION ${destination})
endfunction()

# Makes `target` a program that users run: it is built with the plugins, and finds the core wherever
# the tree is moved.
function(ettin_ship_program target)
    add_dependencies(${target} ettin_plugins)
    file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    ettin_install_target(${target} ${CMAKE_INSTALL_BINDIR} "$ORIGIN/${libraries};$ORIGIN/../lib")
endfunction()
