// Lends the registry's archive formats to the files below it.
#include "plugin/archive_formats.h"

#include "base/host.h"
#include "plugin/registry.h"

static const ettin_archive_format *take(ettin_root *root, const void *start, size_t size) {
    const ettin_archive_format *format = NULL;
    ettin_registry_lock(root);
    ettin_callback_enter(root);
    for (uint32_t i = 0;
         (format = ettin_registry_service_at(root, ETTIN_SERVICE_ARCHIVE_FORMAT, i)); i++)
        if (format->recognises(start, size)) break;
    ettin_callback_leave(root);
    if (format) ettin_registry_pin(root, format);
    ettin_registry_unlock(root);
    return format;
}

const ettin_archive_lender ettin_registered_archives = {take, ettin_registry_unpin};
