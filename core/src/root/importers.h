// Choosing the importer for a file.
#ifndef ETTIN_ROOT_IMPORTERS_H
#define ETTIN_ROOT_IMPORTERS_H

#include "ettin/import.h"

// Pinned, for the caller to unpin. NULL, and recorded, if there is none.
const ettin_importer *ettin_importer_take(ettin_root *root, const char *path, bool to_save);

#endif
