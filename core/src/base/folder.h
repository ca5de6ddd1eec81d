// The names in a folder, which may be an archive or lie in one.
#ifndef ETTIN_BASE_FOLDER_H
#define ETTIN_BASE_FOLDER_H

#include "base/path.h"

typedef void ettin_name_visitor(void *context, const char *name);

// In no order. Records its failure.
ettin_status ettin_folder_visit(ettin_root *root, const char *folder, ettin_name_visitor *visit,
                                void *context);

#endif
