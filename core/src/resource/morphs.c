// Storing morph targets, bounding them, and blending them.
#include "resource/morphs.h"

#include <float.h>

void ettin_pack_submesh_morphs(ettin_block *block, ettin_submesh *submesh, uint32_t count) {
    const ettin_morph *from = count ? submesh->morphs : NULL;
    ettin_morph *morphs = ETTIN_BLOCK_COPY(block, from, count);
    for (uint32_t i = 0; from && i < count; i++) {
        ettin_morph morph = from[i];
        morph.positions = ETTIN_BLOCK_COPY(block, morph.positions, submesh->vertex_count);
        morph.normals = ETTIN_BLOCK_COPY(block, morph.normals, submesh->vertex_count);
        if (morphs) morphs[i] = morph;
    }
    submesh->morphs = morphs;
}

void ettin_pack_mesh_morphs(ettin_block *block, ettin_mesh_desc *desc) {
    const uint32_t count = desc->morph_count;
    float *weights = ettin_block_take(block, count, sizeof *weights);
    const char **names = (const char **)ettin_block_take(block, count, sizeof *names);
    for (uint32_t i = 0; i < count; i++) {
        const char *name =
            ettin_block_copy_text(block, desc->morph_names ? desc->morph_names[i] : NULL);
        if (!block->memory) continue;
        names[i] = name;
        weights[i] = desc->morph_weights ? desc->morph_weights[i] : 0;
    }
    desc->morph_weights = count ? weights : NULL;
    desc->morph_names = count ? names : NULL;
}

void ettin_measure_morphs(const ettin_mesh_desc *desc, ettin_box *offsets) {
    for (uint32_t morph = 0; morph < desc->morph_count; morph++) {
        ettin_box box = {0};
        for (uint32_t i = 0; i < desc->submesh_count; i++) {
            const ettin_submesh *submesh = &desc->submeshes[i];
            const ettin_vec3 *at = submesh->morphs ? submesh->morphs[morph].positions : NULL;
            for (uint32_t k = 0; at && k < submesh->vertex_count; k++)
                box = ettin_box_merge(box, (ettin_box){at[k], at[k]});
        }
        offsets[morph] = box;
    }
}

// A renderer adds the offsets one by one, in floats. Each product and each sum is then out by at
// most half a unit in the last place of the largest sum that there can be.
ettin_box ettin_morph_reach(const ettin_mesh_contents *contents, ettin_morph_weights own) {
    vec3d low = {0}, high = {0};
    uint32_t terms = 0;
    for (uint32_t morph = 0; morph < contents->desc.morph_count; morph++) {
        const float weight = ettin_morph_weight(&contents->desc, own, morph);
        if (weight == 0) continue;
        const ettin_box *offsets = &contents->morph_offsets[morph];
        low = vec3d_add_scaled(low, vec3d_from(weight > 0 ? offsets->min : offsets->max), weight);
        high = vec3d_add_scaled(high, vec3d_from(weight > 0 ? offsets->max : offsets->min), weight);
        terms++;
    }
    const ettin_box *vertices = &contents->vertex_bounds;
    if (!terms || ettin_box_is_empty(*vertices)) return (ettin_box){0};
    const vec3d largest = vec3d_max(vec3d_abs(vec3d_add(vec3d_from(vertices->min), low)),
                                    vec3d_abs(vec3d_add(vec3d_from(vertices->max), high)));
    const double error = (terms + 2.0) * FLT_EPSILON;
    return (ettin_box){vec3d_round(vec3d_add_scaled(low, largest, -error)),
                       vec3d_round(vec3d_add_scaled(high, largest, error))};
}

ettin_box ettin_morphed_bounds(const ettin_mesh_contents *contents, ettin_morph_weights own) {
    const ettin_box reach = ettin_morph_reach(contents, own), vertices = contents->vertex_bounds;
    const ettin_box morphed = {
        vec3d_round(vec3d_add(vec3d_from(vertices.min), vec3d_from(reach.min))),
        vec3d_round(vec3d_add(vec3d_from(vertices.max), vec3d_from(reach.max)))};
    return ettin_box_merge(contents->bounds, morphed);
}

void ettin_morph_positions(const ettin_mesh_desc *mesh, const ettin_submesh *submesh,
                           ettin_morph_weights own, uint32_t first, uint32_t count, vec3d *to) {
    for (uint32_t i = 0; i < count; i++) to[i] = vec3d_from(submesh->positions[first + i]);
    for (uint32_t morph = 0; submesh->morphs && morph < mesh->morph_count; morph++) {
        const ettin_vec3 *offsets = submesh->morphs[morph].positions;
        const float weight = ettin_morph_weight(mesh, own, morph);
        for (uint32_t i = 0; offsets && weight != 0 && i < count; i++)
            to[i] = vec3d_add_scaled(to[i], vec3d_from(offsets[first + i]), weight);
    }
}
