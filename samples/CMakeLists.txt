ettin_add_subdirectories()
