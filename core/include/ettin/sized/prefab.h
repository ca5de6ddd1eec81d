// The ETTIN_SIZED calls of ettin/prefab.h, which includes this.
#ifndef ETTIN_SIZED_PREFAB_H
#define ETTIN_SIZED_PREFAB_H

ETTIN_API ettin_prefab *ettin_prefab_load_sized(ettin_root *root, const char *path,
                                                const ettin_prefab_desc *desc, size_t size);
ETTIN_API void ettin_prefab_environment_sized(const ettin_prefab *prefab, ettin_environment *result,
                                              size_t size);

#ifndef ETTIN_BUILDING_CORE
static inline ettin_prefab *ettin_prefab_load(ettin_root *root, const char *path,
                                              const ettin_prefab_desc *desc) {
    return ettin_prefab_load_sized(root, path, desc, sizeof *desc);
}

static inline ettin_environment ettin_prefab_environment(const ettin_prefab *prefab) {
    ettin_environment result;
    ettin_prefab_environment_sized(prefab, &result, sizeof result);
    return result;
}
#endif

#endif
