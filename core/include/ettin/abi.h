// How calls are linked, and how structs gain fields while what was built before keeps running.
//
// Each struct is of one class, which core/abi.txt records. New fields follow those it has.
// - Fixed: values and handles, such as a box, a lens or a bucket. They never change.
// - Sized: descriptors. ETTIN_SIZED calls tell the core how long the caller's is. The fields that
//   it lacks are zero, but an edit of a material, camera, object or state leaves them as they are.
// - Spare: what lies in an array or inside another struct, or is filled in for the caller. Its
//   size never changes, and new fields take their bytes from its ETTIN_SPARE.
// - Table: a plugin's slots, which start with their `size`. Those that it lacks are NULL.
// - Lent: what only the core makes, and others see through a pointer, such as a queue or a search.
#ifndef ETTIN_ABI_H
#define ETTIN_ABI_H

#include <stddef.h>
#include <stdint.h>

// A program or plugin runs if its major version is the core's and its minor version is no newer.
#define ETTIN_ABI_MAJOR 2
#define ETTIN_ABI_MINOR 0

#ifdef __cplusplus
#define ETTIN_EXTERN extern "C"
#else
#define ETTIN_EXTERN extern
#endif

#ifdef _WIN32
#define ETTIN_EXPORT __declspec(dllexport)
#else
#define ETTIN_EXPORT __attribute__((visibility("default")))
#endif

#if defined(_WIN32) && !defined(ETTIN_BUILDING_CORE)
#define ETTIN_API ETTIN_EXTERN __declspec(dllimport)
#elif defined(__ELF__) && !defined(__clang__)
#define ETTIN_API ETTIN_EXTERN ETTIN_EXPORT __attribute__((noplt)) // one jump fewer in each call
#else
#define ETTIN_API ETTIN_EXTERN ETTIN_EXPORT
#endif

// A definition whose initialiser names fields, which C++17 has only as an extension.
#if defined(__cplusplus) && defined(__clang__)
// clang-format off
#define ETTIN_NAMING_FIELDS(...)                                                                   \
    _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wc99-designator\"")      \
    __VA_ARGS__; _Pragma("clang diagnostic pop") static_assert(true, "takes the semicolon")
// clang-format on
#else
#define ETTIN_NAMING_FIELDS(...) __extension__ __VA_ARGS__
#endif

// A call like any other, but inline: ettin/sized adds the sizes of the caller's structs to it. The
// core makes those structs whole on their way in, so within it these are plain functions.
#ifdef ETTIN_BUILDING_CORE
#define ETTIN_SIZED extern
#else
#define ETTIN_SIZED static inline
#endif

// Room for later fields. Leave it as an initialiser or the core left it.
#define ETTIN_SPARE(bytes) uint8_t spare[bytes]
// How many of such a struct's bytes these headers have a use for.
#define ETTIN_KNOWN(type) offsetof(type, spare)

// Marks the first field that a minor version adds to a sized struct or a table. It keeps the field
// out of the padding of older versions, which holds anything.
#ifdef __cplusplus
#define ETTIN_SINCE(minor) alignas(8)
#else
#define ETTIN_SINCE(minor) _Alignas(8)
#endif

// Leaving fields out is how this API is used. With this warning on, each new field would break a
// program that is built with -Wextra -Werror. A pragma after the #include turns it on again.
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#endif

#endif
