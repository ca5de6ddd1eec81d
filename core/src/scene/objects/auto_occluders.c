// Automatic occluders: choosing which facets of which entities are worth occluding with.
#include "cull/facets.h"
#include "cull/vec3d.h"
#include "ettin/occluder.h"
#include "scene/store/node_table.h"
#include "scene/store/object_table.h"
#include "scene/update/bodies.h"

#include <stdlib.h>

enum {
    // A facet is kept unless its side is this many times smaller than a typical entity. Small ones
    // hide little themselves, but each that is dropped leaves a crack between large ones.
    SMALLEST_SHARE = 48,
    // Beyond this many facets in all, the smallest go too.
    BASE_BUDGET = 65536,
    BUDGET_PER_ENTITY = 16,
    // Areas are counted by powers of two, on either side of 1.
    SIZE_CLASSES = 512,
};

typedef struct {
    uint64_t mesh, material; // ids, which sort alike in every run as addresses would not
    uint32_t item, body;
} candidate;

// The candidates that share a mesh and a material.
typedef struct {
    uint32_t first, count;
    double area_scale; // from the mesh's space to the world, for the largest of them
    ettin_facets facets;
} family;

typedef struct {
    ettin_scene *scene;
    candidate *candidates;
    family *families;
    uint32_t candidate_count, candidate_capacity, family_count, family_capacity;
} survey;

// One that is not always drawn as its mesh is could hide what is in plain sight.
static bool is_always_solid(const ettin_style_key *key) {
    return key->kind == ETTIN_KIND_ENTITY && !key->skinned && ettin_mesh_lod_count(key->mesh) == 1;
}

static ettin_status enlist_objects(survey *s, uint32_t node) {
    const ettin_scene *scene = s->scene;
    for (uint32_t item = scene->nodes.mounts[node].first_object; item;
         item = scene->objects.siblings[item].next) {
        const ettin_style_key *key = ettin_style_of(scene, item);
        if (!is_always_solid(key)) continue;
        ETTIN_TRY(ETTIN_RESERVE(scene->root, s->candidates, s->candidate_capacity,
                                s->candidate_count + 1));
        s->candidates[s->candidate_count++] = (candidate){
            ettin_mesh_stamp(key->mesh).id, ettin_material_stamp(key->material).id, item};
    }
    return ETTIN_OK;
}

static int compare_families(const candidate *a, const candidate *b) {
    if (a->mesh != b->mesh) return a->mesh < b->mesh ? -1 : 1;
    return (a->material > b->material) - (a->material < b->material);
}

static int compare_candidates(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    const int order = compare_families(a, b);
    return order ? order : (a->item > b->item) - (a->item < b->item);
}

static uint32_t list_opaque_triangles(const ettin_style_key *key, ettin_triangle *triangles) {
    const ettin_mesh_desc *mesh = ettin_mesh_describe(key->mesh);
    uint32_t count = 0;
    for (uint32_t part = 0; part < mesh->submesh_count; part++) {
        const ettin_submesh *submesh = &mesh->submeshes[part];
        const ettin_material_desc *material =
            ettin_material_describe(ettin_style_material(key, part));
        if (submesh->topology != ETTIN_TRIANGLES || material->alpha_mode != ETTIN_ALPHA_OPAQUE)
            continue;
        const ettin_vec3 *at = submesh->positions;
        for (const uint32_t *i = submesh->indices; i < submesh->indices + submesh->index_count;
             i += 3)
            triangles[count++] =
                (ettin_triangle){{at[i[0]], at[i[1]], at[i[2]]}, !material->two_sided};
    }
    return count;
}

static ettin_status add_family(survey *s, uint32_t first) {
    ettin_root *root = s->scene->root;
    ETTIN_TRY(ETTIN_RESERVE(root, s->families, s->family_capacity, s->family_count + 1));
    family *added = &s->families[s->family_count++];
    *added = (family){first};

    const ettin_style_key *key = ettin_style_of(s->scene, s->candidates[first].item);
    const uint32_t most = ettin_mesh_triangle_count(key->mesh);
    if (!most) return ETTIN_OK;
    ettin_triangle *triangles = ettin_reallocate(root, NULL, most, sizeof *triangles);
    if (!triangles) return ETTIN_OUT_OF_MEMORY;
    const ettin_status status =
        ettin_facets_find(root, triangles, list_opaque_triangles(key, triangles), &added->facets);
    ettin_free(root, triangles);
    return status;
}

