// What the fuzz targets share.
#define _XOPEN_SOURCE 700 // NOLINT: the C library's name, for nftw
#include "fuzz.h"

#include <ctype.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static ettin_root *shared_root;
static size_t failure_count;
static ettin_error last_failure;
static char folder[] = "/tmp/ettin-fuzz-XXXXXX";

void fuzz_stop(const char *broken, const char *file, int line) {
    fprintf(stderr, "%s:%d: not true: %s\nthe last failure was: %s\n", file, line, broken,
            last_failure.message);
    abort();
}

static void *reallocate_modestly(void *user, void *block, size_t size) {
    (void)user;
    if (size) return size <= (size_t)256 << 20 ? realloc(block, size) : NULL;
    free(block);
    return NULL;
}

static void count_failure(void *user, ettin_log_level level, const char *message) {
    (void)user;
    if (level != ETTIN_LOG_ERROR) return;
    failure_count++;
    snprintf(last_failure.message, sizeof last_failure.message, "%s", message);
}

size_t fuzz_failure_count(void) { return failure_count; }

ettin_root *fuzz_new_root(void) {
    unsetenv("ETTIN_PLUGIN_DIR");
    ettin_root *root = ettin_root_create(&(ettin_root_desc){
        .no_plugins_file = true, .allocator = {reallocate_modestly}, .logger = {count_failure}});
    FUZZ_REQUIRE(root);
    return root;
}

ettin_root *fuzz_root(const char *plugin) {
    if (shared_root) return shared_root;
    shared_root = fuzz_new_root();
    FUZZ_REQUIRE(ettin_root_load_plugin(shared_root, "Plugin_OctreeSceneManager") == ETTIN_OK);
    FUZZ_REQUIRE(ettin_root_load_plugin(shared_root, "Plugin_QuadtreeSceneManager") == ETTIN_OK);
    FUZZ_REQUIRE(!plugin || ettin_root_load_plugin(shared_root, plugin) == ETTIN_OK);
    return shared_root;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

static void remove_folder(void) { nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS); }

const char *fuzz_folder(void) {
    static char path[sizeof folder + 1];
    FUZZ_ONCE(FUZZ_REQUIRE(mkdtemp(folder) && !atexit(remove_folder)),
              snprintf(path, sizeof path, "%s/", folder));
    return path;
}

const char *fuzz_path(const char *name) {
    static char path[256];
    snprintf(path, sizeof path, "%s%s", fuzz_folder(), name);
    return path;
}

const char *fuzz_file(const char *name, const void *data, size_t size) {
    const char *path = fuzz_path(name);
    // Some file systems flush a file that is overwritten, which would slow every run.
    remove(path);
    FILE *file = fopen(path, "wb");
    FUZZ_REQUIRE(file && (!size || fwrite(data, size, 1, file) == 1) && !fclose(file));
    return path;
}

void fuzz_copy_seed(const char *seed) {
    char path[ETTIN_MAX_PATH];
    snprintf(path, sizeof path, "%s/%s", SEEDS, seed);
    ettin_root *root = fuzz_new_root();
    ettin_bytes bytes;
    FUZZ_REQUIRE(ettin_file_read(root, path, SIZE_MAX, &bytes) == ETTIN_OK);
    fuzz_file(strrchr(path, '/') + 1, bytes.data, bytes.size);
    ettin_free(root, bytes.data);
    ettin_root_destroy(root);
}

const char *fuzz_confined_file(const char *name, const char *first_line, const uint8_t *data,
                               size_t size) {
    char *text = malloc(strlen(first_line) + 2 + size);
    FUZZ_REQUIRE(text);
    char *at = text + sprintf(text, "%s\n", first_line);
    for (size_t i = 0; i < size; i++, at++) {
        const bool is_separator = data[i] == '/' || data[i] == '\\';
        const bool could_leave =
            is_separator ? !isalnum((unsigned char)at[-1]) : data[i] == '.' && at[-1] == '.';
        *at = (char)(could_leave ? '_' : data[i]);
    }
    const char *path = fuzz_file(name, text, (size_t)(at - text));
    free(text);
    return path;
}

static void play_animations(ettin_scene *scene) {
    const ettin_animation_state playing = {.enabled = true, .loop = true, .speed = 1, .weight = 1};
    for (ettin_animation *each = NULL; (each = ettin_scene_next_animation(scene, each));)
        FUZZ_REQUIRE(ettin_animation_set_state(each, &playing) == ETTIN_OK);
    // Extreme keys may overflow, which is reported.
    ettin_scene_animate(scene, 0.25F);
}

void fuzz_load_scene(ettin_root *root, const char *path) {
    ettin_scene *scene = ettin_scene_create(root, "quadtree");
    const size_t failures = failure_count;
    if (ettin_scene_load(scene, path, NULL, NULL) == ETTIN_OK) {
        play_animations(scene);
        FUZZ_REQUIRE(ettin_camera_cull(ettin_camera_create(scene, NULL, &(ettin_camera_desc){0})));
    } else {
        FUZZ_REQUIRE(failure_count > failures);
        FUZZ_REQUIRE(!ettin_scene_count(scene).nodes && !ettin_scene_next_camera(scene, NULL));
        FUZZ_REQUIRE(!ettin_scene_next_object(scene, (ettin_object){0}).generation);
    }
    ettin_scene_destroy(scene);
}
