// Lists a scene through the public API. What a new feature adds to a scene gets a line here, which
// says nothing while the feature is unused, so that the listings of released scenes stay true.
#include "listing.h"

enum { MOST_THINGS = 4096 };

typedef struct {
    ettin_scene *scene;
    FILE *facts, *losses;
    uint32_t node_numbers[MOST_THINGS]; // by index
    const void *resources[MOST_THINGS];
    uint32_t resource_count;
} lister;

#define SAY(...) fprintf(l->facts, __VA_ARGS__)
#define LOSE(...) (fprintf(l->losses, __VA_ARGS__), fputc('\n', l->losses))
#define WHOLE(value) SAY(" %s=%u", #value, (unsigned)(value))
#define FLOATS(value) say_floats(l, #value, &(value), sizeof(value))
#define ARRAY(array, count) say_floats(l, #array, array, (array) ? (count) * sizeof *(array) : 0)
#define OPTIONAL(array, count) ((array) && (count) ? ARRAY(array, count) : (void)0)
#define UNUSUAL(value, usual)                                                                      \
    (floats_differ(&(value), &(usual), sizeof(value)) ? FLOATS(value) : (void)0)

static bool floats_differ(const void *a, const void *b, size_t size) {
    for (size_t i = 0; i < size / sizeof(float); i++)
        if (((const float *)a)[i] != ((const float *)b)[i]) return true;
    return false;
}

static void say_floats(lister *l, const char *label, const void *floats, size_t size) {
    SAY(" %s", label);
    for (size_t i = 0; i < size / sizeof(float); i++) SAY(" ~%.9g", ((const float *)floats)[i]);
}

// A rotation and its negative are one.
static void say_pose(lister *l, ettin_pose pose, ettin_vec3 scale) {
    const ettin_transform transform = ettin_transform_compose(pose, scale);
    FLOATS(transform);
}

static uint32_t number_of(const lister *l, ettin_node node) {
    return ettin_node_exists(l->scene, node) ? l->node_numbers[node.index] : 0;
}

// Says which it is. True if it has not been met before.
static bool introduce(lister *l, const char *kind, const void *resource) {
    if (!resource) return SAY(" no %s", kind), false;
    uint32_t number = 0;
    while (number < l->resource_count && l->resources[number] != resource) number++;
    SAY("\n%s %u", kind, number);
    if (number < l->resource_count) return false;
    assert_true(number < MOST_THINGS);
    l->resources[l->resource_count++] = resource;
    return true;
}

static void say_resource_name(lister *l, const char *name) {
    SAY(" \"%s\"", *name == '/' ? strrchr(name, '/') + 1 : name);
}

static void list_texture(lister *l, const ettin_texture *texture) {
    const ettin_texture_desc *t = ettin_texture_describe(texture);
    if (t && !t->pixels) LOSE("the render target \"%s\"", t->name);
    const bool is_kept = t && t->pixels;
    if (!introduce(l, "texture", is_kept ? texture : NULL) || !is_kept) return;
    say_resource_name(l, t->name);
    WHOLE(t->width), WHOLE(t->height), WHOLE(t->wrap_u), WHOLE(t->wrap_v), WHOLE(t->nearest);
    for (size_t i = 0; i < (size_t)t->width * t->height * 4; i++) SAY(" %x", t->pixels[i]);
}

