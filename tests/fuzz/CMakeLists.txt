# Each NAME_fuzzer.c is a fuzz target, with its seeds in NAME/ and perhaps a NAME.dict. With the
# `fuzz` preset it is linked with libFuzzer; otherwise with a plain driver that takes the same
# arguments. Either way, ctest gives it a short seeded run.
add_library(fuzz_support STATIC fuzz.c)
target_include_directories(fuzz_support PUBLIC ..)
target_compile_definitions(fuzz_support PRIVATE SEEDS="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(fuzz_support PUBLIC ettin::core m ${CMAKE_DL_LIBS})
target_sources(fuzz_support INTERFACE confinement.c)
if(ETTIN_LIBFUZZER)
    target_link_options(fuzz_support INTERFACE -fsanitize=fuzzer)
else()
    target_sources(fuzz_support PRIVATE driver.c)
endif()
add_custom_target(fuzzers)

function(ettin_add_fuzzer source)
    # A target is left out with the plugin that it asks fuzz_root for.
    file(STRINGS ${source} call REGEX "fuzz_root\\(\"")
    string(REGEX MATCH "fuzz_root\\(\"([^\"]+)" call "${call}")
    if(call AND NOT TARGET "${CMAKE_MATCH_1}")
        return()
    endif()

    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE fuzz_support)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_dependencies(${name} ettin_plugins)
    add_dependencies(fuzzers ${name})

    # libFuzzer writes what it finds into the first folder.
    string(REGEX REPLACE "_fuzzer\\.c$" "" seeds ${source})
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name})
    add_test(NAME ${name} COMMAND ${name} -runs=1000 -seed=1 ${name} ${seeds})
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.c)
foreach(source IN LISTS sources)
    ettin_add_fuzzer(${source})
endforeach()
target_link_libraries(api_fuzzer PRIVATE random_edits)
# Instrumented, the brute force that judges the answers would take nine tenths of the run.
if(ETTIN_LIBFUZZER)
    cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR}
                   CALL target_compile_options random_edits PRIVATE -O2 -fno-sanitize=all)
endif()
