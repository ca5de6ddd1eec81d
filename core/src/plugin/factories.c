// Finding a scene manager's factory, by type name or by scene type.
#include "base/text.h"
#include "plugin/options.h"
#include "plugin/records.h"

#include <string.h>

static bool answers_to(const ettin_service *factory, const char *type_name) {
    const char *rest = ettin_after_prefix(type_name, factory->name);
    return rest && (!*rest || ettin_same_word(rest, "SceneManager"));
}

ettin_service *ettin_registry_next_factory(ettin_service *service, const char *type_name) {
    while (service && (service->kind != ETTIN_SERVICE_FACTORY || !answers_to(service, type_name)))
        service = service->next;
    return service;
}

const ettin_manager_factory *ettin_root_factory_at(ettin_root *root, uint32_t index) {
    return ettin_registry_service_at(root, ETTIN_SERVICE_FACTORY, index);
}

static ettin_name_list known_managers(const ettin_root *root) {
    ettin_name_list known = {0};
    for (const ettin_service *s = root->registry->first_service; s; s = s->next)
        if (s->kind == ETTIN_SERVICE_FACTORY) ettin_name_list_add(&known, s->name);
    return known;
}

const ettin_manager_factory *ettin_root_find_factory(ettin_root *root, const char *type_name) {
    if (!root || !type_name) {
        ettin_fail(root, ETTIN_INVALID, "the scene manager's type name is NULL");
        return NULL;
    }
    const ettin_service *found =
        ettin_registry_next_factory(root->registry->first_service, type_name);
    if (found) return found->table;
    const ettin_name_list known = known_managers(root);
    ettin_fail(root, ETTIN_NOT_FOUND,
               "no scene manager is called \"%.200s\"; the known ones are: %s", type_name,
               ettin_name_list_text(&known));
    return NULL;
}

static ettin_status choose_by_scene_type(ettin_root *root, uint32_t mask,
                                         ettin_manager_choice *choice) {
    const ettin_manager_factory *suited = NULL, *factory = NULL;
    for (uint32_t i = 0; (factory = ettin_root_factory_at(root, i)); i++)
        if (factory->metadata.scene_type_mask & mask) suited = factory;
    if (suited) {
        *choice = ettin_options_defaults(suited);
        return ETTIN_OK;
    }
    const ettin_name_list known = known_managers(root);
    return ettin_fail(root, ETTIN_NOT_FOUND,
                      "no scene manager suits the scene type mask %u; the known ones are: %s", mask,
                      ettin_name_list_text(&known));
}

ettin_status ettin_registry_choose(ettin_root *root, const char *text, uint32_t scene_type_mask,
                                   ettin_manager_choice *choice) {
    if (!text)
        return choose_by_scene_type(root, scene_type_mask ? scene_type_mask : ETTIN_SCENE_GENERIC,
                                    choice);
    char words[ETTIN_MAX_CHOICE_LENGTH + 1], *rest = words;
    const size_t length = strlen(text);
    if (length > ETTIN_MAX_CHOICE_LENGTH)
        return ettin_fail(root, ETTIN_TOO_LARGE,
                          "a scene manager's name and options may take %d bytes, not %zu",
                          ETTIN_MAX_CHOICE_LENGTH, length);
    memcpy(words, text, length + 1);

    const ettin_manager_factory *factory = ettin_root_find_factory(root, ettin_take_word(&rest));
    if (!factory) return ETTIN_NOT_FOUND;
    *choice = ettin_options_defaults(factory);
    return ettin_options_parse(root, rest, choice);
}
