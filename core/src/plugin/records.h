// What the registry holds: the plugins that are loaded, and the services that were added.
#ifndef ETTIN_PLUGIN_RECORDS_H
#define ETTIN_PLUGIN_RECORDS_H

#include "base/host.h"
#include "plugin/library.h"
#include "plugin/registry.h"

typedef struct ettin_loaded_plugin ettin_loaded_plugin;

struct ettin_loaded_plugin {
    ettin_plugin steps;    // a copy, with NULL for what is newer than the plugin
    ettin_library library; // zeroed if it is linked statically
    void *state;
    bool initialised;
    uint32_t rank; // rises in load order, and is kept through a reload
    uint32_t line; // of the plugins file that is loading it
    int pins;
    ettin_loaded_plugin *replaces; // during a reload, the code that it runs beside
    ettin_loaded_plugin *next;
};

typedef struct ettin_service ettin_service;

struct ettin_service {
    ettin_service_kind kind;
    const char *name;
    const void *table;          // the caller's struct, or `padded` if that is from an older ABI
    ettin_loaded_plugin *owner; // NULL: the program's own
    uint32_t rank;              // its owner's
    ettin_service *next;
    max_align_t padded[];
};

typedef struct ettin_registry {
    pthread_mutex_t lock;
    ettin_service *first_service; // both lists are ordered by rank
    ettin_loaded_plugin *first_plugin;
    ettin_loaded_plugin *running; // the plugin that is inside one of its four steps
    uint32_t ranks_given;
    bool copy_plugins;
} ettin_registry;

// Records the failure if the root is NULL, or the caller is inside a callback.
ettin_status ettin_check_root_edit(ettin_root *root);

// `table` starts with its size, and its slots have been checked.
ettin_status ettin_registry_add(ettin_root *root, ettin_service_kind kind, const char *name,
                                const void *table, size_t full_size);
void ettin_registry_remove(ettin_root *root, ettin_service *service);
// With NULL, the program's own.
void ettin_registry_remove_all_of(ettin_root *root, const ettin_loaded_plugin *owner);

// The first factory from `service` on that answers to the name; NULL, and not recorded, if none.
ettin_service *ettin_registry_next_factory(ettin_service *service, const char *type_name);
// The plugin that added this service, or whose image holds this address; or NULL.
ettin_loaded_plugin *ettin_registry_owner_of(ettin_root *root, const void *address);

#endif
