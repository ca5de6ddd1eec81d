# A program cannot start, even to be refused, until each name that it calls is found.
file(STRINGS ../abi.txt aliases REGEX "^function ")
list(TRANSFORM aliases REPLACE "^function ([a-z0-9_]+) .*" "LINKER:--defsym=\\1=ettin_refuse_program")
list(TRANSFORM aliases REPLACE "_sized=" "=")

add_library(ettin_1 SHARED libettin_1.c)
set_target_properties(ettin_1 PROPERTIES OUTPUT_NAME ettin SUFFIX .so.1)
target_include_directories(ettin_1 PRIVATE ../include)
target_compile_definitions(ettin_1 PRIVATE _GNU_SOURCE)
target_link_options(ettin_1 PRIVATE ${aliases})
install(TARGETS ettin_1)
