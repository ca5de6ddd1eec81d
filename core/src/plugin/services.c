// Checking each kind of service before the registry takes it.
#include "ettin/archive.h"
#include "ettin/codec.h"
#include "ettin/import.h"
#include "ettin/render.h"
#include "plugin/options.h"
#include "plugin/records.h"

#include <string.h>

// `last` is the last field that the struct has in every minor version of this ABI.
#define CHECK_SIZE(root, table, type, last)                                                        \
    check_size(root, table, #type, offsetof(type, last) + sizeof(void (*)(void)))

static ettin_status check_size(ettin_root *root, const void *table, const char *type,
                               size_t least) {
    ETTIN_TRY(ettin_check_root_edit(root));
    if (!table) return ettin_fail(root, ETTIN_INVALID, "the %s to add is NULL", type);
    if (*(const uint32_t *)table >= least) return ETTIN_OK;
    return ettin_fail(root, ETTIN_INVALID, "an %s needs its size set to sizeof(%s)", type, type);
}

static bool is_one_word(const char *text) { return text && *text && !strpbrk(text, " \t\r\n="); }

ettin_status ettin_root_add_factory(ettin_root *root, const ettin_manager_factory *factory) {
    ETTIN_TRY(CHECK_SIZE(root, factory, ettin_manager_factory, destroy_instance));
    const char *name = factory->metadata.type_name;
    if (!is_one_word(name))
        return ettin_fail(root, ETTIN_INVALID, "a scene manager's type name must be one word");
    if (!factory->create_instance || !factory->destroy_instance)
        return ettin_fail(root, ETTIN_INVALID,
                          "scene manager \"%s\" needs create_instance and destroy_instance", name);
    if (factory->option_count > (factory->options ? ETTIN_MAX_OPTIONS : 0))
        return ettin_fail(
            root, ETTIN_INVALID,
            "scene manager \"%s\" counts %u options; they must exist, and be %d at most", name,
            factory->option_count, ETTIN_MAX_OPTIONS);
    for (uint32_t i = 0; i < factory->option_count; i++)
        if (!is_one_word(factory->options[i].name) || !ettin_option_is_sound(&factory->options[i]))
            return ettin_fail(root, ETTIN_INVALID,
                              "option %u of scene manager \"%s\" needs a name of one word, and a "
                              "default that its type and range allow",
                              i, name);
    return ettin_registry_add(root, ETTIN_SERVICE_FACTORY, name, factory, sizeof *factory);
}

ettin_status ettin_root_add_importer(ettin_root *root, const ettin_importer *importer) {
    ETTIN_TRY(CHECK_SIZE(root, importer, ettin_importer, save));
    if (!importer->name || !importer->extensions || !importer->load)
        return ettin_fail(root, ETTIN_INVALID, "an importer needs a name, extensions and load");
    return ettin_registry_add(root, ETTIN_SERVICE_IMPORTER, importer->name, importer,
                              sizeof *importer);
}

ettin_status ettin_root_add_image_codec(ettin_root *root, const ettin_image_codec *codec) {
    ETTIN_TRY(CHECK_SIZE(root, codec, ettin_image_codec, decode));
    if (!codec->name || !codec->recognises || !codec->measure || !codec->decode)
        return ettin_fail(root, ETTIN_INVALID,
                          "an image codec needs a name, recognises, measure and decode");
    return ettin_registry_add(root, ETTIN_SERVICE_IMAGE_CODEC, codec->name, codec, sizeof *codec);
}

ettin_status ettin_root_add_mesh_simplifier(ettin_root *root,
                                            const ettin_mesh_simplifier *simplifier) {
    ETTIN_TRY(CHECK_SIZE(root, simplifier, ettin_mesh_simplifier, generate_lods));
    if (!simplifier->name || !simplifier->generate_lods)
        return ettin_fail(root, ETTIN_INVALID, "a mesh simplifier needs a name and generate_lods");
    return ettin_registry_add(root, ETTIN_SERVICE_MESH_SIMPLIFIER, simplifier->name, simplifier,
                              sizeof *simplifier);
}

ettin_status ettin_root_add_archive_format(ettin_root *root, const ettin_archive_format *format) {
    ETTIN_TRY(CHECK_SIZE(root, format, ettin_archive_format, read));
    if (!format->name || !format->recognises || !format->find || !format->list || !format->read)
        return ettin_fail(root, ETTIN_INVALID,
                          "an archive format needs a name and all of its slots");
    return ettin_registry_add(root, ETTIN_SERVICE_ARCHIVE_FORMAT, format->name, format,
                              sizeof *format);
}

ettin_status ettin_root_add_render_system(ettin_root *root, const ettin_render_system *system) {
    ETTIN_TRY(CHECK_SIZE(root, system, ettin_render_system, read_pixels));
    if (!system->name || !system->create || !system->destroy || !system->begin_frame ||
        !system->draw_view || !system->draw_overlay || !system->end_frame || !system->read_pixels)
        return ettin_fail(root, ETTIN_INVALID, "a render system needs a name and all of its slots");
    return ettin_registry_add(root, ETTIN_SERVICE_RENDER_SYSTEM, system->name, system,
                              sizeof *system);
}

const ettin_importer *ettin_root_importer_at(ettin_root *root, uint32_t index) {
    return ettin_registry_service_at(root, ETTIN_SERVICE_IMPORTER, index);
}