static void list_material(lister *l, const ettin_material *material) {
    if (!introduce(l, "material", material)) return;
    const ettin_material_desc *m = ettin_material_describe(material);
    say_resource_name(l, m->name);
    FLOATS(m->base_color), FLOATS(m->metallic), FLOATS(m->smoothness), FLOATS(m->emissive);
    WHOLE(m->alpha_mode), FLOATS(m->alpha_cutoff);
    WHOLE(m->two_sided), WHOLE(m->unlit), WHOLE(m->screen_mapped);
    const ettin_material_desc *usual = ettin_material_describe(NULL);
    if (m->specular_glossiness) WHOLE(m->specular_glossiness);
    UNUSUAL(m->specular, usual->specular), UNUSUAL(m->transmission, usual->transmission);
    for (ettin_map i = 0; i < ETTIN_MAP_COUNT; i++) {
        const ettin_mapping *mapping = &m->mappings[i];
        const ettin_texture_desc *map = ettin_texture_describe(ettin_material_map(m, i));
        const bool is_new = i > ETTIN_MAP_METALLIC_ROUGHNESS;
        if (mapping->lookup || (is_new && map && map->pixels)) WHOLE(i), WHOLE(mapping->lookup);
        UNUSUAL(mapping->transform, usual->mappings[i].transform);
        UNUSUAL(mapping->strength, usual->mappings[i].strength);
        if (!is_new || (map && map->pixels))
            list_texture(l, ettin_material_map(m, i));
        else if (map)
            LOSE("the render target \"%s\"", map->name);
    }
}

static void list_influences(lister *l, const ettin_influence *influences, uint32_t count) {
    for (uint32_t i = 0; influences && i < count; i++) {
        const uint16_t *joints = influences[i].joints;
        SAY(" joints %u %u %u %u", joints[0], joints[1], joints[2], joints[3]);
        say_floats(l, "part->influences[i].weights", influences[i].weights,
                   sizeof influences->weights);
    }
}

// No offsets are the same as offsets of zero.
static void list_morph(lister *l, ettin_morph morph, uint32_t count) {
    SAY("\nmorph");
    for (uint32_t i = 0; i < count; i++) {
        const ettin_vec3 step = morph.positions ? morph.positions[i] : (ettin_vec3){0};
        const ettin_vec3 turn = morph.normals ? morph.normals[i] : (ettin_vec3){0};
        FLOATS(step), FLOATS(turn);
    }
}

static void list_submesh(lister *l, const ettin_submesh *part, uint32_t morph_count) {
    const uint32_t count = part->vertex_count;
    SAY("\nsubmesh"), WHOLE(part->topology);
    ARRAY(part->positions, count), ARRAY(part->normals, count), OPTIONAL(part->tangents, count);
    ARRAY(part->uvs, count), OPTIONAL(part->second_uvs, count), ARRAY(part->colors, count);
    list_influences(l, part->influences, count);
    list_influences(l, part->more_influences, count);
    for (uint32_t i = 0; count && part->morphs && i < morph_count; i++)
        list_morph(l, part->morphs[i], count);
    SAY(" indices");
    for (uint32_t i = 0; i < part->index_count; i++) SAY(" %u", part->indices[i]);
    list_material(l, part->material);
}

static void list_mesh(lister *l, const ettin_mesh *mesh) {
    if (!introduce(l, "mesh", mesh)) return;
    const ettin_mesh_desc *desc = ettin_mesh_describe(mesh);
    say_resource_name(l, desc->name);
    FLOATS(*desc->bounds);
    for (uint32_t i = 0; i < desc->submesh_count; i++)
        list_submesh(l, &desc->submeshes[i], desc->morph_count);
    OPTIONAL(desc->morph_weights, desc->morph_count);
    for (uint32_t i = 0; i < desc->morph_count; i++) SAY(" \"%s\"", desc->morph_names[i]);
    for (uint32_t i = 1; i < ettin_mesh_lod_count(mesh); i++) {
        const ettin_lod level = ettin_mesh_lod(mesh, i);
        SAY("\nlevel"), FLOATS(level.screen_size), WHOLE(level.at_nearest_point);
        for (uint32_t part = 0; part < desc->submesh_count; part++) {
            const ettin_index_list list = level.submeshes[part];
            SAY(" indices");
            for (uint32_t j = 0; j < list.count; j++) SAY(" %u", list.indices[j]);
        }
    }
}

