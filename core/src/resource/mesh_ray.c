// Rays against meshes, by Woop, Benthin and Wald's watertight test: two triangles compute the very
// same product for an edge that they share, so no ray slips between them. A sphere goes down
// the same tree, with each box widened by its radius.
#include "resource/mesh_ray.h"

#include "base/block.h"
#include "cull/box_tree.h"
#include "resource/influences.h"
#include "resource/mesh.h"

enum { LEAF_SIZE = 4, MOST_WITHOUT_A_TREE = 16 };

// Widens a box test by far more than its rounding, or that of the triangle test.
#define SLACK (1 + 0x1p-30)

typedef struct {
    uint32_t submesh, triangle;
} triangle_name;

struct ettin_triangle_tree {
    const ettin_box_node *nodes;
    const triangle_name *names;
};

// The ray in the space of the vertices.
typedef struct {
    ettin_mesh_ray *ray;
    vec3d origin, inverse;
    vec3d margin; // how far the sphere reaches along each axis
    basis3d view; // rows of the map from there to the space in which triangles are tested
} caster;

// The map under which a ray runs along +Z, with z as its distance.
static basis3d shear_along(vec3d d, vec3d inverse) {
    const int axis = vec3d_major_axis(d);
    if (axis == 0) return (basis3d){{-d.y / d.x, 1, 0}, {-d.z / d.x, 0, 1}, {inverse.x, 0, 0}};
    if (axis == 1) return (basis3d){{0, -d.z / d.y, 1}, {1, -d.x / d.y, 0}, {0, inverse.y, 0}};
    return (basis3d){{1, 0, -d.x / d.z}, {0, 1, -d.y / d.z}, {0, 0, inverse.z}};
}

// Only in the world is a sphere round, so its triangles are taken back there. False if the mesh is
// scaled flat: it is still drawn, but no ray can be taken into its space.
static bool aim(caster *cast, ettin_mesh_ray *ray, const ettin_transform *world) {
    const basis3d axes = basis3d_from(world), to_local = basis3d_dual(axes);
    const vec3d d = basis3d_dot(to_local, ray->sweep.direction);
    *cast = (caster){ray,
                     basis3d_dot(to_local, vec3d_sub(ray->origin, vec3d_column(world, 3))),
                     {1 / d.x, 1 / d.y, 1 / d.z}};
    if (ray->sweep.radius > 0) {
        const vec3d stretch = {vec3d_length(to_local.x), vec3d_length(to_local.y),
                               vec3d_length(to_local.z)};
        cast->margin = vec3d_scale(stretch, ray->sweep.radius * SLACK);
        cast->view = (basis3d){{axes.x.x, axes.y.x, axes.z.x},
                               {axes.x.y, axes.y.y, axes.z.y},
                               {axes.x.z, axes.y.z, axes.z.z}};
    } else {
        cast->view = shear_along(d, cast->inverse);
    }
    return vec3d_is_finite(d);
}

static vec3d viewed(const caster *cast, vec3d point) {
    return basis3d_dot(cast->view, vec3d_sub(point, cast->origin));
}

static bool is_done(const ettin_mesh_ray *ray) { return ray->any_will_do && ray->has_hit; }

static void offer(ettin_mesh_ray *ray, const ettin_contact *contact, triangle_name name) {
    bool is_worse =
        name.submesh != ray->submesh ? name.submesh > ray->submesh : name.triangle > ray->triangle;
    if (contact->gap != ray->contact.gap) is_worse = contact->gap > ray->contact.gap;
    if (ray->has_hit && contact->distance == ray->reach && is_worse) return;
    ray->has_hit = true;
    ray->reach = contact->distance;
    ray->contact = *contact;
    ray->submesh = name.submesh;
    ray->triangle = name.triangle;
}

