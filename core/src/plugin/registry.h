// The registry, as the layers above see it.
#ifndef ETTIN_PLUGIN_REGISTRY_H
#define ETTIN_PLUGIN_REGISTRY_H

#include "ettin/manager.h"

typedef enum {
    ETTIN_SERVICE_FACTORY,
    ETTIN_SERVICE_IMPORTER,
    ETTIN_SERVICE_IMAGE_CODEC,
    ETTIN_SERVICE_MESH_SIMPLIFIER,
    ETTIN_SERVICE_RENDER_SYSTEM,
    ETTIN_SERVICE_ARCHIVE_FORMAT,
} ettin_service_kind;

// Loads on other threads read the registry, so each change of it is made under this lock, whole. A
// service that such a load finds is safe to call while it has the lock, or a pin. It is recursive.
void ettin_registry_lock(ettin_root *root);
void ettin_registry_unlock(ettin_root *root);

// In the order they were added; NULL past the last.
const void *ettin_registry_service_at(ettin_root *root, ettin_service_kind kind, uint32_t index);

// While pinned, the plugin that added this service, or whose image holds this address, is in use.
// Scenes need no pins: the root asks them. Pins nest, and may come from several threads.
void ettin_registry_pin(ettin_root *root, const void *address);
void ettin_registry_unpin(ettin_root *root, const void *address);

enum { ETTIN_MAX_CHOICE_LENGTH = 4096 };

typedef struct {
    const ettin_manager_factory *factory;
    double values[ETTIN_MAX_OPTIONS];
    uint32_t given; // a bit for each value that the user set
    // The text options' values, one after another. The first byte is the "" of all the others.
    uint16_t text_starts[ETTIN_MAX_OPTIONS], texts_end;
    char texts[ETTIN_MAX_CHOICE_LENGTH + 1];
} ettin_manager_choice;

static inline const char *ettin_choice_text(const ettin_manager_choice *choice, uint32_t option) {
    return choice->texts + choice->text_starts[option];
}

// By "type option=value ...", or by scene type when `text` is NULL.
ettin_status ettin_registry_choose(ettin_root *root, const char *text, uint32_t scene_type_mask,
                                   ettin_manager_choice *choice);

#endif
