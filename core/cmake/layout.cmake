# Where things go. The build folder has the shape of an installed tree, so that the core finds its
# plugins, and the viewer its media, by the same relative path in both.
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

# Makes `target` a program that users run: it is built with the plugins, and installed so that it
# finds the core wherever the tree is moved.
function(ettin_ship_program target)
    add_dependencies(${target} ettin_plugins)
    if(ETTIN_INSTALL)
        file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
        set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN/${libraries})
        install(TARGETS ${target})
    endif()
endfunction()
