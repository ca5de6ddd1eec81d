// Reading a model.
#include "cull/occlusion/model.h"

ettin_box ettin_occluder_model_bounds(const ettin_occluder_model *model) { return model->bounds; }

bool ettin_occluder_model_is_panel(const ettin_occluder_model *model) { return model->is_panel; }

void ettin_occluder_list_faces(const ettin_occluder *occluder, ettin_polygon_visitor *visit,
                               void *user) {
    const ettin_occluder_model *model = occluder->model;
    ettin_vec3 corners[ETTIN_MAX_OCCLUDER_CORNERS];
    for (uint32_t number = 0; number < model->loop_count; number++) {
        const ettin_polygon *loop = &model->loops[number];
        for (uint32_t i = 0; i < loop->corner_count; i++)
            corners[i] = ettin_transform_point(occluder->world, loop->corners[i]);
        visit(user, (ettin_polygon){corners, loop->corner_count});
    }
    for (uint32_t number = 0; number < model->cluster_count; number++) {
        const ettin_cluster *c = &model->clusters[number];
        EACH_LANE (lane, c->edges & 0xff) {
            if (!ettin_occluder_sides(occluder, c->submeshes[lane])) continue;
            uint32_t count = 0;
            EACH_LANE (i, c->edges & 0x01010101U << lane)
                corners[count++] = ettin_transform_point(
                    occluder->world,
                    (ettin_vec3){c->corners[0][i], c->corners[1][i], c->corners[2][i]});
            visit(user, (ettin_polygon){corners, count});
        }
    }
}
