// The hierarchy, turned so that Y is up, with its cameras and lights.
#include "converter.h"

#include "importing/shading.h"

#include <assimp/cimport.h>
#include <math.h>
#include <string.h>

ettin_mat4 to_columns(const struct aiMatrix4x4 *m) {
    return (ettin_mat4){{{m->a1, m->b1, m->c1, 0},
                         {m->a2, m->b2, m->c2, 0},
                         {m->a3, m->b3, m->c3, 0},
                         {m->a4, m->b4, m->c4, 1}}};
}

static json_t *to_json(ettin_mat4 matrix) {
    float values[16];
    memcpy(values, &matrix, sizeof values);
    return numbers(values, 16);
}

int find_node(const converter *self, const struct aiString *name) {
    const json_t *index = json_object_get(self->node_indices, name->data);
    return index ? (int)json_integer_value(index) : -1;
}

static json_t *node_at(const converter *self, int index) {
    return json_array_get(json_object_get(self->gltf, "nodes"), (size_t)index);
}

static int get_setting(const struct aiMetadata *settings, const char *key, int fallback) {
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++)
        if (strcmp(settings->mKeys[i].data, key) == 0 && settings->mValues[i].mType == AI_INT32)
            return *(const int32_t *)settings->mValues[i].mData;
    return fallback;
}

// assimp turns a COLLADA file upright, but of an FBX file's axes it only takes note.
static ettin_mat4 root_matrix(const struct aiScene *scene) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    ettin_mat4 upright = {.columns[3][3] = 1};
    unsigned axes_seen = 0;
    for (int row = 0; row < 3; row++) {
        const int axis = get_setting(scene->mMetaData, keys[row][0], -1);
        if (axis < 0 || axis > 2) break;
        upright.columns[axis][row] = get_setting(scene->mMetaData, keys[row][1], 1) < 0 ? -1 : 1;
        axes_seen |= 1U << axis;
    }
    return axes_seen == 7 ? upright : to_columns(&scene->mRootNode->mTransformation);
}

typedef struct {
    const struct aiNode **nodes;
    size_t count, capacity;
} node_queue;

static int add_node(converter *self, node_queue *queue, const struct aiNode *source) {
    if (queue->count == queue->capacity) {
        queue->capacity = queue->capacity * 2 + 1;
        const struct aiNode **wider = allocate(queue->capacity, sizeof(struct aiNode *));
        if (queue->count) memcpy(wider, queue->nodes, queue->count * sizeof(struct aiNode *));
        free(queue->nodes);
        queue->nodes = wider;
    }
    queue->nodes[queue->count++] = source;
    const ettin_mat4 matrix =
        source->mParent ? to_columns(&source->mTransformation) : root_matrix(self->scene);
    const int index =
        add(self->gltf, "nodes",
            json_pack("{so so}", "name", text(source->mName.data), "matrix", to_json(matrix)));
    if (find_node(self, &source->mName) < 0)
        set(self->node_indices, source->mName.data, json_integer(index));
    return index;
}

static struct aiVector3D unit_cross(struct aiVector3D a, struct aiVector3D b) {
    struct aiVector3D product;
    aiVector3CrossProduct(&product, &a, &b);
    aiVector3NormalizeSafe(&product);
    return product;
}

// A child of the named node, which looks along `direction`. NULL if there is no such node.
static json_t *add_mount(converter *self, const struct aiString *name, struct aiVector3D position,
                         struct aiVector3D direction, struct aiVector3D up) {
    const int parent = find_node(self, name);
    if (parent < 0) return NULL;
    struct aiVector3D x = unit_cross(direction, up);
    if (!aiVector3Length(&x))
        x = unit_cross(direction, (struct aiVector3D){direction.z, -direction.x, direction.y + 1});
    if (!aiVector3Length(&x)) x.x = 1, direction.z = -1;
    const struct aiVector3D y = unit_cross(x, direction);
    const struct aiVector3D z = unit_cross(x, y);
    const ettin_mat4 matrix = {{{x.x, x.y, x.z, 0},
                                {y.x, y.y, y.z, 0},
                                {z.x, z.y, z.z, 0},
                                {position.x, position.y, position.z, 1}}};
    const int index = add(self->gltf, "nodes", json_pack("{so}", "matrix", to_json(matrix)));
    add(node_at(self, parent), "children", json_integer(index));
    return node_at(self, index);
}

