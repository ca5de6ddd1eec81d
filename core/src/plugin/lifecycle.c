// A plugin's life in a root: install, initialise, shutdown, uninstall.
#include "plugin/lifecycle.h"
#include "base/text.h"

#include <string.h>

ettin_status ettin_check_plugin_edit(ettin_root *root) {
    ETTIN_TRY(ettin_check_root_edit(root));
    const ettin_loaded_plugin *running = root->registry->running;
    if (!running) return ETTIN_OK;
    return ettin_fail(root, ETTIN_BUSY, "%s cannot load or unload plugins from one of its steps",
                      running->steps.name);
}

static const char *file_of(const ettin_library *library) {
    return library->path ? library->path : "a statically linked plugin";
}

static ettin_status check_abi(ettin_root *root, const char *origin, const ettin_library *library) {
    const ettin_plugin *entry = library->entry;
    if (entry->abi_major != ETTIN_ABI_MAJOR || entry->abi_minor > ETTIN_ABI_MINOR)
        return ettin_library_refuse_abi(root, origin, file_of(library), "plugin ABI %d.%d",
                                        entry->abi_major, entry->abi_minor);
    if (entry->size <= offsetof(ettin_plugin, uninstall) || !entry->name || !*entry->name)
        return ettin_fail(root, ETTIN_PLUGIN_FAULT,
                          "%s%s has no size or no name; define it with ETTIN_PLUGIN", origin,
                          file_of(library));
    return ETTIN_OK;
}

static ettin_status check_name(ettin_root *root, const char *origin, const ettin_library *library,
                               const ettin_loaded_plugin *replaces) {
    for (const ettin_loaded_plugin *p = root->registry->first_plugin; p; p = p->next)
        if (p != replaces && ettin_same_word(p->steps.name, library->entry->name))
            return ettin_fail(root, ETTIN_ALREADY_EXISTS, "%s%s is called %s, as is %s already",
                              origin, file_of(library), p->steps.name, file_of(&p->library));
    return ETTIN_OK;
}

static ettin_status enlist(ettin_root *root, const char *origin, const ettin_library *library,
                           ettin_loaded_plugin *replaces, ettin_loaded_plugin **listed) {
    ETTIN_TRY(check_abi(root, origin, library));
    ETTIN_TRY(check_name(root, origin, library, replaces));
    ettin_loaded_plugin *plugin = ettin_allocate(root, 1, sizeof *plugin);
    if (!plugin) return ETTIN_OUT_OF_MEMORY;
    const size_t size = library->entry->size;
    memcpy(&plugin->steps, library->entry,
           size < sizeof plugin->steps ? size : sizeof plugin->steps);
    plugin->library = *library;
    plugin->replaces = replaces;
    plugin->rank = replaces ? replaces->rank : ++root->registry->ranks_given;

    ettin_loaded_plugin **link = &root->registry->first_plugin;
    while (*link && (*link)->rank <= plugin->rank) link = &(*link)->next;
    plugin->next = *link;
    *link = *listed = plugin;
    return ETTIN_OK;
}

static void discard(ettin_root *root, ettin_loaded_plugin *plugin) {
    ettin_registry_remove_all_of(root, plugin);
    ettin_loaded_plugin **link = &root->registry->first_plugin;
    while (*link != plugin) link = &(*link)->next;
    *link = plugin->next;
    ettin_library_close(root, &plugin->library);
    ettin_free(root, plugin);
}

// If more than `failures` have been recorded by now, the last is the plugin's own, and the cause.
static void blame(ettin_root *root, const char *origin, const ettin_loaded_plugin *plugin,
                  const char *step, ettin_status status, unsigned failures) {
    const ettin_error cause = ettin_root_last_error(root);
    ettin_fail(root, status, "%s%s failed to %s: %s", origin,
               plugin->library.path ? plugin->library.path : plugin->steps.name, step,
               ettin_thread_failure_count() != failures ? cause.message : "it gave no reason");
}

ettin_status ettin_plugin_install(ettin_root *root, const char *origin, ettin_library *library,
                                  ettin_loaded_plugin *replaces, ettin_loaded_plugin **installed) {
    ettin_loaded_plugin *plugin = NULL;
    ettin_status status = enlist(root, origin, library, replaces, &plugin);
    if (!plugin) {
        ettin_library_close(root, library);
        return status;
    }
    const unsigned failures = ettin_thread_failure_count();
    root->registry->running = plugin;
    if (plugin->steps.install) status = plugin->steps.install(root, &plugin->state);
    root->registry->running = NULL;
    if (status != ETTIN_OK) {
        blame(root, origin, plugin, "install", status, failures);
        discard(root, plugin);
        return status;
    }
    *installed = plugin;
    return ETTIN_OK;
}

ettin_status ettin_plugin_initialise(ettin_root *root, const char *origin,
                                     ettin_loaded_plugin *plugin) {
    ettin_status status = ETTIN_OK;
    const unsigned failures = ettin_thread_failure_count();
    root->registry->running = plugin;
    if (plugin->steps.initialise) status = plugin->steps.initialise(root, plugin->state);
    root->registry->running = NULL;
    plugin->initialised = status == ETTIN_OK;
    if (plugin->initialised) return ETTIN_OK;
    blame(root, origin, plugin, "initialise", status, failures);
    ettin_plugin_unload(root, plugin);
    return status;
}

static void undo(ettin_root *root, ettin_loaded_plugin *plugin,
                 void (*step)(ettin_root *root, void *state)) {
    root->registry->running = plugin;
    if (step) step(root, plugin->state);
    root->registry->running = NULL;
}

void ettin_plugin_unload(ettin_root *root, ettin_loaded_plugin *plugin) {
    if (plugin->initialised) undo(root, plugin, plugin->steps.shutdown);
    undo(root, plugin, plugin->steps.uninstall);
    discard(root, plugin);
}

// Before NULL comes the last.
static ettin_loaded_plugin *before(const ettin_root *root, const ettin_loaded_plugin *plugin) {
    ettin_loaded_plugin *previous = NULL;
    for (ettin_loaded_plugin *p = root->registry->first_plugin; p != plugin; p = p->next)
        previous = p;
    return previous;
}

void ettin_plugins_stop(ettin_root *root) {
    for (ettin_loaded_plugin *p = before(root, NULL); p; p = before(root, p))
        undo(root, p, p->steps.shutdown);
    for (ettin_loaded_plugin *p = before(root, NULL); p; p = before(root, p)) {
        undo(root, p, p->steps.uninstall);
        ettin_registry_remove_all_of(root, p);
    }
}

void ettin_plugins_close(ettin_root *root) {
    while (root->registry->first_plugin) discard(root, before(root, NULL));
}

bool ettin_root_plugin_at(ettin_root *root, uint32_t index, ettin_plugin_info *info) {
    if (!root || !info) return false;
    ettin_registry_lock(root);
    const ettin_loaded_plugin *plugin = root->registry->first_plugin;
    for (; plugin && index; index--) plugin = plugin->next;
    if (plugin) *info = (ettin_plugin_info){plugin->steps.name, plugin->library.path};
    ettin_registry_unlock(root);
    return plugin;
}
