// Skins: entities whose vertices follow joints.
#include "base/block.h"
#include "base/finite.h"
#include "cull/vec3d.h"
#include "scene/objects/skin_kernel.h"
#include "scene/store/object_table.h"

#include <float.h>

// The start of one block, which holds the joints too.
typedef struct {
    ettin_detail detail;
    ettin_skin_desc desc;
} skin_detail;

static ettin_posed_skin posed(const ettin_scene *scene, uint32_t item, const ettin_transform *own) {
    const skin_detail *skin = ettin_detail_of(scene, item);
    return (ettin_posed_skin){scene, &skin->desc, own};
}

// A renderer blends in floats, with weights that sum to one only nearly.
static ettin_box allow_for_rounding(ettin_box box) {
    if (ettin_box_is_empty(box)) return box;
    const vec3d min = vec3d_from(box.min), max = vec3d_from(box.max);
    const vec3d magnitude = vec3d_max(vec3d_abs(min), vec3d_abs(max));
    return (ettin_box){vec3d_round(vec3d_add_scaled(min, magnitude, -4 * FLT_EPSILON)),
                       vec3d_round(vec3d_add_scaled(max, magnitude, 4 * FLT_EPSILON))};
}

// A vertex is an average of the places where its joints would put it, and each of those lies in
// that joint's box, so the boxes together hold any pose.
static ettin_box measure_skin(const ettin_scene *scene, uint32_t item,
                              const ettin_transform *world) {
    const ettin_joint_boxes joints = ettin_mesh_joint_boxes(ettin_style_of(scene, item)->mesh);
    return allow_for_rounding(
        ETTIN_DISPATCH(scene->root, ettin_bound_joints)(posed(scene, item, world), joints));
}

// Goes by the first joint that moves any vertex.
static bool is_mirrored(const ettin_scene *scene, uint32_t item, const ettin_transform *own) {
    const ettin_joint_boxes joints = ettin_mesh_joint_boxes(ettin_style_of(scene, item)->mesh);
    uint32_t first = 0;
    while (first + 1 < joints.count && ettin_box_is_empty(joints.boxes[first])) first++;
    const ettin_joint_factors factors = ettin_factors_of(posed(scene, item, own), first);
    return ettin_transform_is_mirrored(*factors.world) !=
           ettin_transform_is_mirrored(*factors.inverse_bind);
}

static ettin_transform place_joint(const ettin_scene *scene, uint32_t item, uint32_t joint,
                                   const ettin_transform *own) {
    ettin_transform transform;
    ETTIN_DISPATCH(scene->root, ettin_pose_joints)(posed(scene, item, own), joint, 1, &transform);
    return transform;
}

static const ettin_detail_class skin_class = {measure_skin, ettin_detail_free, is_mirrored,
                                              place_joint};

static ettin_status check_skin(const ettin_scene *scene, const ettin_mesh *mesh,
                               const ettin_skin_desc *desc) {
    ettin_root *root = scene->root;
    if (!mesh) return ettin_fail(root, ETTIN_INVALID, "an entity needs a mesh");
    if (!desc || !desc->joints) return ettin_fail(root, ETTIN_INVALID, "a skin needs joints");
    if (desc->joint_count > ETTIN_MAX_JOINTS)
        return ettin_fail(root, ETTIN_TOO_LARGE, "a skin has %u joints; the limit is %d",
                          desc->joint_count, ETTIN_MAX_JOINTS);
    const uint32_t needed = ettin_mesh_joint_boxes(mesh).count;
    if (desc->joint_count < needed)
        return ettin_fail(root, ETTIN_INVALID, "mesh \"%s\" needs %u joints, but its skin has %u",
                          ettin_mesh_describe(mesh)->name, needed, desc->joint_count);
    for (uint32_t i = 0; i < desc->joint_count; i++) {
        ETTIN_TRY(ettin_check_node(scene, desc->joints[i]));
        if (desc->inverse_binds && !ETTIN_IS_FINITE(desc->inverse_binds[i]))
            return ettin_fail(root, ETTIN_INVALID, "the inverse bind of joint %u is not finite", i);
    }
    return ETTIN_OK;
}

static skin_detail *pack_skin(ettin_block *block, ettin_skin_desc desc) {
    skin_detail *skin = ettin_block_take(block, 1, sizeof *skin);
    desc.joints = ETTIN_BLOCK_COPY(block, desc.joints, desc.joint_count);
    desc.inverse_binds = ETTIN_BLOCK_COPY(block, desc.inverse_binds, desc.joint_count);
    if (skin) *skin = (skin_detail){{&skin_class}, desc};
    return skin;
}

static ettin_status watch_joints(ettin_scene *scene, uint32_t item, const ettin_skin_desc *desc) {
    for (uint32_t i = 0; i < desc->joint_count; i++)
        ETTIN_TRY(ettin_object_watch(scene, item, desc->joints[i].index));
    return ETTIN_OK;
}

ettin_object ettin_entity_create_skinned(ettin_scene *scene, ettin_node node, ettin_mesh *mesh,
                                         ettin_material *material, const ettin_skin_desc *skin) {
    const ettin_object none = {0};
    if (ettin_check_edit(scene) != ETTIN_OK || check_skin(scene, mesh, skin) != ETTIN_OK)
        return none;
    ettin_block block = {0};
    pack_skin(&block, *skin);
    if (ettin_block_open(scene->root, &block) != ETTIN_OK) return none;
    skin_detail *detail = pack_skin(&block, *skin);

    ettin_style_key key = ettin_style_key_default(ETTIN_KIND_ENTITY);
    key.mesh = mesh;
    key.material = material;
    key.skinned = true;
    ettin_object entity = none;
    if (ettin_object_make(scene, node, &key, &detail->detail, &entity) != ETTIN_OK) {
        ettin_detail_free(scene, &detail->detail);
        return none;
    }
    if (watch_joints(scene, entity.index, skin) == ETTIN_OK) return entity;
    ettin_object_unmake(scene, entity.index);
    return none;
}

ettin_skin_desc ettin_entity_skin(const ettin_scene *scene, ettin_object entity) {
    if (ettin_check_object(scene, entity, ETTIN_KIND_ENTITY) != ETTIN_OK ||
        !ettin_style_of(scene, entity.index)->skinned)
        return (ettin_skin_desc){0};
    const skin_detail *skin = ettin_detail_of(scene, entity.index);
    return skin->desc;
}

uint32_t ettin_entity_joint_transforms(ettin_scene *scene, ettin_object entity,
                                       ettin_transform *transforms, uint32_t capacity) {
    const ettin_skin_desc skin = ettin_entity_skin(scene, entity);
    if (!skin.joint_count || ettin_scene_update(scene) != ETTIN_OK) return 0;
    if (capacity && !transforms) {
        ettin_fail(scene->root, ETTIN_INVALID, "the array of joint transforms is NULL");
        return 0;
    }
    const uint32_t needed = ettin_mesh_joint_boxes(ettin_style_of(scene, entity.index)->mesh).count;
    const uint32_t count = needed > skin.joint_count ? needed : skin.joint_count;
    const ettin_transform *own =
        &scene->nodes.frames[scene->objects.records[entity.index].node].world;
    ETTIN_DISPATCH(scene->root, ettin_pose_joints)
    (posed(scene, entity.index, own), 0, count < capacity ? count : capacity, transforms);
    return count;
}
