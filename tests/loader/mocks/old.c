// A plugin as ABI 1.0 has it, with shorter structs. What lies past each one's size is a trap.
#include <ettin/ettin.h>

#include <stdlib.h>

#define TRAP(slot) ((__typeof__(slot))abort)

static const ettin_manager_factory *flat;
static ettin_manager_vtable vtable;

static ettin_manager *create_instance(ettin_root *root, const char *name, const double *values) {
    ettin_manager *manager = flat->create_instance(root, name, values);
    if (!manager) return NULL;
    vtable = *manager->vtable;
    vtable.size = offsetof(ettin_manager_vtable, find_visible);
    vtable.find_visible = TRAP(vtable.find_visible);
    vtable.describe_cells = TRAP(vtable.describe_cells);
    manager->vtable = &vtable;
    return manager;
}

static void destroy_instance(ettin_manager *manager) { flat->destroy_instance(manager); }

static ettin_status load(ettin_import *import) {
    return ettin_node_set_name(import->scene, import->top, "from the old importer");
}

static ettin_status install(ettin_root *root, void **state) {
    static const ettin_manager_factory factory = {sizeof factory,
                                                  {.type_name = "old"},
                                                  .create_instance = create_instance,
                                                  .destroy_instance = destroy_instance};
    static const char *const extensions[] = {"old", NULL};
    static const ettin_importer importer = {offsetof(ettin_importer, save), "old", extensions, load,
                                            TRAP(importer.save)};
    (void)state;
    flat = ettin_root_find_factory(root, "flat");
    const ettin_status status = ettin_root_add_factory(root, &factory);
    return status == ETTIN_OK ? ettin_root_add_importer(root, &importer) : status;
}

ETTIN_EXPORT const ettin_plugin ettin_plugin_entry = {
    .abi_major = 1,
    .abi_minor = 0,
    .size = offsetof(ettin_plugin, initialise),
    .name = "Old",
    .install = install,
    .initialise = TRAP(ettin_plugin_entry.initialise),
    .shutdown = TRAP(ettin_plugin_entry.shutdown),
    .uninstall = TRAP(ettin_plugin_entry.uninstall),
};
