// Builds a workload's scene.
#include "workload_scene.h"

workload_scene workload_scene_start(ettin_root *root, const char *manager, const workload *w) {
    const workload_header *h = &w->header;
    const ettin_lens lens = {
        .fov_y = h->fov_y, .aspect = h->aspect, .near_clip = h->near_clip, .far_clip = h->far_clip};
    workload_scene s = {
        .scene = ettin_scene_create(root, manager),
        .meshes = allocate_or_exit(h->mesh_count, sizeof(void *)),
        .materials = allocate_or_exit(h->material_count, sizeof(void *)),
        .nodes = allocate_or_exit(h->node_count, sizeof(ettin_node)),
        .movers = allocate_or_exit(h->mover_count, sizeof(ettin_node)),
    };
    s.camera = ettin_camera_create(s.scene, NULL, &(ettin_camera_desc){.lens = lens});
    require(s.camera != NULL);
    for (uint32_t i = 0; i < h->mesh_count; i++) {
        s.meshes[i] = ettin_mesh_create_box(
            root, (ettin_box){vec3_from(w->meshes[i].min), vec3_from(w->meshes[i].max)}, NULL);
        require(s.meshes[i] != NULL);
    }
    for (uint32_t i = 0; i < h->material_count; i++) {
        s.materials[i] = ettin_material_create(root, &(ettin_material_desc){0});
        require(s.materials[i] != NULL);
    }
    return s;
}

static void require_index(int64_t index, uint32_t limit, const char *what) {
    if (index >= limit)
        fprintf(stderr, "the workload names %s %lld, which it does not have\n", what,
                (long long)index);
    require(index < limit);
}

static void add_node(workload_scene *s, const workload *w, uint32_t index) {
    const workload_node *n = &w->nodes[index];
    require_index(n->parent, index, "parent");
    require_index(n->mesh, w->header.mesh_count, "mesh");
    require_index(n->material, w->header.material_count, "material");
    const float *q = n->orientation;
    s->nodes[index] = ettin_node_create(
        s->scene, &(ettin_node_desc){
                      .parent = n->parent < 0 ? (ettin_node){0} : s->nodes[n->parent],
                      .position = vec3_from(n->position),
                      .orientation = {q[0], q[1], q[2], q[3]},
                      .scale = vec3_from(n->scale),
                      .mesh = n->mesh < 0 ? NULL : s->meshes[n->mesh],
                      .material = s->materials[n->material],
                  });
    require(s->nodes[index].generation != 0);
}

static void add_occluder(ettin_scene *scene, const workload_occluder *quad) {
    ettin_vec3 corners[4];
    for (int i = 0; i < 4; i++) corners[i] = vec3_from(quad->corners[i]);
    const bool triangle = corners[0].x == corners[3].x && corners[0].y == corners[3].y &&
                          corners[0].z == corners[3].z;
    const ettin_occluder_desc desc = {.outline = {corners, triangle ? 3 : 4}};
    require(ettin_occluder_create(scene, ettin_node_create(scene, NULL), &desc).generation != 0);
}

void workload_scene_build(workload_scene *s, const workload *w) {
    for (uint32_t i = 0; i < w->header.node_count; i++) add_node(s, w, i);
    for (uint32_t i = 0; i < w->header.occluder_count; i++)
        add_occluder(s->scene, &w->occluders[i]);
    for (uint32_t i = 0; i < w->header.mover_count; i++) {
        require_index(w->movers[i].node, w->header.node_count, "node");
        s->movers[i] = s->nodes[w->movers[i].node];
    }
}

void workload_scene_release(workload_scene *s) {
    ettin_scene_destroy(s->scene);
    free(s->meshes);
    free(s->materials);
    free(s->nodes);
    free(s->movers);
}
