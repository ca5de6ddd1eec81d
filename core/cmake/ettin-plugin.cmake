# ettin_add_plugin(name [STATIC] source...)
#
# Builds name.so (name.dll on Windows), for a plugins.cfg to list. With STATIC it builds a library
# to link into a program, which passes ettin_plugin_<identifier> to ettin_root_install_plugin.
# If ETTIN_PLUGIN_OUTPUT_DIRECTORY is set, the plugin's file is written there.
function(ettin_add_plugin name)
    cmake_parse_arguments(PARSE_ARGV 1 plugin STATIC "" "")
    if(plugin_STATIC)
        add_library(${name} STATIC ${plugin_UNPARSED_ARGUMENTS})
        target_compile_definitions(${name} PRIVATE ETTIN_STATIC_PLUGIN)
    else()
        add_library(${name} MODULE ${plugin_UNPARSED_ARGUMENTS})
        set_target_properties(${name} PROPERTIES PREFIX "")
    endif()
    if(DEFINED ETTIN_PLUGIN_OUTPUT_DIRECTORY)
        set_target_properties(${name} PROPERTIES
            LIBRARY_OUTPUT_DIRECTORY ${ETTIN_PLUGIN_OUTPUT_DIRECTORY})
    endif()
    set_target_properties(${name} PROPERTIES C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
    target_link_libraries(${name} PRIVATE ettin::core $<$<BOOL:${UNIX}>:m>)
endfunction()
