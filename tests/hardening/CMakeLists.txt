# Misuse, shortage of memory, threads, and the mistakes that other scene managers have made.
file(GLOB sources CONFIGURE_DEPENDS *_test.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    ettin_add_test(${name} ${source})
endforeach()