static void try_corners(ettin_mesh_ray *ray, vec3d a, vec3d b, vec3d c, triangle_name name) {
    if (ray->sweep.radius > 0) {
        ettin_contact contact;
        if (ettin_sweep_triangle(&ray->sweep, (vec3d[]){a, b, c}, ray->reach, &contact))
            offer(ray, &contact, name);
        return;
    }
    const double u = c.x * b.y - c.y * b.x, v = a.x * c.y - a.y * c.x, w = b.x * a.y - b.y * a.x;
    if ((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0)) return;
    const double t = (u * a.z + v * b.z + w * c.z) / (u + v + w); // NaN when seen edge-on
    if (t >= 0 && t <= ray->reach) offer(ray, &(ettin_contact){t}, name);
}

static void try_triangle(const caster *cast, const ettin_mesh_desc *desc, triangle_name name) {
    const ettin_vec3 *positions = desc->submeshes[name.submesh].positions;
    const uint32_t *corners = desc->submeshes[name.submesh].indices + 3 * (size_t)name.triangle;
    try_corners(cast->ray, viewed(cast, vec3d_from(positions[corners[0]])),
                viewed(cast, vec3d_from(positions[corners[1]])),
                viewed(cast, vec3d_from(positions[corners[2]])), name);
}

static uint32_t triangles_in(const ettin_submesh *submesh) {
    return submesh->topology == ETTIN_TRIANGLES ? submesh->index_count / 3 : 0;
}

// A ray that runs within a face gives NaN, which neither comparison lets in.
static void cross_slab(double low, double high, double inverse, double *enter, double *leave) {
    const double first = (inverse < 0 ? high : low) * inverse;
    const double last = (inverse < 0 ? low : high) * inverse;
    *enter = first > *enter ? first : *enter;
    *leave = last < *leave ? last : *leave;
}

// Infinite for a miss.
static double entry_to(const caster *cast, const ettin_box *box) {
    const vec3d low = vec3d_sub(vec3d_sub(vec3d_from(box->min), cast->origin), cast->margin);
    const vec3d high = vec3d_add(vec3d_sub(vec3d_from(box->max), cast->origin), cast->margin);
    double enter = 0, leave = cast->ray->reach;
    cross_slab(low.x, high.x, cast->inverse.x, &enter, &leave);
    cross_slab(low.y, high.y, cast->inverse.y, &enter, &leave);
    cross_slab(low.z, high.z, cast->inverse.z, &enter, &leave);
    return enter <= leave * SLACK ? enter : INFINITY;
}

static void descend(const caster *cast, const ettin_mesh_desc *desc,
                    const struct ettin_triangle_tree *tree, const ettin_box_node *node) {
    for (uint32_t i = 0; i < node->count; i++)
        try_triangle(cast, desc, tree->names[node->first + i]);
    if (node->count) return;

    const ettin_box_node *children = &tree->nodes[node->first];
    const double entries[2] = {entry_to(cast, &children[0].bounds),
                               entry_to(cast, &children[1].bounds)};
    const int nearer = entries[1] < entries[0];
    if (entries[nearer] < INFINITY) descend(cast, desc, tree, &children[nearer]);
    if (entries[!nearer] <= cast->ray->reach * SLACK && !is_done(cast->ray))
        descend(cast, desc, tree, &children[!nearer]);
}

// What building a tree needs for each triangle.
typedef struct {
    ettin_box_list list;
    triangle_name *names;
} workbench;

static workbench lay_out_workbench(ettin_block *block, uint32_t count) {
    workbench bench = {.list.count = count};
    bench.list.boxes = ettin_block_take(block, count, sizeof *bench.list.boxes);
    bench.list.ids = ettin_block_take(block, count, sizeof *bench.list.ids);
    bench.names = ettin_block_take(block, count, sizeof *bench.names);
    return bench;
}

