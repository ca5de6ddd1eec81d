// Lights, and the space that each can reach.
#include "scene/objects/light.h"

#include "base/finite.h"
#include "cull/vec3d.h"
#include "resource/resources.h"
#include "scene/store/copying.h"
#include "scene/store/object_table.h"

#include <float.h>
#include <math.h>

// A light with no range of its own ends where it has faded to this.
#define FAINTEST_LIGHT (1.0 / 256)

typedef struct {
    ettin_detail detail;
    ettin_light_desc desc;
} light_detail;

static ettin_light_state place_light(const light_detail *light, const ettin_transform *world) {
    const vec3d back = vec3d_normalize(vec3d_column(world, 2));
    const vec3d forward = vec3d_is_zero(back) ? (vec3d){0, 0, -1} : vec3d_scale(back, -1);
    return (ettin_light_state){light->desc, vec3d_round(vec3d_column(world, 3)),
                               vec3d_round(forward)};
}

// How far a unit cone with a round end reaches along an axis. `along` is the cosine between the
// axis and the cone's own.
static double cone_reach(double along, double cosine, double sine) {
    if (along >= cosine) return 1;
    return fmax(0, along * cosine + sqrt(fmax(0, 1 - along * along)) * sine);
}

static vec3d cone_reaches(vec3d direction, double cosine, double sine) {
    return (vec3d){cone_reach(direction.x, cosine, sine), cone_reach(direction.y, cosine, sine),
                   cone_reach(direction.z, cosine, sine)};
}

static ettin_box measure_light(const ettin_scene *scene, uint32_t item,
                               const ettin_transform *world) {
    const light_detail *light = ettin_detail_of(scene, item);
    if (light->desc.type == ETTIN_LIGHT_DIRECTIONAL) return ettin_box_infinite();
    vec3d below = {1, 1, 1}, above = {1, 1, 1};
    if (light->desc.type == ETTIN_LIGHT_SPOT) {
        const vec3d direction = vec3d_normalize(vec3d_from(place_light(light, world).direction));
        const double angle = light->desc.outer_angle, cosine = cos(angle), sine = sin(angle);
        below = cone_reaches(vec3d_scale(direction, -1), cosine, sine);
        above = cone_reaches(direction, cosine, sine);
    }
    const vec3d position = vec3d_column(world, 3);
    return (ettin_box){vec3d_round(vec3d_add_scaled(position, below, -light->desc.range)),
                       vec3d_round(vec3d_add_scaled(position, above, light->desc.range))};
}

static ettin_status copy_light(const ettin_copying *copying, uint32_t item, ettin_node node,
                               ettin_object *copy) {
    light_detail *light = ettin_allocate(copying->to->root, 1, sizeof *light);
    if (!light) return ETTIN_OUT_OF_MEMORY;
    *light = *(const light_detail *)ettin_detail_of(copying->from, item);
    return ettin_copying_make(copying, item, node, &light->detail, copy);
}

static const ettin_detail_class light_class = {measure_light, ettin_detail_free,
                                               .copy = copy_light};

static ettin_light_desc with_defaults(ettin_light_desc desc) {
    if (!desc.literal) desc.color = ettin_color_or_white(desc.color);
    if (!desc.literal && desc.intensity == 0) desc.intensity = 1;
    if (!(desc.literal && desc.type == ETTIN_LIGHT_SPOT) && desc.outer_angle == 0)
        desc.outer_angle = (float)ETTIN_PI / 4;
    desc.literal = true;
    const double peak = fmaxf(desc.color.r, fmaxf(desc.color.g, desc.color.b));
    if (desc.range == 0)
        desc.range = (float)fmin(sqrt(fmax(peak * desc.intensity / FAINTEST_LIGHT, 0)), FLT_MAX);
    return desc;
}

static const char *light_fault(const ettin_light_desc *desc) {
    const float values[] = {desc->intensity, desc->range, desc->inner_angle, desc->outer_angle};
    if ((unsigned)desc->type > ETTIN_LIGHT_DIRECTIONAL) return "type is unknown";
    if (!ETTIN_IS_FINITE(values) || !ETTIN_IS_FINITE(desc->color)) return "values must be finite";
    if (desc->intensity < 0 || desc->range < 0) return "intensity and range cannot be negative";
    if (desc->inner_angle < 0 || desc->inner_angle > desc->outer_angle ||
        desc->outer_angle > (float)ETTIN_PI)
        return "angles must rise from zero through inner and outer to pi";
    return NULL;
}

static ettin_status read_desc(ettin_root *root, const ettin_light_desc *given,
                              ettin_light_desc *desc) {
    const ettin_light_desc filled = with_defaults(given ? *given : (ettin_light_desc){0});
    const char *fault = light_fault(&filled);
    if (fault) return ettin_fail(root, ETTIN_INVALID, "a light's %s", fault);
    *desc = filled;
    return ETTIN_OK;
}

ettin_object ettin_light_create(ettin_scene *scene, ettin_node node, const ettin_light_desc *desc) {
    ettin_object object = {0};
    if (ettin_check_edit(scene) != ETTIN_OK) return object;
    light_detail *light = ettin_allocate(scene->root, 1, sizeof *light);
    if (!light) return object;
    light->detail.class = &light_class;
    const ettin_style_key key = ettin_style_key_default(ETTIN_KIND_LIGHT);
    if (read_desc(scene->root, desc, &light->desc) != ETTIN_OK ||
        ettin_object_make(scene, node, &key, &light->detail, &object) != ETTIN_OK)
        ettin_detail_free(scene, &light->detail);
    return object;
}

ettin_status ettin_light_edit(ettin_scene *scene, ettin_object light,
                              const ettin_light_desc *desc) {
    ETTIN_TRY(ettin_check_object_edit(scene, light, ETTIN_KIND_LIGHT));
    light_detail *detail = ettin_detail_of(scene, light.index);
    ETTIN_TRY(read_desc(scene->root, desc, &detail->desc));
    ettin_object_touch(scene, light.index);
    return ETTIN_OK;
}

ettin_light_state ettin_light_state_of(const ettin_scene *scene, uint32_t item) {
    return place_light(ettin_detail_of(scene, item),
                       &scene->nodes.frames[scene->objects.records[item].node].world);
}

ettin_status ettin_light_describe(ettin_scene *scene, ettin_object light,
                                  ettin_light_state *state) {
    ETTIN_TRY(ettin_check_object(scene, light, ETTIN_KIND_LIGHT));
    if (!state) return ettin_fail(scene->root, ETTIN_INVALID, "the light's state is NULL");
    ETTIN_TRY(ettin_scene_update(scene));
    *state = ettin_light_state_of(scene, light.index);
    return ETTIN_OK;
}
