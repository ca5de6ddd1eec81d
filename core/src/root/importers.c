// Choosing the importer for a file.
#include "root/importers.h"

#include "base/path.h"
#include "base/text.h"
#include "plugin/registry.h"

// The one added last wins, so that a program can replace a bundled importer.
static const ettin_importer *choose_importer(ettin_root *root, const char *path, bool to_save) {
    ettin_name_list known = {0};
    const ettin_importer *importer = NULL, *chosen = NULL;
    for (uint32_t i = 0; (importer = ettin_root_importer_at(root, i)); i++) {
        if (to_save && !importer->save) continue;
        for (const char *const *extension = importer->extensions; *extension; extension++) {
            if (ettin_same_word(*extension, ettin_path_extension(path))) chosen = importer;
            ettin_name_list_add(&known, *extension);
        }
    }
    if (!chosen)
        ettin_fail(root, ETTIN_UNSUPPORTED,
                   "%s: no loaded plugin %s this kind of file; the known extensions are: %s", path,
                   to_save ? "writes" : "reads", ettin_name_list_text(&known));
    return chosen;
}

const ettin_importer *ettin_importer_take(ettin_root *root, const char *path, bool to_save) {
    ettin_registry_lock(root);
    const ettin_importer *importer = choose_importer(root, path, to_save);
    if (importer) ettin_registry_pin(root, importer);
    ettin_registry_unlock(root);
    return importer;
}
