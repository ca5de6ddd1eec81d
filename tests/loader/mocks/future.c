// A plugin built for an ABI that the core does not know. It must never be started.
#include <ettin/plugin.h>

#include <stdlib.h>

static ettin_status install(ettin_root *root, void **state) {
    (void)root, (void)state;
    abort();
}

ETTIN_EXPORT const ettin_plugin ettin_plugin_entry = {
    .abi_major = ETTIN_ABI_MAJOR + MAJOR_AHEAD,
    .abi_minor = MAJOR_AHEAD ? 0 : ETTIN_ABI_MINOR + 1,
    .size = sizeof(ettin_plugin),
    .name = "Future",
    .install = install,
};