static double largest_area_scale(const ettin_transform *world) {
    const basis3d b = basis3d_from(world);
    return fmax(vec3d_length(vec3d_cross(b.x, b.y)),
                fmax(vec3d_length(vec3d_cross(b.y, b.z)), vec3d_length(vec3d_cross(b.z, b.x))));
}

static ettin_status find_families(survey *s) {
    const ettin_scene *scene = s->scene;
    qsort(s->candidates, s->candidate_count, sizeof *s->candidates, compare_candidates);
    for (uint32_t i = 0; i < s->candidate_count; i++) {
        if (i == 0 || compare_families(&s->candidates[i - 1], &s->candidates[i]))
            ETTIN_TRY(add_family(s, i));
        family *last = &s->families[s->family_count - 1];
        const uint32_t node = scene->objects.records[s->candidates[i].item].node;
        last->area_scale =
            fmax(last->area_scale, largest_area_scale(&scene->nodes.frames[node].world));
        last->count++;
    }
    return ETTIN_OK;
}

// The geometric mean of the diagonals, which a ground or a sky does not pull far.
static double typical_size(const survey *s) {
    double sum = 0, count = 0;
    for (uint32_t i = 0; i < s->candidate_count; i++) {
        const double size = box_diagonal(ettin_object_measure(s->scene, s->candidates[i].item));
        if (!isnormal(size)) continue;
        sum += log2(size);
        count++;
    }
    return count > 0 ? exp2(sum / count) : 0;
}

static double least_world_area(const survey *s) {
    uint64_t counts[SIZE_CLASSES] = {0};
    for (const family *f = s->families; f < s->families + s->family_count; f++)
        for (uint32_t i = 0; i < f->facets.count; i++) {
            const double size_class = logb(f->facets.areas[i] * f->area_scale) + SIZE_CLASSES / 2.0;
            counts[(int)fmin(fmax(size_class, 0), SIZE_CLASSES - 1)] += f->count;
        }
    const double side = typical_size(s) / SMALLEST_SHARE;
    uint64_t room = BASE_BUDGET + (uint64_t)BUDGET_PER_ENTITY * s->candidate_count;
    for (int i = SIZE_CLASSES - 1; i >= 0; room -= counts[i--])
        if (counts[i] > room) return fmax(side * side, ldexp(1, i + 1 - SIZE_CLASSES / 2));
    return side * side;
}

static ettin_status add_bodies(survey *s, family *f, double least_area) {
    ettin_scene *scene = s->scene;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < f->facets.count; i++)
        if (f->facets.areas[i] * f->area_scale >= least_area)
            f->facets.pieces[kept++] = f->facets.pieces[i];
    if (!kept) return ETTIN_OK;

    ettin_occluder_model *model = NULL;
    ettin_status status = ettin_occluder_model_create(scene->root, f->facets.pieces, kept, &model);
    for (uint32_t i = f->first; i < f->first + f->count && status == ETTIN_OK; i++)
        status = ettin_scene_add_body(scene, model, &s->candidates[i].body);
    ettin_occluder_model_release(scene->root, model);
    return status;
}

// No entity is touched here, so that a failure can leave them all as they were.
static ettin_status prepare_bodies(survey *s, ettin_node top) {
    ettin_node node = top;
    do ETTIN_TRY(enlist_objects(s, node.index));
    while ((node.index = ettin_nodes_next_below(&s->scene->nodes, top.index, node.index)));
    if (!s->candidate_count) return ETTIN_OK;

    ETTIN_TRY(find_families(s));
    const double least_area = least_world_area(s);
    for (uint32_t i = 0; i < s->family_count; i++)
        ETTIN_TRY(add_bodies(s, &s->families[i], least_area));
    return ETTIN_OK;
}

ettin_status ettin_scene_make_occluders(ettin_scene *scene, ettin_node top) {
    ETTIN_TRY(ettin_check_edit(scene));
    ETTIN_TRY(ettin_check_node_or_none(scene, top));
    ETTIN_TRY(ettin_scene_update(scene));

    survey s = {scene};
    const ettin_status status = prepare_bodies(&s, top);
    for (uint32_t i = 0; i < s.candidate_count; i++) {
        const candidate *entity = &s.candidates[i];
        if (status == ETTIN_OK)
            ettin_object_set_body(scene, entity->item, entity->body);
        else if (entity->body)
            ettin_occluder_set_remove(scene->occluders, entity->body);
    }
    for (uint32_t i = 0; i < s.family_count; i++)
        ettin_free(scene->root, s.families[i].facets.pieces);
    ettin_free(scene->root, s.families);
    ettin_free(scene->root, s.candidates);
    return status;
}