static void convert_camera(converter *self, const struct aiCamera *source) {
    json_t *mount =
        add_mount(self, &source->mName, source->mPosition, source->mLookAt, source->mUp);
    if (!mount) return;
    // collada.c sends half the width as a negative angle, in degrees.
    const double half_width = -source->mHorizontalFOV / IMPORT_DEGREE;
    const bool orthographic = half_width > 0;
    const char *type = orthographic ? "orthographic" : "perspective";
    const float aspect = source->mAspect > 0 ? source->mAspect : 1;
    json_t *camera = json_pack("{so ss}", "name", text(source->mName.data), "type", type);
    json_t *lens = part(camera, type);
    set(lens, "znear", number(source->mClipPlaneNear));
    set(lens, "zfar", number(source->mClipPlaneFar));
    if (orthographic) {
        set(lens, "xmag", number(half_width));
        set(lens, "ymag", number(half_width / aspect));
    } else {
        // Despite assimp's header, its FBX and COLLADA readers give the whole angle.
        set(lens, "yfov", number(2 * atanf(tanf(source->mHorizontalFOV / 2) / aspect)));
        set(lens, "aspectRatio", number(aspect));
    }
    set(mount, "camera", json_integer(add(self->gltf, "cameras", camera)));
}

static ettin_vec3 world_position(const struct aiNode *node) {
    struct aiVector3D point = {0, 0, 0};
    for (; node; node = node->mParent) aiTransformVecByMatrix4(&point, &node->mTransformation);
    return (ettin_vec3){point.x, point.y, point.z};
}

static void convert_light(converter *self, const struct aiLight *source, const node_queue *queue) {
    static const char extension[] = "KHR_lights_punctual";
    const bool directional = source->mType == aiLightSource_DIRECTIONAL;
    const bool spot = source->mType == aiLightSource_SPOT;
    const struct aiColor3D ambient = source->mColorAmbient;
    if (source->mType == aiLightSource_AMBIENT && ambient.r + ambient.g + ambient.b <= 0) return;
    if (!directional && !spot && source->mType != aiLightSource_POINT) {
        say(MARK_LEFT_OUT, "the %s light \"%s\"",
            source->mType == aiLightSource_AMBIENT ? "ambient" : "area", source->mName.data);
        return;
    }
    json_t *mount =
        add_mount(self, &source->mName, source->mPosition, source->mDirection, source->mUp);
    if (!mount) return;
    const ettin_vec3 place = world_position(queue->nodes[find_node(self, &source->mName)]);
    const light_falloff falloff = {source->mAttenuationConstant, source->mAttenuationLinear,
                                   source->mAttenuationQuadratic};
    const float intensity = directional ? 1 : match_falloff(falloff, 0, place);
    const struct aiColor3D color = source->mColorDiffuse;
    json_t *light = json_pack("{so ss so so}", "name", text(source->mName.data), "type",
                              directional ? "directional"
                              : spot      ? "spot"
                                          : "point",
                              "color", numbers((float[]){color.r, color.g, color.b}, 3),
                              "intensity", number(intensity * ETTIN_PI));
    if (spot)
        set(light, "spot",
            json_pack("{so so}", "innerConeAngle", number(source->mAngleInnerCone / 2),
                      "outerConeAngle", number(source->mAngleOuterCone / 2)));
    const int index = add(part(part(self->gltf, "extensions"), extension), "lights", light);
    set(part(part(mount, "extensions"), extension), "light", json_integer(index));
}

void convert_nodes(converter *self) {
    const struct aiScene *scene = self->scene;
    node_queue queue = {0};
    add_node(self, &queue, scene->mRootNode);
    note_animated_nodes(self);
    for (size_t i = 0; i < queue.count; i++)
        for (unsigned j = 0; j < queue.nodes[i]->mNumChildren; j++)
            add(node_at(self, (int)i), "children",
                json_integer(
                    add_node(self, &queue, fold_chain(self, queue.nodes[i]->mChildren[j]))));
    // Only now can bones be found by name.
    for (size_t i = 0; i < queue.count; i++)
        convert_node_meshes(self, queue.nodes[i], (int)i, node_at(self, (int)i));
    for (unsigned i = 0; i < scene->mNumCameras; i++) convert_camera(self, scene->mCameras[i]);
    for (unsigned i = 0; i < scene->mNumLights; i++) convert_light(self, scene->mLights[i], &queue);
    free(queue.nodes);
}
