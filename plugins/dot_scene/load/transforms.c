// Positions, scales, and every spelling of a rotation.
#include "load/loader.h"

#include <math.h>

const node_transform identity_transform = {.scale = {1, 1, 1}, .orientation = {0, 0, 0, 1}};

ettin_vec3 multiply_axes(ettin_vec3 a, ettin_vec3 b) {
    return (ettin_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

ettin_vec3 invert_axes(ettin_vec3 scale) {
    return (ettin_vec3){1 / scale.x, 1 / scale.y, 1 / scale.z};
}

// As in Ogre, the axis is taken as it is, even if its length is not 1.
static ettin_quat from_axis(ettin_vec3 axis, float angle) {
    const float sine = sinf(angle / 2);
    return (ettin_quat){axis.x * sine, axis.y * sine, axis.z * sine, cosf(angle / 2)};
}

// Ogre reads these angles as degrees; OgreMax writes radians, and may give their order.
static ettin_quat read_euler(scene_loader *loader, const xml_element *element) {
    static const char *const orders[] = {"xyz", "xzy", "yxz", "yzx", "zxy", "zyx", NULL};
    static const char *const keys[] = {"angleX", "angleY", "angleZ"};
    const float unit = loader->dialect == DIALECT_OGRE_MAX ? 1 : (float)IMPORT_DEGREE;
    ettin_quat rotation = identity_transform.orientation;
    for (const char *axis = orders[xml_choice(element, "order", orders, 0)]; *axis; axis++) {
        const float angle = xml_number(&loader->job, element, keys[*axis - 'x'], 0) * unit;
        rotation = ettin_quat_multiply(rotation, from_axis(unit_axes[*axis - 'x'], angle));
    }
    return rotation;
}

static ettin_quat read_four(import_job *job, const xml_element *element,
                            const char *const keys[4]) {
    return (ettin_quat){xml_number(job, element, keys[0], 0), xml_number(job, element, keys[1], 0),
                        xml_number(job, element, keys[2], 0), xml_number(job, element, keys[3], 0)};
}

static bool has_any(const xml_element *element, const char *const keys[4]) {
    for (int i = 0; i < 4; i++)
        if (xml_attribute(element, keys[i], NULL)) return true;
    return false;
}

static ettin_quat read_rotation(scene_loader *loader, const xml_element *element) {
    static const char *const prefixed[] = {"qx", "qy", "qz", "qw"};
    static const char *const plain[] = {"x", "y", "z", "w"};
    static const char *const axis_angle[] = {"axisX", "axisY", "axisZ", "angle"};
    static const char *const euler[] = {"angleX", "angleY", "angleZ", "order"};
    import_job *job = &loader->job;
    if (xml_child(element, "quaternion")) element = xml_child(element, "quaternion");
    const xml_element *axis = xml_child(element, "axis");
    if (axis) {
        const float angle = xml_number(job, xml_child(element, "angle"), "value", 0);
        return from_axis(xml_vec3(job, axis, (ettin_vec3){0}),
                         xml_number(job, element, "angle", angle));
    }
    if (has_any(element, prefixed)) return read_four(job, element, prefixed);
    if (has_any(element, axis_angle)) {
        const ettin_quat parts = read_four(job, element, axis_angle);
        return from_axis((ettin_vec3){parts.x, parts.y, parts.z}, parts.w);
    }
    return has_any(element, euler) ? read_euler(loader, element) : read_four(job, element, plain);
}

const xml_element *find_rotation(const xml_element *owner) {
    XML_EACH (child, owner, NULL) {
        if (xml_is(child, "rotation") || xml_is(child, "quaternion") ||
            xml_is(child, "orientation"))
            return child;
    }
    return NULL;
}

node_transform read_transform(scene_loader *loader, const xml_element *owner) {
    const xml_element *position = xml_child(owner, "position");
    const xml_element *rotation = find_rotation(owner);
    if (!position) position = xml_child(owner, "translation");
    node_transform local = identity_transform;
    local.precise = xml_vec3d(&loader->job, position);
    local.position = vec3d_round(local.precise);
    if (loader->dialect == DIALECT_ETTIN ? !xml_flag(position, "precise", false)
                                         : !import_is_far(local.precise))
        local.precise = vec3d_from(local.position);
    local.scale = xml_vec3(&loader->job, xml_child(owner, "scale"), local.scale);
    if (rotation) local.orientation = ettin_quat_normalize(read_rotation(loader, rotation));
    return local;
}

node_transform combine_transforms(node_transform parent, node_transform local) {
    const ettin_quat q = parent.orientation;
    const vec3d scaled = vec3d_multiply(local.precise, vec3d_from(parent.scale));
    const vec3d position =
        vec3d_add(parent.precise, vec3d_rotate(scaled, (vec3d){q.x, q.y, q.z}, q.w));
    return (node_transform){
        .position = vec3d_round(position),
        .precise = position,
        .scale = multiply_axes(parent.scale, local.scale),
        .orientation = ettin_quat_multiply(parent.orientation, local.orientation),
    };
}
