// What every other header needs: statuses, errors, the log and memory.
//
// Conventions of the whole API:
// - Zero is a sensible value: a zeroed field is the default, and a zeroed handle means none.
//   Where zero could be meant, a `literal` field says so. `describe` sets it.
//   Start each struct from an initialiser, or from one that a call gave, since structs gain fields.
// - A call that fails changes nothing. It returns a status, or else NULL, zero or a zeroed handle,
//   and leaves a message for ettin_root_last_error.
// - Text and paths are UTF-8. Angles are radians. Colours are linear. Space is right-handed.
// - A call marked [shared] only reads: any number of threads may make such calls at once. Any
//   other call on a scene needs that scene to itself. Loading plugins, and creating, editing or
//   destroying scenes and resources, needs the whole root. Only ettin_prefab_load needs nothing.
// - From inside a callback, a call that would change the root that made it gets ETTIN_BUSY, as does
//   a read that would have to apply pending edits. A callback may still give up a resource, and
//   aim or cull a camera that is not being culled.
#ifndef ETTIN_BASE_H
#define ETTIN_BASE_H

#include "ettin/abi.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define ETTIN_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define ETTIN_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define ETTIN_PRINTF(text, first)
#endif

// Owns plugins, resources and scenes. Two roots share nothing.
typedef struct ettin_root ettin_root;

typedef enum {
    ETTIN_OK,
    ETTIN_INVALID,        // an argument is NULL, out of range or not finite
    ETTIN_STALE,          // a handle is destroyed, or belongs to another scene
    ETTIN_NOT_FOUND,      // no such file, plugin, manager or option
    ETTIN_ALREADY_EXISTS, // the name is taken
    ETTIN_BUSY,           // still in use, or called from inside a callback
    ETTIN_OUT_OF_MEMORY,
    ETTIN_TOO_LARGE,   // past a stated limit
    ETTIN_BAD_FILE,    // damaged, or not the format that its name claims
    ETTIN_UNSUPPORTED, // well formed, but needs something that is missing here
    ETTIN_IO_ERROR,
    ETTIN_CANCELLED,
    ETTIN_PLUGIN_FAULT, // a plugin broke its contract
    ETTIN_FORBIDDEN,    // a file names another that is out of its reach
} ettin_status;

typedef struct {
    ettin_status status;
    char message[1024];
} ettin_error;

typedef enum { ETTIN_LOG_INFO, ETTIN_LOG_WARNING, ETTIN_LOG_ERROR } ettin_log_level;

// [shared] The latest failure on this root, from any thread. Success does not clear it. Inside
// an importer, it is the latest of that load or save.
ETTIN_API ettin_error ettin_root_last_error(ettin_root *root);

// [shared] Records and logs a failure, and returns `status`.
ETTIN_API ettin_status ettin_fail(ettin_root *root, ettin_status status, const char *format, ...)
    ETTIN_PRINTF(3, 4);

// [shared]
ETTIN_API void ettin_log(ettin_root *root, ettin_log_level level, const char *format, ...)
    ETTIN_PRINTF(3, 4);

// [shared] Memory from the root's allocator, aligned as malloc's is. NULL means that
// ETTIN_OUT_OF_MEMORY has been recorded; a block that could not be resized is still whole.
ETTIN_API void *ettin_allocate(ettin_root *root, size_t count, size_t size); // zeroed
ETTIN_API void *ettin_reallocate(ettin_root *root, void *block, size_t count, size_t size);
ETTIN_API char *ettin_copy_text(ettin_root *root, const char *text);
ETTIN_API void ettin_free(ettin_root *root, void *block);

// [shared] Grows the array whose pointer is at `address` to hold `needed` elements of `size`
// bytes, in amortised constant time. New elements are not initialised.
ETTIN_API ettin_status ettin_grow(ettin_root *root, void *address, uint32_t *capacity,
                                  size_t needed, size_t size);

#define ETTIN_RESERVE(root, array, capacity, needed)                                               \
    ((needed) <= (capacity) ? ETTIN_OK                                                             \
                            : ettin_grow(root, &(array), &(capacity), needed, sizeof *(array)))

#endif
