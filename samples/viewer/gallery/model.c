// The kit's models: meshes joined from ettin's primitives.
#include "gallery/kit.h"

enum { MAX_VERTICES = 8192, MAX_INDICES = 4 * MAX_VERTICES, MAX_SUBMESHES = 16 };

typedef struct {
    ettin_vec3 positions[MAX_VERTICES], normals[MAX_VERTICES];
    ettin_vec2 uvs[MAX_VERTICES];
    ettin_color colors[MAX_VERTICES];
    uint32_t indices[MAX_INDICES];
    ettin_submesh submeshes[MAX_SUBMESHES];
    uint32_t vertex_count, index_count, submesh_count;
} model_draft;

// One unit across and high. It stands on the origin, unless it is a ball.
static ettin_mesh *create_shape(ettin_root *root, const model_part *part) {
    const uint32_t sides = part->sides ? part->sides : 8;
    switch (part->shape) {
    case BALL:
    case ROCK:
        return ettin_mesh_create_sphere(root, 0.5F, sides, NULL);
    case CYLINDER:
    case PRISM:
        return ettin_mesh_create_cylinder(root, 0.5F, 0.5F, 1, sides, NULL);
    case CONE:
    case PYRAMID:
        return ettin_mesh_create_cylinder(root, 0.5F, 0, 1, sides, NULL);
    case FLOOR:
        return ettin_mesh_create_plane(root, 1, 1, NULL);
    default:
        return ettin_mesh_create_box(root, (ettin_box){{-0.5F, 0, -0.5F}, {0.5F, 1, 0.5F}}, NULL);
    }
}

static bool is_faceted(const model_part *part) {
    return part->shape == ROCK || part->shape == PRISM || part->shape == PYRAMID;
}

// The top of a box gets the texture's corner, which suits a roof.
static ettin_vec2 wrapped_uv(const model_part *part, ettin_vec3 point, ettin_vec3 normal) {
    if (fabsf(normal.y) > 0.5F) return (ettin_vec2){0, 0};
    const float along =
        fabsf(normal.x) > 0.5F ? point.z + part->size.z / 2 : point.x + part->size.x / 2;
    return (ettin_vec2){along / part->tile, -point.y / part->tile};
}

static void add_vertex(model_draft *model, const model_part *part, const ettin_submesh *shape,
                       uint32_t from) {
    const bool is_ball = part->shape == BALL || part->shape == ROCK;
    const ettin_vec3 size = part->size, unit = shape->positions[from], n = shape->normals[from];
    const ettin_vec3 point = {unit.x * size.x, (unit.y + (is_ball ? 0.5F : 0)) * size.y,
                              unit.z * size.z};
    // Normals scale inversely; written so, a floor's height of zero does no harm.
    const ettin_vec3 normal = {n.x * size.y * size.z, n.y * size.x * size.z, n.z * size.x * size.y};

    const uint32_t to = model->vertex_count++;
    model->positions[to] = add_scaled(part->at, point, 1);
    model->normals[to] = add_scaled((ettin_vec3){0}, normal, 1 / length(normal));
    model->uvs[to] = part->tile > 0 ? wrapped_uv(part, point, n) : shape->uvs[from];
    model->colors[to] = rgb(part->color ? part->color : 0xffffff);
}

// NULL if there is no room for another.
static ettin_submesh *submesh_for(model_draft *model, const model_part *part) {
    ettin_submesh *next = &model->submeshes[model->submesh_count];
    if (model->submesh_count > 0 && next[-1].material == part->material &&
        is_faceted(part) == !next[-1].normals)
        return next - 1;
    if (model->submesh_count == MAX_SUBMESHES) return NULL;

    // Seams in texture coordinates that nothing uses would only hinder the simplifier.
    const bool is_textured = ettin_material_describe(part->material)->base_color_map != NULL;
    const uint32_t first = model->vertex_count;
    *next = (ettin_submesh){.positions = &model->positions[first],
                            .normals = is_faceted(part) ? NULL : &model->normals[first],
                            .uvs = is_textured ? &model->uvs[first] : NULL,
                            .colors = &model->colors[first],
                            .indices = &model->indices[model->index_count],
                            .material = part->material};
    model->submesh_count++;
    return next;
}

static bool add_shape(model_draft *model, const model_part *part, const ettin_submesh *shape) {
    ettin_submesh *submesh = submesh_for(model, part);
    if (!submesh || model->vertex_count + shape->vertex_count > MAX_VERTICES ||
        model->index_count + shape->index_count > MAX_INDICES)
        return false;

    for (uint32_t i = 0; i < shape->index_count; i++)
        model->indices[model->index_count++] = submesh->vertex_count + shape->indices[i];
    for (uint32_t i = 0; i < shape->vertex_count; i++) add_vertex(model, part, shape, i);
    submesh->index_count += shape->index_count;
    submesh->vertex_count += shape->vertex_count;
    return true;
}

static bool add_part(ettin_root *root, model_draft *model, const model_part *part) {
    ettin_mesh *shape = create_shape(root, part);
    if (!shape) return false;
    const bool fits = add_shape(model, part, ettin_mesh_describe(shape)->submeshes);
    ettin_mesh_destroy(shape);
    if (!fits) ettin_fail(root, ETTIN_TOO_LARGE, "a sample's model has too many parts");
    return fits;
}

ettin_mesh *kit_model(sample_kit *kit, const char *name, const model_part *parts, uint32_t count) {
    model_draft *model = ettin_allocate(kit->root, 1, sizeof *model);
    if (!model) return NULL;

    uint32_t added = 0;
    while (added < count && add_part(kit->root, model, &parts[added])) added++;
    const ettin_mesh_desc desc = {name, model->submeshes, model->submesh_count};
    ettin_mesh *mesh = added == count ? ettin_mesh_create(kit->root, &desc) : NULL;
    ettin_free(kit->root, model);
    return kit_hold_mesh(kit, mesh);
}
