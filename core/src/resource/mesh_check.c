// Refusing geometry that could not be culled or drawn safely.
#include "base/finite.h"
#include "resource/mesh.h"

#include <math.h>

const char *ettin_submesh_index_fault(const ettin_submesh *submesh, ettin_index_list list) {
    if (submesh->topology == ETTIN_TRIANGLES && list.count % 3) return "part of a triangle";
    if (submesh->topology == ETTIN_LINES && list.count % 2) return "part of a line";
    uint32_t faults = 0;
    for (uint32_t i = 0; list.indices && i < list.count; i++)
        faults |= list.indices[i] >= submesh->vertex_count;
    return faults ? "an index past its last vertex" : NULL;
}

static const char *influence_fault(const ettin_influence *influence) {
    for (int i = 0; i < 4; i++) {
        const float weight = influence->weights[i];
        if (!isfinite(weight) || weight < 0) return "a weight that is negative or not finite";
        if (weight > 0 && influence->joints[i] >= ETTIN_MAX_JOINTS)
            return "a joint past ETTIN_MAX_JOINTS";
    }
    return NULL;
}

#define IS_ABSENT_OR_FINITE(array, count)                                                          \
    (!(array) || ettin_all_finite(array, (count) * sizeof *(array)))

static const char *submesh_fault(const ettin_submesh *submesh, uint32_t morph_count) {
    const uint32_t count = submesh->vertex_count;
    if ((unsigned)submesh->topology > ETTIN_POINTS) return "an unknown topology";
    if (count && !submesh->positions) return "no positions";
    if (!IS_ABSENT_OR_FINITE(submesh->positions, count)) return "a position that is not finite";
    if (!IS_ABSENT_OR_FINITE(submesh->normals, count)) return "a normal that is not finite";
    if (!IS_ABSENT_OR_FINITE(submesh->uvs, count) ||
        !IS_ABSENT_OR_FINITE(submesh->second_uvs, count))
        return "a texture coordinate that is not finite";
    if (!IS_ABSENT_OR_FINITE(submesh->colors, count)) return "a colour that is not finite";
    if (!IS_ABSENT_OR_FINITE(submesh->tangents, count)) return "a tangent that is not finite";
    if (submesh->more_influences && !submesh->influences) return "more influences, but no first";
    for (uint32_t i = 0; submesh->influences && i < count; i++) {
        const char *fault = influence_fault(&submesh->influences[i]);
        if (!fault && submesh->more_influences)
            fault = influence_fault(&submesh->more_influences[i]);
        if (fault) return fault;
    }
    for (uint32_t i = 0; submesh->morphs && i < morph_count; i++)
        if (!IS_ABSENT_OR_FINITE(submesh->morphs[i].positions, count) ||
            !IS_ABSENT_OR_FINITE(submesh->morphs[i].normals, count))
            return "a morph offset that is not finite";
    const ettin_index_list list = {submesh->indices, ettin_submesh_index_count(submesh)};
    return ettin_submesh_index_fault(submesh, list);
}

static bool is_too_large(const ettin_mesh_desc *desc) {
    uint64_t vertices = 0, indices = 0;
    for (uint32_t i = 0; i < desc->submesh_count; i++) {
        vertices += desc->submeshes[i].vertex_count;
        indices += ettin_submesh_index_count(&desc->submeshes[i]);
    }
    return vertices > ETTIN_MAX_MESH_SIZE || indices > ETTIN_MAX_MESH_SIZE;
}

static bool has_nan(ettin_vec3 v) { return isnan(v.x) || isnan(v.y) || isnan(v.z); }

ettin_status ettin_mesh_check_desc(ettin_root *root, const ettin_mesh_desc *desc) {
    if (!desc) return ettin_fail(root, ETTIN_INVALID, "the mesh's description is NULL");
    const char *name = desc->name ? desc->name : "";
    if (desc->submesh_count && !desc->submeshes)
        return ettin_fail(root, ETTIN_INVALID, "the submeshes of mesh \"%s\" are NULL", name);
    if (desc->bounds && (has_nan(desc->bounds->min) || has_nan(desc->bounds->max)))
        return ettin_fail(root, ETTIN_INVALID, "the bounds of mesh \"%s\" hold a NaN", name);
    if (is_too_large(desc))
        return ettin_fail(root, ETTIN_TOO_LARGE, "mesh \"%s\" has over %u vertices or indices",
                          name, ETTIN_MAX_MESH_SIZE);
    if (desc->morph_count > ETTIN_MAX_MORPHS)
        return ettin_fail(root, ETTIN_TOO_LARGE, "mesh \"%s\" has over %d morph targets", name,
                          ETTIN_MAX_MORPHS);
    if (!IS_ABSENT_OR_FINITE(desc->morph_weights, desc->morph_count))
        return ettin_fail(root, ETTIN_INVALID, "mesh \"%s\" has a morph weight that is not finite",
                          name);

    for (uint32_t i = 0; i < desc->submesh_count; i++) {
        ETTIN_TRY(ettin_resource_check_root(root, desc->submeshes[i].material));
        const char *fault = submesh_fault(&desc->submeshes[i], desc->morph_count);
        if (fault)
            return ettin_fail(root, ETTIN_INVALID, "submesh %u of mesh \"%s\" has %s", i, name,
                              fault);
    }
    return ETTIN_OK;
}
