// An asset is called STEM-SEAL.EXTENSION, where the seal is a hash of its stem and its contents.
//
// So no save changes a file that an older scene needs, and a file itself shows whether it is as
// ettin wrote it: editing or renaming it breaks the seal.
#ifndef DOT_SCENE_SAVE_ASSET_NAMES_H
#define DOT_SCENE_SAVE_ASSET_NAMES_H

#include "importing/buffer.h"

// Each kind may name those after it.
typedef enum { ASSET_MESH, ASSET_MATERIAL, ASSET_TEXTURE, ASSET_MARKER, ASSET_KINDS } asset_kind;

extern const char *const asset_extensions[ASSET_KINDS];

enum { SEAL_DIGITS = 16 };
#define SEAL_ALPHABET "0123456789abcdef"

typedef struct {
    char text[SEAL_DIGITS + 1];
} hash_text;

hash_text spell_hash(uint64_t hash);

// Without the extension.
typedef struct {
    char text[128];
} asset_name;

// As much of a resource's name as any file system and Ogre's scripts accept. It has no '-'.
asset_name plain_stem(const char *resource);
// Adds a part after a '-'.
asset_name extend_name(asset_name name, const char *part);
// A material's script starts with a heading that holds its name, and so is not in its `body`.
asset_name seal_name(asset_name stem, const void *body, size_t size);
void append_heading(byte_buffer *file, asset_kind kind, const char *name);

typedef struct {
    asset_kind kind; // ASSET_KINDS for any other extension
    bool has_seal;   // the rest is set only then
    asset_name name, stem;
    uint64_t seal;
} asset_label;

asset_label read_label(const char *file_name);
// False if the heading is not the label's.
bool hash_body(const asset_label *label, ettin_bytes file, uint64_t *hash);
bool is_seal_whole(const asset_label *label, uint64_t body_hash);

#endif
