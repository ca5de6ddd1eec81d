// What the importers' tests share.
#include "formats.h"

const uint8_t two_pixel_png[] = {
    0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A, 0x00, 0x00, 0x00, 0x0D, 0x49, 0x48,
    0x44, 0x52, 0x00, 0x00, 0x00, 0x02, 0x00, 0x00, 0x00, 0x01, 0x08, 0x02, 0x00, 0x00,
    0x00, 0x7B, 0x40, 0xE8, 0xDD, 0x00, 0x00, 0x00, 0x0D, 0x49, 0x44, 0x41, 0x54, 0x78,
    0x9C, 0x63, 0xF8, 0xCF, 0x00, 0x04, 0xFF, 0x01, 0x07, 0x00, 0x01, 0xFF, 0xE2, 0x23,
    0x9E, 0x59, 0x00, 0x00, 0x00, 0x00, 0x49, 0x45, 0x4E, 0x44, 0xAE, 0x42, 0x60, 0x82};

int formats_set_up(void **state) {
    const int result = sandbox_set_up(state);
    restart(*state, (ettin_root_desc){0});
    return result;
}

// Frees the text.
static path_text put_requoted(sandbox *box, const char *name, char *text) {
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    const path_text path = put_text(box, name, text);
    free(text);
    return path;
}

path_text put_format(sandbox *box, const char *name, const char *format, ...) {
    enum { ROOM = 1 << 14 };
    char *text = malloc(ROOM);
    va_list arguments;
    va_start(arguments, format);
    assert_in_range(vsnprintf(text, ROOM, format, arguments), 0, ROOM - 1);
    va_end(arguments);
    return put_requoted(box, name, text);
}

path_text put_repeated(sandbox *box, const char *name, const char *start, const char *repeated,
                       uint32_t count, const char *end) {
    const size_t length = strlen(repeated);
    const bool numbered = strchr(repeated, '%');
    char *text = malloc(strlen(start) + (length + (numbered ? 20 : 0)) * count + strlen(end) + 1);
    char *at = text + sprintf(text, "%s", start);
    for (uint32_t i = 1; i <= count; i++)
        at = numbered ? at + sprintf(at, repeated, i, i)
                      : (char *)memcpy(at, repeated, length) + length;
    sprintf(at, "%s", end);
    return put_requoted(box, name, text);
}

path_text put_png(sandbox *box, const char *name) {
    return put_bytes(box, name, two_pixel_png, sizeof two_pixel_png);
}

ettin_bytes read_whole(sandbox *box, path_text path) {
    ettin_bytes bytes;
    assert_ok(ettin_file_read(box->root, path.text, SIZE_MAX, &bytes));
    return bytes;
}

path_text put_seed(sandbox *box, const char *seed) {
    path_text path;
    snprintf(path.text, sizeof path.text, SEEDS "%s", seed);
    const ettin_bytes bytes = read_whole(box, path);
    path = put_bytes(box, strchr(seed, '/') + 1, bytes.data, bytes.size);
    ettin_free(box->root, bytes.data);
    return path;
}

void put_companions(sandbox *box) {
    put_seed(box, "mesh/parts.mesh");
    put_seed(box, "material/inherited.material");
    put_seed(box, "skeleton/a.skeleton");
    put_png(box, "other.png");
    put_png(box, "pane.png");
}

path_text put_level(sandbox *box) {
    put_companions(box);
    return put_seed(box, "dot_scene/ettin.scene");
}

bool note_progress(void *user, float done) {
    progress_log *log = user;
    assert_true(done >= log->done);
    log->longest_step = fmaxf(log->longest_step, done - log->done);
    log->done = done;
    return ++log->reports != log->cancel_at;
}

ettin_scene *load(sandbox *box, path_text path) {
    ettin_scene *scene = ettin_scene_create(box->root, "quadtree");
    forget_log(box);
    if (ettin_scene_load(scene, path.text, NULL, NULL) != ETTIN_OK) fail_msg("%s", box->trouble);
    return scene;
}

static const ettin_environment own_environment = {.ambient = {0.125F, 0.25F, 0.375F, 1}};