static void list_triangles(const ettin_mesh_desc *desc, const workbench *bench) {
    uint32_t id = 0;
    for (uint32_t part = 0; part < desc->submesh_count; part++) {
        const ettin_submesh *submesh = &desc->submeshes[part];
        for (uint32_t triangle = 0; triangle < triangles_in(submesh); triangle++, id++) {
            const uint32_t *corners = submesh->indices + 3 * (size_t)triangle;
            const ettin_vec3 a = submesh->positions[corners[0]], b = submesh->positions[corners[1]];
            const ettin_vec3 c = submesh->positions[corners[2]];
            const ettin_box edge = ettin_box_merge((ettin_box){a, a}, (ettin_box){b, b});
            bench->list.boxes[id] = ettin_box_merge(edge, (ettin_box){c, c});
            bench->list.ids[id] = id;
            bench->names[id] = (triangle_name){part, triangle};
        }
    }
}

static struct ettin_triangle_tree *pack_tree(ettin_block *block, const ettin_box_tree *boxes,
                                             const workbench *bench) {
    struct ettin_triangle_tree *tree = ettin_block_take(block, 1, sizeof *tree);
    const ettin_box_node *nodes = ETTIN_BLOCK_COPY(block, boxes->nodes, boxes->count);
    triangle_name *names = ettin_block_take(block, bench->list.count, sizeof *names);
    if (!tree) return NULL;
    for (uint32_t i = 0; i < bench->list.count; i++) names[i] = bench->names[bench->list.ids[i]];
    *tree = (struct ettin_triangle_tree){nodes, names};
    return tree;
}

// One allocation, or NULL when out of memory.
static struct ettin_triangle_tree *build_tree(ettin_root *root, const ettin_mesh_contents *mesh) {
    ettin_block scratch = {0}, result = {0};
    lay_out_workbench(&scratch, mesh->triangle_count);
    if (ettin_block_open(root, &scratch) != ETTIN_OK) return NULL;
    const workbench bench = lay_out_workbench(&scratch, mesh->triangle_count);
    list_triangles(&mesh->desc, &bench);

    ettin_box_tree boxes = {0};
    struct ettin_triangle_tree *tree = NULL;
    if (ettin_box_tree_build(root, &boxes, bench.list, LEAF_SIZE) == ETTIN_OK) {
        pack_tree(&result, &boxes, &bench);
        if (ettin_block_open(root, &result) == ETTIN_OK) tree = pack_tree(&result, &boxes, &bench);
    }
    ettin_free(root, boxes.nodes);
    ettin_free(root, scratch.memory);
    return tree;
}

// Threads that arrive together each build one, and all use the first to be finished.
static const struct ettin_triangle_tree *tree_of(ettin_mesh *mesh) {
    struct ettin_triangle_tree *known = atomic_load(&mesh->triangle_tree);
    if (known) return known;
    struct ettin_triangle_tree *built = build_tree(mesh->resource.root, mesh->contents);
    if (!built || atomic_compare_exchange_strong(&mesh->triangle_tree, &known, built)) return built;
    ettin_free(mesh->resource.root, built);
    return known;
}

ettin_status ettin_mesh_prepare_rays(ettin_mesh *mesh) {
    const bool needs_tree = mesh->contents->triangle_count > MOST_WITHOUT_A_TREE;
    return !needs_tree || tree_of(mesh) ? ETTIN_OK : ETTIN_OUT_OF_MEMORY;
}

static ettin_status cast_at_rigid(const caster *cast, ettin_mesh *mesh) {
    const ettin_mesh_desc *desc = &mesh->contents->desc;
    if (mesh->contents->triangle_count > MOST_WITHOUT_A_TREE) {
        const struct ettin_triangle_tree *tree = tree_of(mesh);
        if (!tree) return ETTIN_OUT_OF_MEMORY;
        descend(cast, desc, tree, tree->nodes);
        return ETTIN_OK;
    }
    for (uint32_t part = 0; part < desc->submesh_count; part++)
        for (uint32_t triangle = 0; triangle < triangles_in(&desc->submeshes[part]); triangle++)
            try_triangle(cast, desc, (triangle_name){part, triangle});
    return ETTIN_OK;
}