// The entity's own node stands in for a joint that the skin lacks.
static void list_entity(lister *l, ettin_object entity) {
    const ettin_skin_desc skin = ettin_entity_skin(l->scene, entity);
    const uint32_t needed = ettin_entity_joint_transforms(l->scene, entity, NULL, 0);
    const ettin_transform identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    for (uint32_t i = 0; i < needed; i++) {
        const bool exists = i < skin.joint_count && ettin_node_exists(l->scene, skin.joints[i]);
        const ettin_transform bind =
            exists && skin.inverse_binds ? skin.inverse_binds[i] : identity;
        SAY("\njoint %u",
            number_of(l, exists ? skin.joints[i] : ettin_object_node(l->scene, entity)));
        FLOATS(bind);
    }
    float weights[ETTIN_MAX_MORPHS];
    const uint32_t morphs = ettin_entity_morph_weights(l->scene, entity, weights, ETTIN_MAX_MORPHS);
    if (morphs) say_floats(l, "weights", weights, morphs * sizeof *weights);
    list_mesh(l, ettin_entity_mesh(l->scene, entity));
    list_material(l, ettin_entity_material(l->scene, entity));
}

static void list_light(lister *l, ettin_object object) {
    ettin_light_state state;
    assert_ok(ettin_light_describe(l->scene, object, &state));
    const ettin_light_desc *light = &state.desc;
    WHOLE(light->type), FLOATS(light->color), FLOATS(light->intensity), FLOATS(light->range);
    FLOATS(light->inner_angle), FLOATS(light->outer_angle);
}

static void list_billboards(lister *l, ettin_object object) {
    const ettin_billboard_set_desc *set = ettin_billboard_set_describe(l->scene, object);
    FLOATS(set->axis);
    for (uint32_t i = 0; i < set->count; i++) {
        const ettin_billboard *b = &set->billboards[i];
        SAY("\nbillboard"), FLOATS(b->position), FLOATS(b->size), FLOATS(b->color),
            FLOATS(b->rotation);
    }
    list_material(l, set->material);
}

static void list_occluder(lister *l, ettin_object object) {
    ettin_occluder_shape shape;
    assert_ok(ettin_occluder_describe(l->scene, object, &shape));
    const ettin_occluder_desc *flat = &shape.polygon;
    if (shape.is_box) FLOATS(shape.box);
    WHOLE(flat->one_sided), ARRAY(flat->outline.corners, flat->outline.corner_count);
    for (uint32_t i = 0; i < flat->hole_count; i++)
        ARRAY(flat->holes[i].corners, flat->holes[i].corner_count);
}

static void list_object(lister *l, ettin_object object) {
    const ettin_kind kind = ettin_object_kind(l->scene, object);
    if (kind == ETTIN_KIND_CUSTOM) return;
    const char *name = ettin_object_name(l->scene, object);
    const ettin_object_settings s = ettin_object_configuration(l->scene, object);
    const bool found_by_name = ettin_object_find(l->scene, name).index == object.index;
    SAY("\nobject \"%s\"", name), WHOLE(kind);
    WHOLE(s.visibility_mask), WHOLE(s.query_mask), FLOATS(s.draw_distance), WHOLE(s.priority);
    WHOLE(s.queue_group), WHOLE(s.visible), WHOLE(s.casts_shadows);
    if (s.occlusion) WHOLE(s.occlusion);
    const ettin_color tint = ettin_object_tint(l->scene, object);
    if (tint.r != 1 || tint.g != 1 || tint.b != 1 || tint.a != 1) FLOATS(tint);
    // Only these are sure to have no namesake that is lost, whose place another would take.
    if (strcmp(name, SAVED_OBJECT_NAME) == 0) WHOLE(found_by_name);
    if (kind == ETTIN_KIND_ENTITY) list_entity(l, object);
    if (kind == ETTIN_KIND_LIGHT) list_light(l, object);
    if (kind == ETTIN_KIND_BILLBOARD_SET) list_billboards(l, object);
    if (kind == ETTIN_KIND_OCCLUDER) list_occluder(l, object);
}

