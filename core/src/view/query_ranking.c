// What a ray or nearest query does with each find: refines it to triangles, and keeps the nearest.
#include "view/query_search.h"

#include "ettin/animation.h"
#include "ettin/sort.h"
#include "resource/mesh_ray.h"

static ettin_status cast_at_skin(ettin_scene *scene, uint32_t item, const ettin_mesh *mesh,
                                 ettin_mesh_ray *ray) {
    const ettin_object entity = ettin_object_handle(scene, item);
    const uint32_t count = ettin_entity_joint_transforms(scene, entity, NULL, 0);
    ettin_transform *joints = ettin_allocate(scene->root, count, sizeof *joints);
    if (!joints) return ETTIN_OUT_OF_MEMORY;
    ettin_entity_joint_transforms(scene, entity, joints, count);
    const ettin_status status = ettin_mesh_cast_posed(mesh, joints, true, ray);
    ettin_free(scene->root, joints);
    return status;
}

static ettin_status cast_at_entity(ettin_scene *scene, uint32_t item, ettin_mesh_ray *ray) {
    const ettin_style_key *key = ettin_style_of(scene, item);
    if (key->skinned) return cast_at_skin(scene, item, key->mesh, ray);

    const ettin_transform *world = &scene->nodes.frames[scene->objects.records[item].node].world;
    const basis3d to_local = basis3d_dual(basis3d_from(world));
    const vec3d direction = basis3d_dot(to_local, ray->direction);
    // A mesh that is scaled flat is still drawn, but no ray can be taken into its space.
    if (!vec3d_is_finite(direction)) return ettin_mesh_cast_posed(key->mesh, world, false, ray);
    ray->origin = basis3d_dot(to_local, vec3d_sub(ray->origin, vec3d_column(world, 3)));
    ray->direction = direction;
    return ettin_mesh_cast(key->mesh, ray);
}

// What has no geometry that we can see is hit at its bounds.
static bool refine(ettin_ranked_search *ranked, ettin_hit *hit) {
    ettin_scene *scene = ranked->query.scene;
    const ettin_style_key *key = ettin_style_of(scene, hit->object.index);
    if (!key->mesh || !ettin_mesh_describe(key->mesh)->submesh_count) return true;

    // It reaches past the limit by a float's step, for the hits that will round down to it.
    ettin_mesh_ray ray = {vec3d_from(ranked->query.search.origin), ranked->direction,
                          ranked->reach * (1 + 0x1p-23), ranked->mode == ETTIN_RANK_ANY};
    ranked->query.status = cast_at_entity(scene, hit->object.index, &ray);
    if (ranked->query.status != ETTIN_OK) ranked->reach = -1;
    // Never nearer than the bounds, or the order of the walk could decide between two hits.
    if (ray.reach > hit->distance) hit->distance = (float)ray.reach;
    hit->submesh = ray.submesh;
    hit->triangle = ray.triangle;
    return ray.has_hit && hit->distance <= ranked->reach;
}

// Orders by distance, then by index.
static uint64_t rank_of(const ettin_hit *hit) {
    return (uint64_t)ettin_sortable(hit->distance) << 32 | hit->object.index;
}

static void heap_add(ettin_hit *heap, uint32_t slot, ettin_hit hit) {
    for (; slot > 0 && rank_of(&heap[(slot - 1) / 2]) < rank_of(&hit); slot = (slot - 1) / 2)
        heap[slot] = heap[(slot - 1) / 2];
    heap[slot] = hit;
}

static void heap_replace_top(ettin_hit *heap, uint32_t count, ettin_hit hit) {
    uint32_t slot = 0;
    for (uint32_t child = 1; child < count; child = 2 * slot + 1) {
        child += child + 1 < count && rank_of(&heap[child + 1]) > rank_of(&heap[child]);
        if (rank_of(&heap[child]) < rank_of(&hit)) break;
        heap[slot] = heap[child];
        slot = child;
    }
    heap[slot] = hit;
}

void ettin_ranked_offer(ettin_ranked_search *ranked, ettin_tag tag, float distance) {
    ettin_hit hit = {{tag.item}, distance};
    if (ranked->triangles && !refine(ranked, &hit)) return;

    if (ranked->count < ranked->capacity)
        heap_add(ranked->hits, ranked->count, hit);
    else if (ranked->capacity && rank_of(&hit) < rank_of(ranked->hits))
        heap_replace_top(ranked->hits, ranked->capacity, hit);
    ranked->count++;

    if (ranked->mode == ETTIN_RANK_ALL || ranked->count < ranked->capacity) return;
    ranked->count = ranked->capacity;
    ranked->reach = ranked->mode == ETTIN_RANK_ANY ? -1 : ranked->hits[0].distance;
}

void ettin_ranked_finish(ettin_ranked_search *ranked) {
    ettin_hit *hits = ranked->hits;
    for (uint32_t left = ranked->count < ranked->capacity ? ranked->count : ranked->capacity;
         left--;) {
        ettin_hit farthest = hits[0];
        farthest.object = ettin_object_handle(ranked->query.scene, farthest.object.index);
        heap_replace_top(hits, left, hits[left]);
        hits[left] = farthest;
    }
}
