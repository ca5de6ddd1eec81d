// The list of services, and which plugin each belongs to.
#include "base/text.h"
#include "plugin/records.h"

#include <string.h>

ettin_status ettin_check_root_edit(ettin_root *root) {
    return ettin_refuse_in_callback(root, "the root cannot be changed");
}

void ettin_registry_lock(ettin_root *root) { pthread_mutex_lock(&root->registry->lock); }

void ettin_registry_unlock(ettin_root *root) { pthread_mutex_unlock(&root->registry->lock); }

static bool is_taken(const ettin_registry *registry, ettin_service_kind kind, const char *name) {
    const ettin_loaded_plugin *leaving = registry->running ? registry->running->replaces : NULL;
    for (const ettin_service *s = registry->first_service; s; s = s->next)
        if (s->kind == kind && ettin_same_word(s->name, name) && !(leaving && s->owner == leaving))
            return true;
    return false;
}

ettin_status ettin_registry_add(ettin_root *root, ettin_service_kind kind, const char *name,
                                const void *table, size_t full_size) {
    ettin_registry *registry = root->registry;
    if (is_taken(registry, kind, name))
        return ettin_fail(root, ETTIN_ALREADY_EXISTS, "\"%s\" has been added already", name);

    const uint32_t size = *(const uint32_t *)table;
    ettin_service *service = ettin_allocate(root, 1, sizeof *service + full_size);
    if (!service) return ETTIN_OUT_OF_MEMORY;
    service->kind = kind;
    service->name = name;
    service->table = size < full_size ? memcpy(service->padded, table, size) : table;
    service->owner = registry->running ? registry->running : ettin_registry_owner_of(root, table);
    service->rank = service->owner ? service->owner->rank : ++registry->ranks_given;

    ettin_registry_lock(root);
    ettin_service **link = &registry->first_service;
    while (*link && (*link)->rank <= service->rank) link = &(*link)->next;
    service->next = *link;
    *link = service;
    ettin_registry_unlock(root);
    return ETTIN_OK;
}

void ettin_registry_remove(ettin_root *root, ettin_service *service) {
    ettin_registry_lock(root);
    ettin_service **link = &root->registry->first_service;
    while (*link != service) link = &(*link)->next;
    *link = service->next;
    ettin_registry_unlock(root);
    ettin_free(root, service);
}

void ettin_registry_remove_all_of(ettin_root *root, const ettin_loaded_plugin *owner) {
    for (ettin_service *s = root->registry->first_service, *next = NULL; s; s = next) {
        next = s->next;
        if (s->owner == owner) ettin_registry_remove(root, s);
    }
}

const void *ettin_registry_service_at(ettin_root *root, ettin_service_kind kind, uint32_t index) {
    if (!root) return NULL;
    ettin_registry_lock(root);
    const ettin_service *s = root->registry->first_service;
    while (s && (s->kind != kind || index--)) s = s->next;
    const void *table = s ? s->table : NULL;
    ettin_registry_unlock(root);
    return table;
}

ettin_loaded_plugin *ettin_registry_owner_of(ettin_root *root, const void *address) {
    for (const ettin_service *s = root->registry->first_service; s; s = s->next)
        if (s->table == address) return s->owner;
    for (ettin_loaded_plugin *plugin = root->registry->first_plugin; plugin; plugin = plugin->next)
        if (ettin_library_holds(&plugin->library, address)) return plugin;
    return NULL;
}

static void add_pins(ettin_root *root, const void *address, int count) {
    ettin_registry_lock(root);
    ettin_loaded_plugin *owner = ettin_registry_owner_of(root, address);
    if (owner) owner->pins += count;
    ettin_registry_unlock(root);
}

void ettin_registry_pin(ettin_root *root, const void *address) { add_pins(root, address, 1); }

void ettin_registry_unpin(ettin_root *root, const void *address) { add_pins(root, address, -1); }
