add_subdirectory(common EXCLUDE_FROM_ALL)
if(ETTIN_BUILD_VALIDATE OR ETTIN_BUILD_TESTS)
    add_subdirectory(validate)
endif()
if(ETTIN_BUILD_VIEWER)
    # The template plugin is a project of its own.
    ettin_add_subdirectories(EXCEPT common grid_plugin validate)
endif()
