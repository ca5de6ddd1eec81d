pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

add_executable(geometry-cases main.c case.c)
target_link_libraries(geometry-cases PRIVATE command_line PkgConfig::jansson m)
add_dependencies(geometry-cases ettin_plugins)

add_test(NAME geometry_cases COMMAND geometry-cases ${CMAKE_CURRENT_SOURCE_DIR}/cases.json)
add_test(NAME geometry_cases_can_fail COMMAND geometry-cases ${CMAKE_CURRENT_SOURCE_DIR}/wrong.json)
set_tests_properties(geometry_cases_can_fail PROPERTIES PASS_REGULAR_EXPRESSION "1 passed, 3 failed")
add_test(NAME geometry_cases_refuses_a_missing_plugins_file
         COMMAND geometry-cases --plugins missing.cfg ${CMAKE_CURRENT_SOURCE_DIR}/cases.json)
set_tests_properties(geometry_cases_refuses_a_missing_plugins_file PROPERTIES WILL_FAIL ON)

if(TARGET game-server)
    add_test(NAME game_server COMMAND game-server)
    set_tests_properties(game_server PROPERTIES PASS_REGULAR_EXPRESSION
        "14: the runner is in sight\n.*26: the runner is heard\n.*35: the runner is in sight\n")
endif()
