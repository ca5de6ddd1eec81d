add_executable(game-server game_server.c)
target_link_libraries(game-server PRIVATE ettin::core m)
add_dependencies(game-server ettin_plugins)
