// Where nodes keep their properties. A scene with none pays nothing.
#ifndef ETTIN_SCENE_STORE_PROPERTIES_H
#define ETTIN_SCENE_STORE_PROPERTIES_H

#include "ettin/base.h"

typedef struct {
    char **entries; // each is a key, a zero byte, and the value
    uint32_t count, capacity;
} ettin_property_list;

// Only as long as the last node that has had a property needs.
typedef struct {
    ettin_property_list *lists;
    uint32_t count, capacity;
} ettin_properties;

void ettin_properties_clear(ettin_root *root, ettin_properties *properties, uint32_t node);
void ettin_properties_release(ettin_root *root, ettin_properties *properties);

#endif
