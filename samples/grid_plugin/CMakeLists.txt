cmake_minimum_required(VERSION 3.21)
project(grid_plugin LANGUAGES C)

find_package(ettin REQUIRED)
ettin_add_plugin(Plugin_GridSceneManager grid.c)

# A plugins.cfg that lists the bundled plugins, and then this one.
file(READ ${ettin_PLUGINS_FILE} bundled)
file(GENERATE OUTPUT plugins.cfg
     CONTENT "${bundled}\nPlugin=$<TARGET_FILE:Plugin_GridSceneManager>\n")
