// Loading and saving scenes whose nodes all share one mesh.
#define _XOPEN_SOURCE 700 // NOLINT: the C library's name, for nftw
#include "operations.h"

#include <ftw.h>
#include <stdio.h>

typedef struct {
    char folder[32], file[64];
} scratch;

static scratch make_scratch(const char *name) {
    scratch s = {"/tmp/ettin-bench-XXXXXX"};
    require(mkdtemp(s.folder) != NULL);
    snprintf(s.file, sizeof s.file, "%s/%s", s.folder, name);
    return s;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_scratch(const scratch *s) {
    require(nftw(s->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS) == 0);
}

static double time_load(trial *t, const scratch *s) {
    ettin_scene *scene = ettin_scene_create(t->root, "quadtree");
    start_clock(t);
    ettin_scene_load(scene, s->file, NULL, NULL);
    ettin_scene_update(scene);
    const double time = stop_clock(t, t->size);
    require(ettin_scene_count(scene).entities == t->size);
    remove_scratch(s);
    return time;
}

static double load_gltf(trial *t) {
    const scratch s = make_scratch("field.gltf");
    FILE *file = fopen(s.file, "w");
    require(file != NULL);
    fputs("{\"asset\": {\"version\": \"2.0\"},"
          "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
          "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3,"
          "\"type\": \"VEC3\"}], \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
          "\"buffers\": [{\"byteLength\": 36, \"uri\": \"data:application/octet-stream;base64,"
          "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}], \"scenes\": [{\"nodes\": [0",
          file);
    for (uint32_t i = 1; i < t->size; i++) fprintf(file, ",%u", i);
    fputs("]}], \"nodes\": [", file);
    for (uint32_t i = 0; i < t->size; i++) {
        const ettin_vec3 at = anywhere(t);
        fprintf(file, "%s{\"mesh\": 0, \"translation\": [%g, %g, %g]}\n", i ? "," : "", at.x, at.y,
                at.z);
    }
    fputs("]}\n", file);
    require(fclose(file) == 0);
    return time_load(t, &s);
}

static double load_dot_scene(trial *t) {
    const scratch s = make_scratch("field.scene");
    populate(t);
    ettin_scene_save(t->scene, s.file);
    return time_load(t, &s);
}

static double save_dot_scene(trial *t) {
    const scratch s = make_scratch("field.scene");
    populate(t);
    start_clock(t);
    ettin_scene_save(t->scene, s.file);
    const double time = stop_clock(t, t->size);
    remove_scratch(&s);
    return time;
}

const operation file_operations[] = {
    {"load glTF", "node", load_gltf},
    {"load DotScene", "node", load_dot_scene},
    {"save DotScene", "node", save_dot_scene},
    {0},
};
