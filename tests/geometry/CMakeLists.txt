pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

add_executable(geometry-cases main.c case.c)
target_link_libraries(geometry-cases PRIVATE command_line PkgConfig::jansson m)
add_dependencies(geometry-cases ettin_plugins)

set(folder ${CMAKE_CURRENT_SOURCE_DIR})
set(cases $<TARGET_FILE:geometry-cases>)
add_test(NAME geometry_cases COMMAND geometry-cases ${folder}/cases.json)
ettin_expect(geometry_cases_can_fail 1 "1 passed, 3 failed" ${cases} ${folder}/wrong.json)
ettin_expect(geometry_cases_refuses_a_missing_plugins_file 1 "missing.cfg: No such file"
    ${cases} --plugins missing.cfg ${folder}/cases.json)

if(TARGET game-server)
    ettin_expect(game_server 0
        "14: the runner is in sight.*26: the runner is heard.*35: the runner is in sight"
        $<TARGET_FILE:game-server>)
endif()
