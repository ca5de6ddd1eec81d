pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# For random.h.
include_directories(${PROJECT_SOURCE_DIR}/samples/common)

add_library(test_support STATIC support.c)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC ettin::core PkgConfig::cmocka m)

function(ettin_add_test name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE test_support)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_test(NAME ${name} COMMAND ${name})
endfunction()

# ettin_expect(name status pattern command...)
function(ettin_expect name)
    add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/tests/expect.sh ${ARGN})
endfunction()

# .ci/sdk builds that folder, as a project of its own.
set(left_out sdk)
# These need libraries that a cross build does not have, or are too slow in an emulator.
if(CMAKE_CROSSCOMPILING)
    list(APPEND left_out bench fuzz geometry)
endif()
ettin_add_subdirectories(EXCEPT ${left_out})
