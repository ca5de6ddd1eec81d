// A plugin in C++, which only writes to the log.
#include <ettin/ettin.h>

static ettin_status install(ettin_root *root, void **) {
    ettin_log(root, ETTIN_LOG_INFO, "hello");
    return ETTIN_OK;
}

ETTIN_PLUGIN(greeting, .name = "Plugin_Greeting", .install = install);
