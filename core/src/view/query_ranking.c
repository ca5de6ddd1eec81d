// What a ray or nearest query does with each find: works out where it is hit, and keeps the
// nearest.
#include "view/query_search.h"

#include "ettin/animation.h"
#include "ettin/sort.h"
#include "resource/mesh_ray.h"
#include "scene/store/morph_weights.h"

static ettin_status cast_at_entity(ettin_scene *scene, uint32_t item, ettin_mesh_ray *ray) {
    const ettin_style_key *key = ettin_style_of(scene, item);
    const ettin_transform *world = &scene->nodes.frames[scene->objects.records[item].node].world;
    ettin_placed_mesh placed = {key->mesh, world, key->skinned, ettin_own_weights(scene, item)};
    if (!key->skinned) return ettin_mesh_cast(&placed, ray);

    const ettin_object entity = ettin_object_handle(scene, item);
    const uint32_t count = ettin_entity_joint_transforms(scene, entity, NULL, 0);
    ettin_transform *joints = ettin_allocate(scene->root, count, sizeof *joints);
    if (!joints) return ETTIN_OUT_OF_MEMORY;
    ettin_entity_joint_transforms(scene, entity, joints, count);
    placed.joints = joints;
    const ettin_status status = ettin_mesh_cast(&placed, ray);
    ettin_free(scene->root, joints);
    return status;
}

static bool has_triangles(const ettin_scene *scene, uint32_t item) {
    const ettin_style_key *key = ettin_style_of(scene, item);
    return key->mesh && ettin_mesh_describe(key->mesh)->submesh_count;
}

// A ray hits the face that it enters last. From inside the box, the normal points back along it.
static void hit_bounds(const ettin_ranked_search *ranked, const ettin_box *box, ettin_hit *hit) {
    const ettin_vec3 from = ranked->query.search.origin, inverse = ranked->inverse_direction;
    const float x = ((inverse.x < 0 ? box->max.x : box->min.x) - from.x) * inverse.x;
    const float y = ((inverse.y < 0 ? box->max.y : box->min.y) - from.y) * inverse.y;
    const float z = ((inverse.z < 0 ? box->max.z : box->min.z) - from.z) * inverse.z;
    const vec3d direction = ranked->sweep.direction;
    hit->position = vec3d_round(vec3d_add_scaled(vec3d_from(from), direction, hit->distance));
    // This is the kernel's arithmetic, so one of the three is the distance itself.
    if (x == hit->distance)
        hit->normal.x = -copysignf(1, inverse.x);
    else if (y == hit->distance)
        hit->normal.y = -copysignf(1, inverse.y);
    else if (z == hit->distance)
        hit->normal.z = -copysignf(1, inverse.z);
    else
        hit->normal = vec3d_round(vec3d_scale(direction, -1));
}

// Takes a hit from the object's bounds, as the kernel widened them, to its surface.
static bool refine(ettin_ranked_search *ranked, const ettin_box *box, ettin_hit *hit) {
    ettin_scene *scene = ranked->query.scene;
    const bool on_triangles = ranked->triangles && has_triangles(scene, hit->object.index);
    if (!on_triangles && ranked->radius == 0) {
        hit_bounds(ranked, box, hit);
        return true;
    }
    // It reaches past the limit by a float's step, for the hits that will round down to it.
    ettin_mesh_ray ray = {vec3d_from(ranked->query.search.origin), ranked->sweep,
                          ranked->reach * (1 + 0x1p-23), ranked->mode == ETTIN_RANK_ANY};
    if (on_triangles)
        ranked->query.status = cast_at_entity(scene, hit->object.index, &ray);
    else
        ray.has_hit =
            ettin_sweep_box(&ray.sweep, vec3d_sub(vec3d_from(box->min), ray.origin),
                            vec3d_sub(vec3d_from(box->max), ray.origin), ray.reach, &ray.contact);
    if (ranked->query.status != ETTIN_OK) ranked->reach = -1;
    if (!ray.has_hit) return false;

    const ettin_contact *contact = &ray.contact;
    const vec3d center = vec3d_add_scaled(ray.origin, ray.sweep.direction, contact->distance);
    // Never nearer than the bounds, or the order of the walk could decide between two hits.
    if (contact->distance > hit->distance) hit->distance = (float)contact->distance;
    hit->submesh = ray.submesh;
    hit->triangle = ray.triangle;
    hit->position = vec3d_round(vec3d_add_scaled(center, contact->normal, -contact->gap));
    hit->normal = vec3d_round(contact->normal);
    if (contact->distance == 0 && contact->gap < ray.sweep.radius)
        hit->depth = (float)(ray.sweep.radius - contact->gap);
    return hit->distance <= ranked->reach;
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

static inline void rank(ettin_ranked_search *ranked, ettin_hit hit) {
    if (ranked->count < ranked->capacity)
        heap_add(ranked->hits, ranked->count, hit);
    else if (ranked->capacity && rank_of(&hit) < rank_of(ranked->hits))
        heap_replace_top(ranked->hits, ranked->capacity, hit);
    ranked->count++;

    if (ranked->mode == ETTIN_RANK_ALL || ranked->count < ranked->capacity) return;
    ranked->count = ranked->capacity;
    ranked->reach = ranked->mode == ETTIN_RANK_ANY ? -1 : ranked->hits[0].distance;
}

void ettin_ranked_offer(ettin_ranked_search *ranked, ettin_tag tag, float distance) {
    rank(ranked, (ettin_hit){{tag.item}, distance});
}

void ettin_ranked_offer_on_ray(ettin_ranked_search *ranked, ettin_tag tag, const ettin_box *box,
                               float distance) {
    ettin_hit hit = {{tag.item}, distance};
    if (refine(ranked, box, &hit)) rank(ranked, hit);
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
