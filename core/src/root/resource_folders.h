// The folders in which imports look for the files that they name.
#ifndef ETTIN_ROOT_RESOURCE_FOLDERS_H
#define ETTIN_ROOT_RESOURCE_FOLDERS_H

#include "ettin/base.h"

void ettin_resource_folders_free(ettin_root *root);

#endif
