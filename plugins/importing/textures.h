// Textures as files give them. Images are only measured as they are met, and decoded when all else
// has been read, so a file with too many pixels is refused before any work is done on them.
#ifndef IMPORTING_TEXTURES_H
#define IMPORTING_TEXTURES_H

#include "importing/job.h"

typedef struct import_image import_image;

// These return NULL for an image that is missing or cannot be read. That is reported once, and
// the job goes on. `desc` gives the sampling, and a name if the file's path is not to be used.
import_image *import_image_file(import_job *job, const char *name, ettin_texture_desc desc);
// For an image inside the file. `desc.name` must tell it from the others. The name and the bytes
// must last until `import_decode_images`.
import_image *import_image_bytes(import_job *job, const void *bytes, size_t size,
                                 ettin_texture_desc desc);

// A material that will be given these images, any of which may be NULL, once they are decoded.
ettin_material *import_material(import_job *job, const ettin_material_desc *desc,
                                import_image *const maps[ETTIN_MAP_COUNT]);

// A load's last step, which takes the progress bar from `from` to its end.
bool import_decode_images(import_job *job, float from);
// After that, for an image that no material has. NULL if it is NULL, or does not decode.
ettin_texture *import_image_texture(import_job *job, import_image *image);
// Counts an image that the importer makes from others against the limit.
bool import_spend_pixels(import_job *job, const char *name, uint64_t pixels);

#endif
