# The registry, the loader and the import framework, tested with mock plugins.
set(ETTIN_PLUGIN_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/mocks)

add_library(sandbox STATIC sandbox.c)
target_link_libraries(sandbox PUBLIC test_support)
target_compile_definitions(sandbox PRIVATE
    WORK_FOLDER="${CMAKE_CURRENT_BINARY_DIR}" PUBLIC SUFFIX="${CMAKE_SHARED_MODULE_SUFFIX}")
add_dependencies(sandbox ettin_plugins)

function(add_mock name source)
    ettin_add_plugin(${name} mocks/${source})
    target_compile_definitions(${name} PRIVATE ${ARGN})
    add_dependencies(sandbox ${name})
endfunction()

add_mock(mock_a manager.c NAME="A" TYPE="alpha" BUILD=1)
add_mock(mock_a_rebuilt manager.c NAME="A" TYPE="alpha" BUILD=2)
add_mock(mock_a_renamed manager.c NAME="A" TYPE="omega" BUILD=2)
add_mock(mock_b manager.c NAME="B" TYPE="beta" BUILD=1)
add_mock(mock_next_major future.c MAJOR_AHEAD=1)
add_mock(mock_next_minor future.c MAJOR_AHEAD=0)
add_mock(mock_bystander bystander.c)
add_mock(mock_ogre foreign.c SYMBOL=dllStartPlugin)
add_mock(mock_stranger foreign.c SYMBOL=something_else)

ettin_add_plugin(mock_static STATIC mocks/manager.c)
target_compile_definitions(mock_static PRIVATE NAME="S" TYPE="sigma" BUILD=1)

file(GLOB sources CONFIGURE_DEPENDS *_test.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    ettin_add_test(${name} ${source})
    target_link_libraries(${name} PRIVATE sandbox)
endforeach()
target_link_libraries(plugin_test PRIVATE mock_static)
find_package(Threads REQUIRED)
target_link_libraries(roots_thread_test PRIVATE Threads::Threads)

# A locale with a decimal comma. Windows has its own.
if(NOT WIN32)
    add_test(NAME make_comma_locale COMMAND localedef -i de_DE -f ISO-8859-1 ./German_Germany)
    set_tests_properties(make_comma_locale PROPERTIES FIXTURES_SETUP comma_locale)
    set_tests_properties(number_test PROPERTIES
        FIXTURES_REQUIRED comma_locale ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})
endif()

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME library_through_a_link COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/through_a_link.sh
        $<TARGET_SONAME_FILE:ettin> $<TARGET_FILE:camera_test>)
endif()
