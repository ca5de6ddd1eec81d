// Named pieces of text on nodes.
#include "ettin/property.h"
#include "scene/store/store.h"

#include <string.h>

static ettin_property_list list_of(const ettin_scene *scene, ettin_node node) {
    const ettin_properties *properties = &scene->nodes.properties;
    return node.index < properties->count ? properties->lists[node.index]
                                          : (ettin_property_list){0};
}

// The list's count if the key is absent.
static uint32_t find(ettin_property_list list, const char *key) {
    uint32_t place = 0;
    while (place < list.count && strcmp(list.entries[place], key) != 0) place++;
    return place;
}

static const char *value_of(const char *entry) { return entry + strlen(entry) + 1; }

static ettin_status check_key(const ettin_scene *scene, const char *key) {
    return key && *key ? ETTIN_OK
                       : ettin_fail(scene->root, ETTIN_INVALID, "a property needs a key");
}

static ettin_status make_room(ettin_scene *scene, ettin_node node) {
    ettin_properties *properties = &scene->nodes.properties;
    ETTIN_TRY(ETTIN_RESERVE(scene->root, properties->lists, properties->capacity, node.index + 1));
    while (properties->count <= node.index)
        properties->lists[properties->count++] = (ettin_property_list){0};
    ettin_property_list *list = &properties->lists[node.index];
    if (list->count == ETTIN_MAX_PROPERTIES)
        return ettin_fail(scene->root, ETTIN_TOO_LARGE,
                          "a node cannot have more than %d properties", ETTIN_MAX_PROPERTIES);
    return ETTIN_RESERVE(scene->root, list->entries, list->capacity, list->count + 1);
}

static void remove_entry(ettin_root *root, ettin_property_list *list, uint32_t place) {
    ettin_free(root, list->entries[place]);
    list->count--;
    memmove(&list->entries[place], &list->entries[place + 1],
            (list->count - place) * sizeof *list->entries);
}

ettin_status ettin_node_set_property(ettin_scene *scene, ettin_node node, const char *key,
                                     const char *value) {
    ETTIN_TRY(ettin_check_node_edit(scene, node));
    ETTIN_TRY(check_key(scene, key));
    const uint32_t place = find(list_of(scene, node), key);
    const bool is_new = place == list_of(scene, node).count;
    if (is_new && !value) return ETTIN_OK;
    if (is_new) ETTIN_TRY(make_room(scene, node));
    ettin_property_list *list = &scene->nodes.properties.lists[node.index];
    if (!value) {
        remove_entry(scene->root, list, place);
        return ETTIN_OK;
    }

    const size_t key_size = strlen(key) + 1, value_size = strlen(value) + 1;
    char *entry = ettin_allocate(scene->root, key_size + value_size, 1);
    if (!entry) return ETTIN_OUT_OF_MEMORY;
    memcpy(entry, key, key_size);
    memcpy(entry + key_size, value, value_size);
    if (!is_new) ettin_free(scene->root, list->entries[place]);
    list->entries[place] = entry;
    list->count += is_new;
    return ETTIN_OK;
}

const char *ettin_node_property(const ettin_scene *scene, ettin_node node, const char *key) {
    if (ettin_check_node(scene, node) != ETTIN_OK || check_key(scene, key) != ETTIN_OK) return NULL;
    const ettin_property_list list = list_of(scene, node);
    const uint32_t place = find(list, key);
    return place < list.count ? value_of(list.entries[place]) : NULL;
}

ettin_property ettin_node_property_at(const ettin_scene *scene, ettin_node node, uint32_t index) {
    if (ettin_check_node(scene, node) != ETTIN_OK) return (ettin_property){0};
    const ettin_property_list list = list_of(scene, node);
    if (index >= list.count) return (ettin_property){0};
    return (ettin_property){list.entries[index], value_of(list.entries[index])};
}

void ettin_properties_clear(ettin_root *root, ettin_properties *properties, uint32_t node) {
    if (node >= properties->count) return;
    ettin_property_list *list = &properties->lists[node];
    for (uint32_t i = 0; i < list->count; i++) ettin_free(root, list->entries[i]);
    ettin_free(root, list->entries);
    *list = (ettin_property_list){0};
}

void ettin_properties_release(ettin_root *root, ettin_properties *properties) {
    for (uint32_t node = 0; node < properties->count; node++)
        ettin_properties_clear(root, properties, node);
    ettin_free(root, properties->lists);
}
