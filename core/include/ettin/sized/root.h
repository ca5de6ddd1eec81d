// The ETTIN_SIZED calls of ettin/root.h, which includes this.
#ifndef ETTIN_SIZED_ROOT_H
#define ETTIN_SIZED_ROOT_H

ETTIN_API ettin_root *ettin_root_create_sized(const ettin_root_desc *desc, size_t size,
                                              uint32_t abi_major, uint32_t abi_minor);

#ifndef ETTIN_BUILDING_CORE
static inline ettin_root *ettin_root_create(const ettin_root_desc *desc) {
    return ettin_root_create_sized(desc, sizeof *desc, ETTIN_ABI_MAJOR, ETTIN_ABI_MINOR);
}
#endif

#endif
