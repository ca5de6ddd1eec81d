// The folder of assets beside a scene, during one save.
#ifndef DOT_SCENE_SAVE_ASSETS_H
#define DOT_SCENE_SAVE_ASSETS_H

#include "save/asset_names.h"

typedef struct {
    import_job *job;
    const char *scene_path, *path; // real paths
    const char *name;              // as the scene calls it
    bool is_link;
    ettin_lock *lock;            // NULL while there is no folder
    char **listing;              // what it held before this save; NULL likewise
    import_table listed;         // the paths of those that have a seal, by file name
    import_table listed_by_stem; // likewise, for textures
    import_table used;           // the file names that the scene needs
    import_table copy_counts;
    ettin_file_contents *unwritten;
    uint32_t unwritten_count, unwritten_capacity;
    size_t unwritten_bytes;
} asset_folder;

// Keeps other saves out until it is closed, which it must be even if the job has failed.
void assets_open(asset_folder *folder, import_job *job);
void assets_close(asset_folder *folder);

// Resources that are alike would load as one if they had one file. So each after the first with
// this `likeness` has a number added to its stem.
asset_name assets_own_stem(asset_folder *folder, asset_name stem, const char *likeness);
// Gives the file's name, or "" once the job has failed. The file is written only if it is not
// there already. Releases `body`.
const char *assets_add(asset_folder *folder, asset_kind kind, asset_name stem, byte_buffer *body);
// The same for a texture that is there already, if its stem tells its contents; or else NULL.
const char *assets_reuse_texture(asset_folder *folder, asset_name stem);
// Puts all that has been added on the disk.
void assets_flush(asset_folder *folder);

// False for a symbolic link. The path's folder must be real.
bool is_real_path(import_job *job, const char *path);
// False if the file is not what its label could stand for.
bool hash_asset(import_job *job, const char *path, const asset_label *label, uint64_t *body_hash);

// sweep.c: the paths of the files that can go once the new scene is in place. They are the
// folder's; free the list with ettin_free.
import_pool find_unneeded_assets(const asset_folder *folder);

// version_1.c: if the scene to be replaced is of that version, what the bodies of its meshes and
// materials must hash to, by file name.
void read_version_1_hashes(import_job *job, const char *scene_path, import_table *hashes);

#endif
