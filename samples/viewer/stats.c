// What --stats prints.
#include "stats.h"

#include <stdio.h>

// A type name is one word, but a plugin chooses its characters.
static void print_string(const char *text) {
    putchar('"');
    for (; *text; text++) {
        const unsigned char byte = (unsigned char)*text;
        printf(byte < ' ' || byte == '"' || byte == '\\' ? "\\u%04x" : "%c", byte);
    }
    putchar('"');
}

// The digits of a float, and more only where the origin has moved.
static void print_point(ettin_vec3d origin, ettin_vec3 point) {
    const int digits = origin.x || origin.y || origin.z ? 13 : 9;
    printf("[%.*g,%.*g,%.*g]", digits, origin.x + point.x, digits, origin.y + point.y, digits,
           origin.z + point.z);
}

static void print_bounds(ettin_scene *scene) {
    const ettin_box box = ettin_scene_bounds(scene);
    if (ettin_box_is_empty(box)) {
        printf("null");
        return;
    }
    putchar('[');
    print_point(ettin_scene_origin(scene), box.min);
    putchar(',');
    print_point(ettin_scene_origin(scene), box.max);
    putchar(']');
}

static unsigned long long count_triangles(const ettin_queue *queue) {
    unsigned long long count = 0;
    for (uint32_t i = 0; i < queue->batch_count; i++) {
        const ettin_batch *batch = &queue->batches[i];
        const ettin_mesh_desc *mesh = ettin_mesh_describe(batch->mesh);
        if (!mesh || batch->submesh >= mesh->submesh_count ||
            mesh->submeshes[batch->submesh].topology != ETTIN_TRIANGLES)
            continue;
        count += ettin_mesh_lod(batch->mesh, batch->lod).submeshes[batch->submesh].count / 3ULL *
                 batch->count;
    }
    return count;
}

void stats_print(const viewer_state *viewer) {
    const viewer_stage *stage = &viewer->stage;
    printf("{\"manager\":");
    print_string(ettin_scene_factory(stage->scene)->metadata.type_name);
    printf(",\"nodes\":%u,\"entities\":%u,\"triangles\":%llu,\"bounds\":", stage->loaded.nodes,
           stage->loaded.entities, (unsigned long long)stage->loaded.triangles);
    print_bounds(stage->scene);
    printf(",\"occluders\":%u,\"visible\":%u,\"draws\":%u",
           ettin_scene_count(stage->scene).occluders, viewer->queue->counts.entities,
           viewer->renderer ? viewer->renderer->counts.draws : 0);
    printf(",\"visible_triangles\":%llu", count_triangles(viewer->queue));
    printf(",\"load_ms\":%.3f,\"update_ms\":%.3f,\"cull_ms\":%.3f,\"render_ms\":%.3f}\n",
           stage->load_ms, viewer->times.update_ms, viewer->times.cull_ms, viewer->times.render_ms);
}
