# A project that uses ettin from outside, for .ci/sdk: installed, or fetched from ETTIN_REPOSITORY.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C CXX)

if(ETTIN_REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(ettin GIT_REPOSITORY ${ETTIN_REPOSITORY} GIT_TAG ${ETTIN_COMMIT})
    FetchContent_MakeAvailable(ettin)
else()
    find_package(ettin 0.1 REQUIRED)
endif()

set(CMAKE_CXX_STANDARD 20)
add_compile_options(-Wall -pedantic -Werror)
enable_testing()

add_executable(finds_a_box finds_a_box.c)
target_link_libraries(finds_a_box PRIVATE ettin::core)
add_test(NAME finds_a_box COMMAND finds_a_box)

ettin_add_plugin(Plugin_Greeting greeting.cpp)
ettin_add_plugin(greeting STATIC greeting.cpp)
add_executable(loads_a_plugin loads_a_plugin.cpp)
target_link_libraries(loads_a_plugin PRIVATE greeting ettin::core)
add_test(NAME loads_a_plugin COMMAND loads_a_plugin $<TARGET_FILE:Plugin_Greeting>)
