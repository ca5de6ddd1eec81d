// Reading images with the codecs that plugins have added.
#ifndef ETTIN_RESOURCE_IMAGE_H
#define ETTIN_RESOURCE_IMAGE_H

#include "ettin/codec.h"

// As large as the largest texture is with no compression, and a little for headers.
#define ETTIN_MAX_IMAGE_FILE ((size_t)ETTIN_MAX_TEXTURE_SIDE * (ETTIN_MAX_TEXTURE_SIDE + 64) * 4)

// As ettin_image_measure, with the pixels too.
ettin_status ettin_image_decode(ettin_root *root, const char *name, const void *bytes, size_t size,
                                ettin_image *image);
// Whether a codec knows the format. Records nothing.
bool ettin_image_is_known(ettin_root *root, const void *bytes, size_t size);

#endif
