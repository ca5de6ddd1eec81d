file(GLOB sources CONFIGURE_DEPENDS *.c)
ettin_add_plugin(Plugin_PCZSceneManager ${sources})
target_link_libraries(Plugin_PCZSceneManager PRIVATE loose_tree)

# Programs find ettin/pcz.h beside the core's headers.
target_include_directories(ettin INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
install(DIRECTORY include/ettin TYPE INCLUDE)
