// Skins: entities whose vertices follow joints.
#include "base/finite.h"
#include "cull/vec3d.h"
#include "scene/objects/skin_kernel.h"
#include "scene/store/copying.h"
#include "scene/store/morph_weights.h"
#include "scene/store/object_table.h"

#include <float.h>
#include <string.h>

// What a skin's copies share.
typedef struct {
    atomic_uint holds;
    ettin_transform transforms[];
} inverse_binds;

// The start of one block, which holds the joints too.
typedef struct {
    ettin_detail detail;
    ettin_skin_desc desc;
    inverse_binds *binds; // NULL if it has none
} skin_detail;

static ettin_posed_skin posed(const ettin_scene *scene, uint32_t item, const ettin_transform *own) {
    const skin_detail *skin = ettin_detail_of(scene, item);
    return (ettin_posed_skin){skin->desc, scene->nodes.generations, scene->nodes.frames, own};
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
    const ettin_mesh *mesh = ettin_style_of(scene, item)->mesh;
    ettin_joint_boxes joints = ettin_mesh_joint_boxes(mesh);
    if (mesh->contents->desc.morph_count) {
        const ettin_box reach = ettin_morph_reach(mesh->contents, ettin_own_weights(scene, item));
        joints.margin =
            vec3d_round(vec3d_max(vec3d_abs(vec3d_from(reach.min)), vec3d_from(reach.max)));
    }
    return allow_for_rounding(
        ETTIN_DISPATCH(scene->root, ettin_bound_joints)(posed(scene, item, world), joints));
}

// Goes by the first joint that moves any vertex.
static bool is_mirrored(const ettin_scene *scene, uint32_t item, const ettin_transform *own) {
    const ettin_joint_boxes joints = ettin_mesh_joint_boxes(ettin_style_of(scene, item)->mesh);
    uint32_t first = 0;
    while (first + 1 < joints.count && ettin_box_is_empty(joints.boxes[first])) first++;
    const ettin_posed_skin skin = posed(scene, item, own);
    const ettin_joint_factors factors = ettin_factors_of(&skin, first);
    return ettin_transform_is_mirrored(*factors.world) !=
           ettin_transform_is_mirrored(*factors.inverse_bind);
}

static ettin_transform place_joint(const ettin_scene *scene, uint32_t item, uint32_t joint,
                                   const ettin_transform *own) {
    ettin_transform transform;
    ETTIN_DISPATCH(scene->root, ettin_pose_joints)(posed(scene, item, own), joint, 1, &transform);
    return transform;
}

static void destroy_skin(ettin_scene *scene, ettin_detail *detail) {
    inverse_binds *binds = ((skin_detail *)detail)->binds;
    if (binds && atomic_fetch_sub(&binds->holds, 1) == 1) ettin_free(scene->root, binds);
    ettin_free(scene->root, detail);
}

// Without its inverse binds.
static skin_detail *allocate_skin(ettin_root *root, const ettin_detail_class *class,
                                  const ettin_skin_desc *desc) {
    const size_t size = desc->joint_count * sizeof *desc->joints;
    skin_detail *skin = ettin_allocate(root, 1, sizeof *skin + size);
    if (skin)
        *skin =
            (skin_detail){{class}, {memcpy(skin + 1, desc->joints, size), NULL, desc->joint_count}};
    return skin;
}

// Takes over `skin`, even if it fails.
static ettin_status make_entity(ettin_scene *scene, ettin_node node, const ettin_style_key *key,
                                skin_detail *skin, ettin_object *entity) {
    if (skin->binds) skin->desc.inverse_binds = skin->binds->transforms;
    ettin_status status = ettin_object_make(scene, node, key, &skin->detail, entity);
    if (status != ETTIN_OK) {
        destroy_skin(scene, &skin->detail);
        return status;
    }
    for (uint32_t i = 0; i < skin->desc.joint_count && status == ETTIN_OK; i++)
        if (skin->desc.joints[i].generation)
            status = ettin_object_watch(scene, entity->index, skin->desc.joints[i].index);
    if (status != ETTIN_OK) ettin_object_unmake(scene, entity->index);
    return status;
}

static ettin_status copy_skin(const ettin_copying *copying, uint32_t item, ettin_node node,
                              ettin_object *copy) {
    const skin_detail *original = ettin_detail_of(copying->from, item);
    skin_detail *skin = allocate_skin(copying->to->root, original->detail.class, &original->desc);
    if (!skin) return ETTIN_OUT_OF_MEMORY;
    skin->binds = original->binds;
    if (skin->binds) atomic_fetch_add(&skin->binds->holds, 1);
    ettin_node *joints = (ettin_node *)skin->desc.joints;
    for (uint32_t i = 0; i < skin->desc.joint_count; i++)
        joints[i] = ettin_copied_node(copying, joints[i]);
    return make_entity(copying->to, node, ettin_style_of(copying->from, item), skin, copy);
}

static const ettin_detail_class skin_class = {measure_skin, destroy_skin, is_mirrored, place_joint,
                                              .copy = copy_skin};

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

static inverse_binds *make_binds(ettin_root *root, const ettin_skin_desc *desc) {
    const size_t size = desc->joint_count * sizeof *desc->inverse_binds;
    inverse_binds *binds = ettin_allocate(root, 1, sizeof *binds + size);
    if (!binds) return NULL;
    atomic_init(&binds->holds, 1);
    memcpy(binds->transforms, desc->inverse_binds, size);
    return binds;
}

ettin_object ettin_entity_create_skinned(ettin_scene *scene, ettin_node node, ettin_mesh *mesh,
                                         ettin_material *material, const ettin_skin_desc *skin) {
    const ettin_object none = {0};
    if (ettin_check_edit(scene) != ETTIN_OK || check_skin(scene, mesh, skin) != ETTIN_OK)
        return none;
    skin_detail *detail = allocate_skin(scene->root, &skin_class, skin);
    if (!detail) return none;
    if (skin->inverse_binds && !(detail->binds = make_binds(scene->root, skin))) {
        destroy_skin(scene, &detail->detail);
        return none;
    }

    ettin_style_key key = ettin_style_key_default(ETTIN_KIND_ENTITY);
    key.mesh = mesh;
    key.material = material;
    key.skinned = true;
    ettin_object entity = none;
    return make_entity(scene, node, &key, detail, &entity) == ETTIN_OK ? entity : none;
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