static void list_node(lister *l, ettin_node node) {
    const char *name = ettin_node_name(l->scene, node);
    const bool found_by_name = ettin_node_find(l->scene, name).index == node.index;
    SAY("\nnode %u \"%s\" below %u", number_of(l, node), name,
        number_of(l, ettin_node_parent(l->scene, node)));
    WHOLE(found_by_name);
    say_pose(l, ettin_node_pose(l->scene, node), ettin_node_scale(l->scene, node));
    if (ettin_node_user_data(l->scene, node)) LOSE("the user data pointer of node \"%s\"", name);
    ettin_property property;
    for (uint32_t i = 0; (property = ettin_node_property_at(l->scene, node, i)).key; i++)
        SAY("\nproperty \"%s\" \"%s\"", property.key, property.value);
    for (ettin_object object = ettin_node_first_object(l->scene, node); object.generation;
         object = ettin_object_next_on_node(l->scene, object))
        list_object(l, object);
}

static void list_camera(lister *l, const ettin_camera *camera) {
    const ettin_camera_desc c = ettin_camera_describe(camera);
    ettin_mat4 lens, view = {0}, projection = {0};
    ettin_depth_range range = 0;
    if (c.node.generation && !ettin_node_exists(l->scene, c.node))
        LOSE("the destroyed node of camera \"%s\"", ettin_camera_name(camera));
    assert_true(ettin_lens_projection(&c.lens, ETTIN_DEPTH_REVERSED, &lens));
    SAY("\ncamera \"%s\" on %u", ettin_camera_name(camera), number_of(l, c.node));
    say_pose(l, c.pose, (ettin_vec3){1, 1, 1});
    FLOATS(lens), FLOATS(c.reflection), FLOATS(c.clip), WHOLE(c.visibility_mask);
    FLOATS(c.lod_bias), FLOATS(c.draw_distance), FLOATS(c.min_screen_size);
    WHOLE(c.no_occlusion), WHOLE(c.shadow_casters_only), WHOLE(c.report_events);
    if (c.lod_by_distance) WHOLE(c.lod_by_distance);
    if (ettin_camera_get_matrices(camera, &view, &projection, &range))
        FLOATS(view), FLOATS(projection), WHOLE(range);
}

static void list_animation(lister *l, const ettin_animation *animation) {
    const ettin_animation_desc *desc = ettin_animation_describe(animation);
    const ettin_animation_state s = ettin_animation_get_state(animation);
    const float *weights = ettin_animation_track_weights(animation);
    SAY("\nanimation \"%s\"", desc->name), FLOATS(desc->length);
    WHOLE(s.enabled), WHOLE(s.loop), FLOATS(s.time), FLOATS(s.speed), FLOATS(s.weight),
        WHOLE(s.layer);
    for (uint32_t i = 0; i < desc->track_count; i++) {
        const ettin_track *t = &desc->tracks[i];
        if (!ettin_node_exists(l->scene, t->node)) continue;
        const size_t width = (size_t[]){3, 4, 3, 1}[t->target];
        const size_t values =
            (size_t)t->key_count * (t->interpolation == ETTIN_CUBIC_SPLINE ? 3 : 1);
        const float weight = weights ? weights[i] : 1;
        float rest[4] = {0};
        assert_ok(ettin_animation_get_rest(animation, i, rest));
        SAY("\ntrack of %u", number_of(l, t->node)), WHOLE(t->target), WHOLE(t->interpolation);
        if (t->morph) WHOLE(t->morph);
        ARRAY(t->times, t->key_count), ARRAY(t->values, values * width), FLOATS(rest),
            FLOATS(weight);
    }
}

