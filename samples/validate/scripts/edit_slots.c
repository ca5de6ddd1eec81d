// The steps that edit nodes and objects. The core may refuse any of them (a stale handle, a cycle,
// an overflow), and answers are judged by the scene as it then is; so statuses are not needed.
#include "testbed.h"

static const ettin_custom_type custom_box = {.name = "box"};

static ettin_object create_wall(ettin_scene *scene, ettin_node node, ettin_vec3 size) {
    const float x = size.x / 2, y = size.y / 2, z = size.z / 2;
    const ettin_vec3 corners[] = {{-x, -y, -z}, {x, -y, z}, {x, y, z}, {-x, y, -z}};
    return ettin_occluder_create(scene, node, &(ettin_occluder_desc){.outline = {corners, 4}});
}

static ettin_object create_object(testbed *bed, const step *s, ettin_node node) {
    const ettin_box bounds = box_around((ettin_vec3){0}, s->vector);
    if (s->kind == ADD_BOXES)
        return ettin_custom_create(bed->scene, node, &custom_box, bounds, NULL);
    if (s->kind == ADD_WALLS) return create_wall(bed->scene, node, s->vector);
    if (s->kind == ADD_BLOCKS) return ettin_occluder_create_box(bed->scene, node, bounds);
    ettin_node_set_scale(bed->scene, node, s->vector);
    return ettin_entity_create(bed->scene, node, bed->cube, NULL);
}

static void fill(testbed *bed, const step *s, slot *place, ettin_vec3 position) {
    ettin_object_destroy(bed->scene, place->object);
    ettin_node_destroy(bed->scene, place->node);
    place->node = ettin_node_create(bed->scene, &(ettin_node_desc){.position = position});
    place->object = create_object(bed, s, place->node);
}

static ettin_status set_masks(ettin_scene *scene, ettin_object object, uint32_t mask) {
    ettin_object_settings settings = ettin_object_configuration(scene, object);
    settings.query_mask = settings.visibility_mask = mask;
    return ettin_object_configure(scene, object, &settings);
}

static ettin_status change(testbed *bed, const step *s, slot target, ettin_vec3 point) {
    ettin_scene *scene = bed->scene;
    const ettin_node other = bed->slots[s->number % SLOT_COUNT].node;
    switch (s->kind) {
    case MOVE:
        return ettin_node_set_position(scene, target.node, point);
    case NUDGE:
        return ettin_node_translate(scene, target.node, point, ETTIN_SPACE_PARENT);
    case TURN:
        return ettin_node_set_orientation(scene, target.node,
                                          ettin_quat_from_axis_angle(s->vector, s->amount));
    case SCALE:
        return ettin_node_set_scale(scene, target.node, s->vector);
    case RESIZE:
        return ettin_custom_set_bounds(scene, target.object,
                                       box_around((ettin_vec3){0}, s->vector));
    case REPARENT:
        return ettin_node_set_parent(scene, target.node, other);
    case REATTACH:
        return ettin_object_attach(scene, target.object, other);
    case DETACH:
        return ettin_object_attach(scene, target.object, (ettin_node){0});
    case SET_MASKS:
        return set_masks(scene, target.object, s->number);
    case DESTROY_OBJECTS:
        return ettin_object_destroy(scene, target.object);
    default:
        return ettin_node_destroy(scene, target.node);
    }
}

void edit_slots(testbed *bed, const step *s) {
    for (uint32_t i = s->first; i < s->first + s->count; i++) {
        if (s->kind <= ADD_BLOCKS)
            fill(bed, s, &bed->slots[i], step_point_for(s, i));
        else
            change(bed, s, bed->slots[i], step_point_for(s, i));
    }
}