ettin_scene *create_lived_in_scene(sandbox *box) {
    ettin_scene *scene = ettin_scene_create(box->root, "quadtree");
    ettin_mesh *mesh = ettin_mesh_create_box(box->root, (ettin_box){{0, 0, -9}, {1, 1, -8}}, NULL);
    ettin_node_create(scene, &(ettin_node_desc){.name = "resident", .mesh = mesh});
    ettin_mesh_destroy(mesh);
    ettin_camera_create(scene, "resident", NULL);
    assert_ok(ettin_scene_set_environment(scene, &own_environment));
    return scene;
}

void expect_untouched(ettin_scene *scene) {
    const ettin_scene_counts counts = ettin_scene_count(scene);
    assert_int_equal(counts.nodes, 1);
    assert_int_equal(counts.triangles, 12);
    assert_int_equal(counts.lights + counts.billboard_sets + counts.occluders, 0);
    assert_null(ettin_scene_next_animation(scene, NULL));
    assert_near(ettin_scene_environment(scene).ambient.b, own_environment.ambient.b, 0);

    ettin_camera *camera = ettin_camera_find(scene, "resident");
    assert_null(ettin_scene_next_camera(scene, camera));
    assert_true(camera_keeps(camera, object_on(scene, "resident")));
}

uint32_t count_lines(const char *text) {
    uint32_t count = 0;
    for (; *text; text++) count += *text == '\n';
    return count;
}

void expect_refusal(sandbox *box, path_text path, ettin_status status, const char *cause) {
    ettin_scene *scene = create_lived_in_scene(box);
    forget_log(box);
    const ettin_status actual = ettin_scene_load(scene, path.text, NULL, NULL);
    assert_contains(box->trouble, cause);
    assert_contains(box->trouble, path.text);
    if (count_lines(box->trouble) != 1) fail_msg("more than one message: %s", box->trouble);
    assert_int_equal(actual, status);
    expect_untouched(scene);
    ettin_scene_destroy(scene);
}

ettin_node node_named(ettin_scene *scene, const char *name) {
    const ettin_node node = ettin_node_find(scene, name);
    if (!node.generation) fail_msg("no node is called \"%s\"", name);
    return node;
}

ettin_vec3 world_point(ettin_scene *scene, const char *name, ettin_vec3 local) {
    return ettin_transform_point(ettin_node_world_transform(scene, node_named(scene, name)), local);
}

ettin_vec3 world_position(ettin_scene *scene, const char *name) {
    return world_point(scene, name, (ettin_vec3){0});
}

ettin_object object_on(ettin_scene *scene, const char *name) {
    const ettin_object object = ettin_node_first_object(scene, node_named(scene, name));
    if (!object.generation) fail_msg("node \"%s\" carries nothing", name);
    return object;
}

const ettin_submesh *part_on(ettin_scene *scene, const char *name, uint32_t index) {
    const ettin_mesh_desc *mesh =
        ettin_mesh_describe(ettin_entity_mesh(scene, object_on(scene, name)));
    assert_true(index < mesh->submesh_count);
    return &mesh->submeshes[index];
}

const ettin_material_desc *material_on(ettin_scene *scene, const char *name, uint32_t index) {
    const ettin_material *own = ettin_entity_material(scene, object_on(scene, name));
    return ettin_material_describe(own ? own : part_on(scene, name, index)->material);
}

ettin_light_state light_named(ettin_scene *scene, const char *name) {
    ettin_light_state light;
    assert_ok(ettin_light_describe(scene, ettin_object_find(scene, name), &light));
    return light;
}

void pose_at(ettin_scene *scene, const char *animation, float time) {
    ettin_animation *found = ettin_animation_find(scene, animation);
    const ettin_animation_state held = {.enabled = true, .time = time, .weight = 1};
    assert_ok(ettin_animation_set_state(found, &held));
    assert_ok(ettin_scene_animate(scene, 0));
}

path_text list_indices(const ettin_submesh *part) {
    path_text list = {""};
    for (size_t i = 0, used = 0; i < part->index_count; i++)
        used +=
            (size_t)snprintf(list.text + used, sizeof list.text - used, "%u ", part->indices[i]);
    return list;
}