static void list_environment(lister *l) {
    const ettin_environment e = ettin_scene_environment(l->scene);
    SAY("environment"), FLOATS(e.ambient);
    FLOATS(e.sky_zenith), FLOATS(e.sky_horizon), FLOATS(e.sky_ground);
    WHOLE(e.fog_mode), FLOATS(e.fog_color), FLOATS(e.fog_density);
    FLOATS(e.fog_start), FLOATS(e.fog_end);
    if (e.exposure) FLOATS(e.exposure);
    if (e.tone_mapping) WHOLE(e.tone_mapping);
    const ettin_quat unset = {0};
    UNUSUAL(e.sky_orientation, unset);
    for (int i = 0; i < ETTIN_SKY_FACES && e.sky_box[i]; i++) list_texture(l, e.sky_box[i]);
}

static void list_lost_objects(lister *l) {
    for (ettin_object each = {0}; (each = ettin_scene_next_object(l->scene, each)).generation;) {
        const ettin_kind kind = ettin_object_kind(l->scene, each);
        const char *name = ettin_object_name(l->scene, each);
        if (kind == ETTIN_KIND_CUSTOM)
            LOSE("the custom object");
        else if (!ettin_object_node(l->scene, each).generation)
            LOSE("the detached object \"%s\"", name);
        else if (ettin_object_user_data(l->scene, each))
            LOSE("the user data pointer of object \"%s\"", name);
    }
    if (ettin_scene_next_static_geometry(l->scene, NULL)) LOSE("static geometry");
}

static ettin_node added_top(ettin_scene *scene) {
    ettin_node node = ettin_node_first_child(scene, (ettin_node){0});
    for (; node.generation; node = ettin_node_next_sibling(scene, node)) {
        const ettin_vec3 at = ettin_node_pose(scene, node).position;
        if (ettin_node_is_load_top(scene, node) && !at.x && !at.y && !at.z) break;
    }
    return node;
}

static void list_nodes(lister *l) {
    const ettin_node origin = {0}, top = added_top(l->scene);
    uint32_t count = 0;
    for (ettin_node node = origin;
         (node = ettin_node_next_below(l->scene, origin, node)).generation;) {
        assert_true(node.index < MOST_THINGS);
        if (node.index != top.index) l->node_numbers[node.index] = ++count;
    }
    for (ettin_node node = origin;
         (node = ettin_node_next_below(l->scene, origin, node)).generation;)
        if (node.index != top.index) list_node(l, node);
}

scene_listing list_scene(ettin_scene *scene) {
    scene_listing result = {0};
    size_t sizes[2];
    lister l = {.scene = scene,
                .facts = open_memstream(&result.facts, &sizes[0]),
                .losses = open_memstream(&result.losses, &sizes[1])};
    list_lost_objects(&l);
    list_environment(&l);
    list_nodes(&l);
    for (const ettin_camera *each = NULL; (each = ettin_scene_next_camera(scene, each));)
        list_camera(&l, each);
    for (const ettin_animation *each = NULL; (each = ettin_scene_next_animation(scene, each));)
        list_animation(&l, each);
    fclose(l.facts);
    fclose(l.losses);
    return result;
}

void free_listing(scene_listing listing) {
    free(listing.facts);
    free(listing.losses);
}

void expect_same_facts(const char *expected, const char *actual) {
    const char *lines[] = {expected, actual};
    while (*expected && *expected == *actual) {
        if (*expected == '\n') lines[0] = expected, lines[1] = actual;
        actual++;
        if (*expected++ != '~') continue;
        const char *ends[2];
        const double a = ettin_parse_number(expected, &ends[0]);
        const double b = ettin_parse_number(actual, &ends[1]);
        if (a != b && !(fabs(a - b) <= 2e-6 * (1 + fabs(a)) && isfinite(a))) break;
        expected = ends[0], actual = ends[1];
    }
    if (*expected || *actual)
        fail_msg("expected \"%.30s\" in%.400s\nbut got \"%.30s\" in%.400s", expected, lines[0],
                 actual, lines[1]);
}

void expect_same_scene(ettin_scene *expected, ettin_scene *actual) {
    const scene_listing first = list_scene(expected), second = list_scene(actual);
    expect_same_facts(first.facts, second.facts);
    free_listing(first);
    free_listing(second);
}
