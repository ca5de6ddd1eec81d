# find_package(ettin): the target ettin::core, and the function ettin_add_plugin.
include("${CMAKE_CURRENT_LIST_DIR}/ettin-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/ettin-plugin.cmake")
