add_library(command_line STATIC command_line.c)
target_include_directories(command_line PUBLIC .)
target_link_libraries(command_line PUBLIC ettin::core)

find_library(PTHREADPOOL_LIBRARY pthreadpool REQUIRED)
add_library(thread_pool STATIC thread_pool.c)
target_include_directories(thread_pool PUBLIC .)
target_link_libraries(thread_pool PUBLIC ettin::core PRIVATE ${PTHREADPOOL_LIBRARY})
