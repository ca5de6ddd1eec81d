// A plugin built for an ABI that the core does not know. It must never be started.
#include <ettin/plugin.h>

#include <stdlib.h>

static ettin_status install(ettin_root *root, void **state) {
    (void)root, (void)state;
    abort();
}

ETTIN_EXPORT const ettin_plugin ettin_plugin_entry = {MAJOR, MINOR, sizeof(ettin_plugin), "Future",
                                                      install};
