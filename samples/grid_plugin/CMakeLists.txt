cmake_minimum_required(VERSION 3.21)
project(grid_plugin LANGUAGES C)

find_package(ettin REQUIRED)
ettin_add_plugin(Plugin_GridSceneManager grid.c)

configure_file(plugins.cfg plugins.cfg COPYONLY)
