// Lends the registry's archive formats to the files below it.
#ifndef ETTIN_PLUGIN_ARCHIVE_FORMATS_H
#define ETTIN_PLUGIN_ARCHIVE_FORMATS_H

#include "base/archive.h"

extern const ettin_archive_lender ettin_registered_archives;

#endif
