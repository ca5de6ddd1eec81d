// Properties: named pieces of text on a node. Importers keep a file's user data here, and saving
// writes it back.
#ifndef ETTIN_PROPERTY_H
#define ETTIN_PROPERTY_H

#include "ettin/scene.h"

// On one node.
#define ETTIN_MAX_PROPERTIES 1024

typedef struct {
    const char *key, *value;
} ettin_property;

// Copies both. A NULL `value` removes the property.
ETTIN_API ettin_status ettin_node_set_property(ettin_scene *scene, ettin_node node, const char *key,
                                               const char *value);

// [shared] NULL if it has none. Text is valid until that property is set or the node is destroyed.
ETTIN_API const char *ettin_node_property(const ettin_scene *scene, ettin_node node,
                                          const char *key);
// [shared] In the order they were first set. Zeroed past the last.
ETTIN_API ettin_property ettin_node_property_at(const ettin_scene *scene, ettin_node node,
                                                uint32_t index);

#endif
