// Picks the suns and lists the lamps.
//
// Lamps are summed in the order of their items, and one that does not reach a pixel adds exactly
// nothing, so the picture does not depend on which of those the cull kept.
#include "lights.h"

#include "vectors.h"

typedef struct {
    vec3s color, direction;
    bool casts_shadows;
} sun;

typedef struct {
    sun brightest[MAX_SUNS + 1]; // the last place is for one on its way out
    uint32_t count, seen;
} sun_list;

static vec3s color_of(const ettin_light_desc *light) {
    return glms_vec3_scale((vec3s){{light->color.r, light->color.g, light->color.b}},
                           light->intensity);
}

static bool outshines(const sun *a, const sun *b) {
    if (a->casts_shadows != b->casts_shadows) return a->casts_shadows;
    const vec3s luminance = {{0.2126F, 0.7152F, 0.0722F}};
    return glms_vec3_dot(a->color, luminance) > glms_vec3_dot(b->color, luminance);
}

static void add_sun(sun_list *suns, sun added) {
    uint32_t place = suns->count;
    for (; place && outshines(&added, &suns->brightest[place - 1]); place--)
        suns->brightest[place] = suns->brightest[place - 1];
    suns->brightest[place] = added;
    if (suns->count < MAX_SUNS) suns->count++;
    suns->seen++;
}

static gl_lamp make_lamp(const ettin_light_state *light, ettin_vec3 eye) {
    gl_lamp lamp = {
        .position = from_glm(glms_vec3_sub(to_glm(light->position), to_glm(eye))),
        .range = glm_clamp(light->desc.range, 1e-15F, 1e15F), // so that its square is a float
        .color = from_glm(color_of(&light->desc)),
        .cone_offset = 1,
    };
    if (light->desc.type != ETTIN_LIGHT_SPOT) return lamp;

    const float outer = cosf(light->desc.outer_angle);
    const float steepness = 1 / fmaxf(cosf(light->desc.inner_angle) - outer, 1e-4F);
    lamp.cone_axis = from_glm(glms_vec3_scale(to_glm(light->direction), -steepness));
    lamp.cone_offset = -outer * steepness;
    return lamp;
}

static ettin_status gather(ettin_root *root, gl_lights *lights, const ettin_queue *queue,
                           ettin_vec3 eye, sun_list *suns) {
    TRY(gl_sorter_reserve(root, &lights->sorter, queue->light_count));
    TRY(ETTIN_RESERVE(root, lights->lamps, lights->lamp_capacity, queue->light_count));
    const uint32_t *items =
        gl_sorter_sort_items(&lights->sorter, queue->lights, queue->light_count);
    const float exposure = ettin_scene_environment(queue->scene).exposure;
    lights->lamp_count = 0;
    for (uint32_t i = 0; i < queue->light_count; i++) {
        const ettin_object object = ettin_queue_object(queue, items[i]);
        if (!object.generation || !ettin_object_node(queue->scene, object).generation) continue;
        ettin_light_state light;
        TRY(ettin_light_describe(queue->scene, object, &light));
        if (exposure > 0) light.desc.intensity *= exposure;
        if (light.desc.type == ETTIN_LIGHT_DIRECTIONAL) {
            add_sun(suns, (sun){color_of(&light.desc), to_glm(light.direction),
                                ettin_object_configuration(queue->scene, object).casts_shadows});
            continue;
        }
        const gl_lamp lamp = make_lamp(&light, eye);
        if (isfinite(glms_vec3_norm2(to_glm(lamp.position))))
            lights->lamps[lights->lamp_count++] = lamp;
    }
    return ETTIN_OK;
}

static ettin_status upload_lamps(const gl_device *device, gl_lights *lights, gl_view_block *block) {
    gl_lamp_grid *grid = &lights->grid;
    TRY(gl_lamp_grid_build(device->root, grid, lights->lamps, lights->lamp_count));
    for (int axis = 0; axis < 3; axis++) block->grid_mask[axis] = grid->mask[axis];
    block->grid_scale = grid->scale;
    TRY(gl_table_fill(device, &lights->lamp_table, UNIT_LAMPS, GL_RGBA32F, lights->lamps,
                      lights->lamp_count * sizeof *lights->lamps));
    return gl_table_fill(device, &lights->grid_table, UNIT_LAMP_GRID, GL_R32I, grid->table,
                         grid->size * sizeof *grid->table);
}

ettin_status gl_lights_prepare(const gl_device *device, gl_lights *lights, const ettin_queue *queue,
                               gl_view_block *block, gl_features *features) {
    sun_list suns = {0};
    TRY(gather(device->root, lights, queue, block->eye, &suns));
    for (uint32_t i = 0; i < suns.count; i++) {
        block->to_sun[i].xyz = from_glm(glms_vec3_negate(suns.brightest[i].direction));
        block->sun_color[i].xyz = from_glm(suns.brightest[i].color);
    }
    *features |= suns.count * ONE_SUN;
    if (suns.brightest[0].casts_shadows) *features |= FEATURE(SHADOWS);

    // The scene decides, not the queue: a shader built another way may round another way.
    if (ettin_scene_count(queue->scene).lights <= suns.seen) return ETTIN_OK;
    *features |= FEATURE(LAMPS);
    return upload_lamps(device, lights, block);
}

void gl_lights_release(const gl_device *device, gl_lights *lights) {
    ettin_free(device->root, lights->lamps);
    ettin_free(device->root, lights->grid.table);
    gl_sorter_release(device->root, &lights->sorter);
    gl_table_release(device, &lights->lamp_table);
    gl_table_release(device, &lights->grid_table);
}
