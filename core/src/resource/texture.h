// Textures, as the layers above see them.
#ifndef ETTIN_RESOURCE_TEXTURE_H
#define ETTIN_RESOURCE_TEXTURE_H

#include "ettin/resource.h"

// As ettin_import_texture, but the caller has the hold, and ettin_resource_release gives it up.
ettin_texture *ettin_texture_share(ettin_root *root, const void *bytes, size_t size,
                                   const ettin_texture_desc *desc, bool may_shrink);

#endif
