ettin_add_test(pcz_test pcz_test.c)
ettin_add_test(pcz_property_test pcz_property_test.c building.c)
add_dependencies(pcz_test ettin_plugins)
add_dependencies(pcz_property_test ettin_plugins)
# An emulator casts rays some fifty times more slowly.
if(CMAKE_CROSSCOMPILING)
    set_tests_properties(pcz_property_test PROPERTIES ENVIRONMENT ETTIN_ROUNDS=40)
endif()

if(NOT TARGET Plugin_DotScene)
    return()
endif()
ettin_add_test(pcz_file_test pcz_file_test.c)
add_dependencies(pcz_file_test ettin_plugins)
find_package(Threads REQUIRED)
target_link_libraries(pcz_file_test PRIVATE Threads::Threads)
target_compile_definitions(pcz_file_test PRIVATE
    WORK_FOLDER="${CMAKE_CURRENT_BINARY_DIR}" LAYOUT_FILE="${CMAKE_CURRENT_SOURCE_DIR}/layout.scene")

if(TARGET ettin-validate AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME validate_pcz COMMAND ettin-validate --rounds 1 pcz --world house.scene)
    set_tests_properties(pcz_file_test PROPERTIES FIXTURES_SETUP house)
    set_tests_properties(validate_pcz PROPERTIES FIXTURES_REQUIRED house)
endif()