static vec3d in_world(const ettin_placed_mesh *placed, const ettin_submesh *submesh,
                      uint32_t vertex, vec3d position) {
    const ettin_transform *joints = placed->joints;
    if (!placed->skinned || !submesh->influences) return vec3d_transform_point(joints, position);
    const ettin_joint_shares all = ettin_joint_shares_of(submesh, vertex);
    vec3d sum = {0};
    double total = 0; // rounded weights miss 1 by enough to matter far from the origin
    for (uint32_t i = 0; i < all.count; i++) {
        const vec3d moved = vec3d_transform_point(&joints[all.joints[i]], position);
        sum = vec3d_add_scaled(sum, moved, all.shares[i]);
        total += all.shares[i];
    }
    return vec3d_scale(sum, 1 / total);
}

static void pose(const ettin_placed_mesh *placed, const ettin_submesh *submesh, uint32_t first,
                 uint32_t count, vec3d *points) {
    ettin_morph_positions(&placed->mesh->contents->desc, submesh, placed->weights, first, count,
                          points);
    for (uint32_t i = 0; i < count; i++)
        points[i] = in_world(placed, submesh, first + i, points[i]);
}

static ettin_status cast_at_posed(const ettin_placed_mesh *placed, ettin_mesh_ray *ray) {
    static const ettin_transform unmoved = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    const ettin_mesh *mesh = placed->mesh;
    const ettin_mesh_desc *desc = &mesh->contents->desc;
    caster cast;
    aim(&cast, ray, &unmoved);
    for (uint32_t part = 0; part < desc->submesh_count && !is_done(ray); part++) {
        const ettin_submesh *submesh = &desc->submeshes[part];
        if (!triangles_in(submesh)) continue;
        vec3d *points =
            ettin_reallocate(mesh->resource.root, NULL, submesh->vertex_count, sizeof *points);
        if (!points) return ETTIN_OUT_OF_MEMORY;
        pose(placed, submesh, 0, submesh->vertex_count, points);
        for (uint32_t i = 0; i < submesh->vertex_count; i++) points[i] = viewed(&cast, points[i]);
        for (uint32_t triangle = 0; triangle < triangles_in(submesh); triangle++) {
            const uint32_t *corners = submesh->indices + 3 * (size_t)triangle;
            try_corners(ray, points[corners[0]], points[corners[1]], points[corners[2]],
                        (triangle_name){part, triangle});
        }
        ettin_free(mesh->resource.root, points);
    }
    return ETTIN_OK;
}

// Of the triangle that was hit, towards the ray.
static vec3d face_normal(const ettin_placed_mesh *placed, const ettin_mesh_ray *ray) {
    const ettin_submesh *submesh = &placed->mesh->contents->desc.submeshes[ray->submesh];
    const uint32_t *corners = submesh->indices + 3 * (size_t)ray->triangle;
    vec3d at[3];
    for (int i = 0; i < 3; i++) pose(placed, submesh, corners[i], 1, &at[i]);
    const vec3d direction = ray->sweep.direction;
    const vec3d across = vec3d_cross(vec3d_sub(at[1], at[0]), vec3d_sub(at[2], at[0]));
    if (vec3d_is_zero(across)) return vec3d_scale(direction, -1);
    return vec3d_scale(vec3d_normalize(across), vec3d_dot(across, direction) > 0 ? -1 : 1);
}

static bool is_morphed(const ettin_placed_mesh *placed) {
    const ettin_mesh_desc *desc = &placed->mesh->contents->desc;
    for (uint32_t morph = 0; morph < desc->morph_count; morph++)
        if (ettin_morph_weight(desc, placed->weights, morph) != 0) return true;
    return false;
}

ettin_status ettin_mesh_cast(const ettin_placed_mesh *placed, ettin_mesh_ray *ray) {
    caster cast;
    const bool rigid = !placed->skinned && !is_morphed(placed) && aim(&cast, ray, placed->joints);
    const ettin_status status =
        rigid ? cast_at_rigid(&cast, placed->mesh) : cast_at_posed(placed, ray);
    if (ray->has_hit && ray->sweep.radius == 0) ray->contact.normal = face_normal(placed, ray);
    return status;
}
