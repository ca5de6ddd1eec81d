// Entities that occlude: making them, and reading back what is drawn of them.
#include "stage.h"

#include "support.h"

enum { PARTS = 3 };

static void add_entity(stage *s, ettin_node_desc desc) {
    const ettin_node node = ettin_node_create(s->scene, &desc);
    assert_ok(ettin_scene_make_occluders(s->scene, node));
    s->props[s->prop_count++] = ettin_node_first_object(s->scene, node);
}

void add_box_entity(stage *s, ettin_node node, ettin_box box) {
    ettin_mesh *mesh = ettin_mesh_create_box(ettin_scene_root(s->scene), box, NULL);
    if (mesh) add_entity(s, (ettin_node_desc){node, .mesh = mesh});
    ettin_mesh_destroy(mesh);
}

// The first submesh is opaque and has the first triangle, so that something occludes.
static ettin_mesh *make_mesh(stage *s) {
    ettin_root *root = ettin_scene_root(s->scene);
    static uint32_t fine[PARTS][3 * MOST_TRIANGLES], coarse[PARTS][3 * MOST_TRIANGLES];
    ettin_submesh parts[PARTS];
    ettin_index_list kept[PARTS];
    for (uint32_t i = 0; i < PARTS; i++) {
        const ettin_material_desc look = {.alpha_mode = i && one_in(s, 2) ? ETTIN_ALPHA_MASK
                                                                          : ETTIN_ALPHA_OPAQUE,
                                          .two_sided = one_in(s, 2)};
        parts[i] = (ettin_submesh){.vertex_count = s->soup->corner_count,
                                   .positions = s->soup->corners,
                                   .indices = fine[i],
                                   .material = ettin_material_create(root, &look)};
        kept[i] = (ettin_index_list){coarse[i]};
    }
    for (uint32_t first = 0; first < s->soup->corner_count; first += 3) {
        const uint32_t i = first && one_in(s, 6) ? random_below(&s->random, PARTS) : 0;
        const bool stays = !one_in(s, 5);
        for (uint32_t corner = first; corner < first + 3; corner++) {
            fine[i][parts[i].index_count++] = corner;
            if (stays) coarse[i][kept[i].count++] = corner;
        }
    }
    ettin_mesh *mesh = ettin_mesh_create(root, &(ettin_mesh_desc){NULL, parts, PARTS});
    assert_non_null(mesh);
    if (one_in(s, 2))
        assert_ok(ettin_mesh_set_lods(mesh, &(ettin_lod){fabsf(any_size(s, 0.1F, 10)), kept}, 1));
    for (int i = 0; i < PARTS; i++) ettin_material_destroy(parts[i].material);
    return mesh;
}

// Most arrangements are eight units wide, so instances meet, or all but meet, along their sides.
void serve_soup(stage *s) {
    if (!s->soup->corner_count) return;
    ettin_mesh *mesh = make_mesh(s);
    for (float x = 0; s->instance_count < MOST_INSTANCES && s->prop_count < MOST_PROPS;) {
        const ettin_vec3 scale = {one_in(s, 3) ? -1 : 1, 1, one_in(s, 6) ? -1 : 1};
        add_entity(s, (ettin_node_desc){s->soup->node, .position = {x * s->unit, 0, 0},
                                        .scale = scale, .mesh = mesh});
        s->instance_count++;
        if (one_in(s, 2)) break;
        x += 8 + (one_in(s, 2) ? any_size(s, 1e-6F, 0.1F) : 0);
    }
    ettin_mesh_destroy(mesh);
}

// Negative if it is not queued.
static int level_drawn(const ettin_queue *drawn, ettin_object entity) {
    for (uint32_t i = 0; i < drawn->batch_count; i++)
        for (uint32_t j = 0; j < drawn->batches[i].count; j++)
            if (drawn->batches[i].items[j] == entity.index) return drawn->batches[i].lod;
    return -1;
}

void list_triangles(const stage *s, ettin_object entity, const ettin_queue *drawn,
                    triangle_visitor *visit, void *user) {
    const int level = drawn ? level_drawn(drawn, entity) : 0;
    const ettin_mesh *mesh = ettin_entity_mesh(s->scene, entity);
    const ettin_mesh_desc *desc = ettin_mesh_describe(mesh);
    for (uint32_t part = 0; level >= 0 && part < desc->submesh_count; part++) {
        const ettin_material_desc *look = ettin_material_describe(desc->submeshes[part].material);
        const ettin_index_list list = ettin_mesh_lod(mesh, (uint32_t)level).submeshes[part];
        const ettin_vec3 *at = desc->submeshes[part].positions;
        for (uint32_t i = 0; look->alpha_mode == ETTIN_ALPHA_OPAQUE && i < list.count; i += 3) {
            const uint32_t *corner = list.indices + i;
            const ettin_vec3 corners[] = {at[corner[0]], at[corner[1]], at[corner[2]]};
            visit(user, &(ettin_occluder_desc){{corners, 3}, .one_sided = !look->two_sided});
        }
    }
}
