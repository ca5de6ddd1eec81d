cmake_minimum_required(VERSION 3.21)
project(ettin VERSION 0.1.0 LANGUAGES C DESCRIPTION "A plugin-based scene manager framework")

# Inside another project, only the core and the scene managers are built unless more is asked for.
option(ETTIN_BUILD_VIEWER "Build ettin-viewer; needs SDL2" ${PROJECT_IS_TOP_LEVEL})
option(ETTIN_BUILD_VALIDATE "Build ettin-validate" ${PROJECT_IS_TOP_LEVEL})
option(ETTIN_BUILD_TESTS "Build the tests and the benchmark; needs cmocka" ${PROJECT_IS_TOP_LEVEL})
option(ETTIN_INSTALL "Add install rules" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL)
    set(default_plugins all)
endif()
set(ETTIN_PLUGINS "${default_plugins}" CACHE STRING
    "The plugins to build besides the scene managers: all, or a list of folders in plugins/")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND PROJECT_IS_TOP_LEVEL)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})

add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
                    -Wno-missing-field-initializers -Wno-missing-braces)
add_compile_definitions(_POSIX_C_SOURCE=200809L)

find_package(PkgConfig QUIET)
include(core/cmake/layout.cmake)
include(core/cmake/ettin-plugin.cmake)

add_subdirectory(core)
add_subdirectory(plugins)
add_subdirectory(samples)
if(ETTIN_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

if(ETTIN_INSTALL)
    include(core/cmake/sdk.cmake)
endif()
if(ETTIN_INSTALL AND PROJECT_IS_TOP_LEVEL)
    include(core/cmake/packages.cmake)
endif()
