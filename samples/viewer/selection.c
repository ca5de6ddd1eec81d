// The object that was clicked, and why the culling camera keeps or drops it.
#include "selection.h"

#include <stdio.h>

void selection_pick(viewer_state *viewer, ettin_vec2 pixel) {
    const ettin_viewport viewport = viewer_viewport(viewer);
    const ettin_vec2 point = {(pixel.x + 0.5F - (float)viewport.x) / (float)viewport.width,
                              (pixel.y + 0.5F - (float)viewport.y) / (float)viewport.height};
    viewer->visit.selected = (ettin_object){0};
    if (point.x < 0 || point.x > 1 || point.y < 0 || point.y > 1) return;

    const ettin_ray_query query = {.ray = ettin_camera_ray(viewer_point_of_view(viewer), point),
                                   .triangles = true,
                                   .filter = {.kinds = ETTIN_KIND_ENTITY, .visible_only = true}};
    ettin_hit hit;
    uint32_t count = 0;
    ettin_query_ray(viewer->stage.scene, &query, &hit, 1, &count);
    if (count > 0) viewer->visit.selected = hit.object;
}

static const char *best_name(const ettin_scene *scene, ettin_object entity) {
    const char *names[] = {ettin_object_name(scene, entity),
                           ettin_node_name(scene, ettin_object_node(scene, entity)),
                           ettin_mesh_describe(ettin_entity_mesh(scene, entity))->name};
    for (uint32_t i = 0; i < COUNT_OF(names); i++)
        if (names[i] && names[i][0]) return names[i];
    return "entity";
}

bool selection_explain(const viewer_state *viewer, char *text, size_t size) {
    const ettin_scene *scene = viewer->stage.scene;
    const ettin_object entity = viewer->visit.selected;
    ettin_explanation why;
    if (!ettin_object_exists(scene, entity) ||
        ettin_camera_explain(viewer->stage.camera, entity, &why) != ETTIN_OK)
        return false;

    snprintf(text, size, "%.80s (object %u, %u triangles): %s", best_name(scene, entity),
             entity.index, ettin_mesh_triangle_count(ettin_entity_mesh(scene, entity)), why.text);
    return true;
}

bool selection_describe_node(const ettin_scene *scene, ettin_node node, char *text, size_t size) {
    const char *name = ettin_node_name(scene, node);
    size_t used = (size_t)snprintf(text, size, "%s", *name ? name : "unnamed");
    ettin_property property;
    uint32_t count = 0;
    for (; used < size && (property = ettin_node_property_at(scene, node, count)).key; count++)
        used += (size_t)snprintf(text + used, size - used, "%s %s = %s", count ? "," : ":",
                                 property.key, property.value);
    if (used >= size) snprintf(text + size - sizeof "...", sizeof "...", "...");
    return *name || count > 0;
}
