// A root with one of everything in it, and a callback of each kind.
#include "stage.h"

#include <string.h>

// Most callbacks have no user data to carry it.
static stage *current;

static void called_back(callback_kind kind) {
    if (current->intrude_in != kind) return;
    current->intrude_in = IN_NO_CALLBACK;
    current->intrude(current);
}

static void *reallocate(void *user, void *block, size_t size) {
    called_back(IN_ALLOCATOR);
    if (!current->is_on_threads) return scarcity_reallocate(user, block, size);
    return reallocate_unwatched(user, block, size);
}

static void write_log(void *user, ettin_log_level level, const char *message) {
    scarcity_ignore_log(user, level, message);
    called_back(IN_LOGGER);
}

static void parallel_for(void *user, ettin_task *task, void *context, size_t count) {
    (void)user;
    called_back(IN_PARALLEL_UPDATE);
    called_back(IN_PARALLEL_POSES);
    for (size_t i = 0; i < count; i++) task(context, i);
}

// The spy is the flat manager, but for telling of each call.
static const ettin_manager_factory *flat_factory;
static const ettin_manager_vtable *flat;

static ettin_status spy_update_bounds(ettin_manager *manager, const ettin_changes *changes) {
    called_back(IN_UPDATE_BOUNDS);
    return flat->update_bounds(manager, changes);
}

static void spy_remove(ettin_manager *manager, void *nodes, uint32_t item) {
    called_back(IN_REMOVE);
    flat->remove(manager, nodes, item);
}

static void spy_walk(const ettin_manager *manager, ettin_search *search) {
    called_back(IN_WALK);
    flat->walk(manager, search);
}

static void spy_find_visible(const ettin_manager *manager, void *camera, ettin_search *search) {
    (void)camera;
    called_back(IN_FIND_VISIBLE);
    flat->walk(manager, search);
}

static void spy_describe_cells(const ettin_manager *manager, const ettin_cell_sink *sink) {
    (void)manager;
    sink->add(sink->user, &(ettin_cell){0});
}

static ettin_manager *spy_create(ettin_root *root, const char *name, const double *values) {
    static ettin_manager_vtable vtable = {
        sizeof vtable,    .update_bounds = spy_update_bounds, .remove = spy_remove,
        .walk = spy_walk, .find_visible = spy_find_visible,   .describe_cells = spy_describe_cells};
    called_back(IN_CREATE_INSTANCE);
    flat_factory = ettin_root_find_factory(root, "flat");
    ettin_manager *manager = flat_factory->create_instance(root, name, values);
    if (!manager) return NULL;
    flat = manager->vtable;
    vtable.node_size = flat->node_size;
    manager->vtable = &vtable;
    return manager;
}

static void spy_destroy(ettin_manager *manager) {
    called_back(IN_DESTROY_INSTANCE);
    flat_factory->destroy_instance(manager);
}

static ettin_status load(ettin_import *import) {
    if (current->while_loading) current->while_loading(import, current->user);
    return ETTIN_OK;
}

static ettin_status save(ettin_scene *scene, const char *path) {
    (void)scene, (void)path;
    return ETTIN_OK;
}

static bool recognises(const void *bytes, size_t size) { return size && *(const char *)bytes; }

static ettin_status measure(ettin_root *root, const char *name, const void *bytes, size_t size,
                            ettin_image *image) {
    (void)root, (void)name, (void)bytes, (void)size;
    *image = (ettin_image){1, 1};
    return ETTIN_OK;
}

static ettin_status decode(ettin_root *root, const char *name, const void *bytes, size_t size,
                           ettin_image *image) {
    (void)name, (void)bytes, (void)size;
    called_back(IN_IMAGE_CODEC);
    *image = (ettin_image){1, 1, ettin_allocate(root, 1, 4)};
    return image->pixels ? ETTIN_OK : ETTIN_OUT_OF_MEMORY;
}

static ettin_status generate_lods(ettin_root *root, ettin_mesh *mesh, uint32_t count) {
    (void)root, (void)count;
    return ettin_mesh_set_lods(mesh, &(ettin_lod){0.1F, ettin_mesh_lod(mesh, 0).submeshes}, 1);
}

static ettin_renderer *create_renderer(ettin_root *root, const ettin_renderer_desc *desc) {
    (void)root, (void)desc;
    static ettin_renderer renderers[3];
    return &renderers[(current->drawing != NULL) + (current->drawn != NULL)];
}

static void destroy_renderer(ettin_renderer *renderer) { (void)renderer; }

static ettin_status end_frame(ettin_renderer *renderer) {
    (void)renderer;
    return ETTIN_OK;
}

static ettin_status begin_frame(ettin_renderer *renderer, uint32_t width, uint32_t height) {
    (void)width, (void)height;
    return end_frame(renderer);
}

static ettin_status draw_view(ettin_renderer *renderer, const ettin_render_view *view) {
    (void)view;
    return end_frame(renderer);
}

static ettin_status draw_overlay(ettin_renderer *renderer, const ettin_overlay_vertex *vertices,
                                 uint32_t count, const ettin_texture *texture) {
    (void)vertices, (void)count, (void)texture;
    return end_frame(renderer);
}

static ettin_status read_pixels(ettin_renderer *renderer, uint8_t *pixels) {
    *pixels = 0;
    return end_frame(renderer);
}

static void release_custom(void *user_data) {
    (void)user_data;
    called_back(IN_CUSTOM_RELEASE);
}

static void add_cell(void *user, const ettin_cell *cell) {
    (void)user, (void)cell;
    called_back(IN_CELL_SINK);
}

void stage_visit_polygon(void *user, ettin_polygon polygon) {
    (void)user, (void)polygon;
    called_back(IN_POLYGON_VISITOR);
}

void stage_hear_freed(void *user, uint64_t id) {
    (void)user, (void)id;
    called_back(IN_RESOURCE_LISTENER);
}

static bool report_progress(void *user, float done) {
    (void)user, (void)done;
    called_back(IN_PROGRESS);
    return true;
}

static const char *const extensions[] = {"mock", NULL};
static const char *const marker_types[] = {"mark", NULL};

#define FACTORY(name)                                                                              \
    { sizeof(ettin_manager_factory), {name, ""}, NULL, 0, spy_create, spy_destroy, marker_types }
#define IMPORTER(name)                                                                             \
    { sizeof(ettin_importer), name, extensions, load, save }
#define CODEC(name)                                                                                \
    { sizeof(ettin_image_codec), name, recognises, measure, decode }
#define SIMPLIFIER(name)                                                                           \
    { sizeof(ettin_mesh_simplifier), name, generate_lods }
#define RENDER_SYSTEM(name)                                                                        \
    {                                                                                              \
        sizeof(ettin_render_system), name, create_renderer, destroy_renderer, begin_frame,         \
            draw_view, draw_overlay, end_frame, read_pixels                                        \
    }

// The stage's scene file is also an archive, in which any name is a file that cannot be read.
static bool recognise_archive(const void *start, size_t size) {
    return size && *(const char *)start == 'a';
}

static bool find_entry(void *user, const char *archive, const char *name,
                       ettin_archive_entry *entry) {
    (void)user, (void)archive, (void)name, (void)entry;
    return true;
}

static ettin_status list_entries(void *user, const char *archive, const char *name,
                                 ettin_bytes *names) {
    (void)user, (void)archive, (void)name, (void)names;
    return ETTIN_NOT_FOUND;
}

static ettin_status read_entry(void *user, const char *archive, const char *name, size_t limit,
                               ettin_bytes *bytes) {
    (void)limit;
    return list_entries(user, archive, name, bytes);
}

#define ARCHIVE_FORMAT(name)                                                                       \
    {                                                                                              \
        sizeof(ettin_archive_format), name, NULL, recognise_archive, find_entry, list_entries,     \
            read_entry                                                                             \
    }

const ettin_archive_format stage_archive_format = ARCHIVE_FORMAT("new");
const ettin_manager_factory stage_factory = FACTORY("new");
const ettin_importer stage_importer = IMPORTER("new");
const ettin_image_codec stage_codec = CODEC("new");
const ettin_mesh_simplifier stage_simplifier = SIMPLIFIER("new");
const ettin_render_system stage_render_system = RENDER_SYSTEM("new");
const ettin_custom_type stage_custom_type = {"custom", false, release_custom};
const ettin_cell_sink stage_cell_sink = {add_cell};

static void add_services(ettin_root *root) {
    static const ettin_manager_factory spy_factory = FACTORY("spy"), unused = FACTORY("unused");
    static const ettin_importer importer = IMPORTER("mock");
    static const ettin_image_codec codec = CODEC("mock");
    static const ettin_archive_format archive_format = ARCHIVE_FORMAT("mock");
    static const ettin_mesh_simplifier simplifier = SIMPLIFIER("mock");
    static const ettin_render_system render_system = RENDER_SYSTEM("mock");
    static const ettin_plugin idle = {ETTIN_ABI_MAJOR, ETTIN_ABI_MINOR, sizeof idle, "idle"};
    assert_ok(ettin_root_load_plugin(root, "Plugin_QuadtreeSceneManager"));
    assert_ok(ettin_root_install_plugin(root, &idle));
    assert_ok(ettin_root_add_factory(root, &spy_factory));
    assert_ok(ettin_root_add_factory(root, &unused));
    assert_ok(ettin_root_add_importer(root, &importer));
    assert_ok(ettin_root_add_image_codec(root, &codec));
    assert_ok(ettin_root_add_archive_format(root, &archive_format));
    assert_ok(ettin_root_add_mesh_simplifier(root, &simplifier));
    assert_ok(ettin_root_add_render_system(root, &render_system));
    assert_ok(ettin_root_add_resource_listener(root, stage_hear_freed, NULL));
    assert_ok(ettin_root_add_resource_folder(root, STAGE_FOLDER));
}

static void write_files(ettin_root *root) {
    static const char *const files[][2] = {
        {STAGE_SCENE_FILE, "anything"},
        {STAGE_PLUGINS_FILE, "Plugin=Plugin_OctreeSceneManager"},
        {STAGE_RESOURCES_FILE, "[General]\nFileSystem=.."},
    };
    static bool written;
    assert_ok(ettin_folder_create(root, STAGE_FOLDER));
    for (size_t i = 0; i < sizeof files / sizeof *files && !written; i++)
        assert_ok(ettin_file_write(root, files[i][0], files[i][1], strlen(files[i][1])));
    written = true;
}

static const ettin_box unit_box = {{-1, -1, -1}, {1, 1, 1}};

static ettin_texture *make_texture(ettin_root *root) {
    return ettin_texture_create(root, &(ettin_texture_desc){"texture", 1, 1});
}

static ettin_animation *make_animation(ettin_scene *scene, ettin_node node) {
    const ettin_track track = {node, .key_count = 2, .times = (float[]){0, 1},
                               .values = (float[]){0, 0, 0, 1, 0, 0}};
    ettin_animation *slide =
        ettin_animation_create(scene, &(ettin_animation_desc){"slide", &track, 1});
    ettin_animation_mask(slide, node, 1);
    return slide;
}

static void add_strangers(stage *s) {
    strangers *other = &s->other;
    other->stale_node = ettin_node_create(s->scene, &(ettin_node_desc){.mesh = s->mesh});
    other->stale_object = ettin_node_first_object(s->scene, other->stale_node);
    assert_ok(ettin_node_destroy(s->scene, other->stale_node));

    ettin_scene *scene = ettin_scene_create(s->root, "flat");
    other->node = ettin_node_create(scene, &(ettin_node_desc){.mesh = s->mesh});
    other->object = ettin_node_first_object(scene, other->node);
    other->camera = ettin_camera_create(scene, NULL, NULL);
    other->animation = make_animation(scene, other->node);
    other->geometry = ettin_static_geometry_create(scene, 0);
    // Each is followed by another, which a list that took it for its own would go on to.
    ettin_camera_create(scene, NULL, NULL);
    make_animation(scene, other->node);
    ettin_static_geometry_create(scene, 0);

    other->root = ettin_root_create(&(ettin_root_desc){.no_plugins_file = true});
    other->mesh = ettin_mesh_create_box(other->root, unit_box, NULL);
    other->material = ettin_material_create(other->root, NULL);
    other->texture = make_texture(other->root);
}

static ettin_node add_node(stage *s, ettin_node parent, const char *name, float x, float z) {
    return ettin_node_create(s->scene, &(ettin_node_desc){parent, name, s, {x, 0, z}});
}

// The first node and the first object take the slots of the stale ones.
static void furnish(stage *s) {
    ettin_scene *scene = s->scene;
    s->parent = add_node(s, (ettin_node){0}, "parent", 0, -10);
    s->node = add_node(s, s->parent, "node", 1, 0);
    s->sibling = add_node(s, s->parent, "sibling", -3, 0);
    s->child = add_node(s, s->node, "child", 0, -5);
    assert_ok(ettin_node_set_property(scene, s->node, "key", "value"));

    s->entity = ettin_entity_create(scene, s->node, s->mesh, s->material);
    assert_ok(ettin_object_set_name(scene, s->entity, "entity"));
    assert_ok(ettin_object_set_user_data(scene, s->entity, s));
    s->skinned = ettin_entity_create_skinned(scene, s->node, s->mesh, NULL,
                                             &(ettin_skin_desc){&s->sibling, NULL, 1});
    ettin_mesh_desc shapes = *ettin_mesh_describe(s->mesh);
    shapes.morph_count = 1;
    ettin_mesh *morphing = ettin_mesh_create(s->root, &shapes);
    s->morphing = ettin_entity_create(scene, s->node, morphing, NULL);
    ettin_mesh_destroy(morphing);
    s->light = ettin_light_create(scene, s->node, NULL);
    s->billboards = ettin_billboard_set_create(
        scene, s->node,
        &(ettin_billboard_set_desc){s->material, {0}, &(ettin_billboard){.size = {1, 1}}, 1});
    s->occluder = ettin_occluder_create_box(scene, s->node, unit_box);
    s->custom = ettin_custom_create(scene, s->node, &stage_custom_type, unit_box, s);
    s->marker = ettin_marker_create(scene, s->node, &(ettin_marker_desc){"mark", "data", 4});
    s->merged = ettin_entity_create(scene, s->sibling, s->mesh, NULL);

    s->geometry = ettin_static_geometry_create(scene, 0);
    assert_ok(ettin_static_geometry_add_entity(s->geometry, s->merged));
    assert_ok(ettin_static_geometry_build(s->geometry));
    s->animation = make_animation(scene, s->child);
    assert_ok(
        ettin_animation_set_state(s->animation, &(ettin_animation_state){true, true, 0, 1, 1}));
    s->camera = ettin_camera_create(scene, "camera", &(ettin_camera_desc){.lod_bias = 2});
    s->queue = ettin_camera_cull(s->camera);
    s->prefab = ettin_prefab_create(scene, s->child);
}

static void start_renderers(stage *s) {
    s->drawing = ettin_renderer_create(s->root, NULL);
    s->drawn = ettin_renderer_create(s->root, NULL);
    assert_ok(ettin_renderer_begin_frame(s->drawing, 1, 1));
    assert_ok(ettin_renderer_begin_frame(s->drawn, 1, 1));
    assert_ok(ettin_renderer_end_frame(s->drawn));
}

static void add_crowd(stage *s, int count) {
    for (int i = 0; i < count; i++)
        ettin_entity_create(s->scene, add_node(s, s->child, NULL, (float)i, 0), s->mesh, NULL);
}

void stage_open(stage *s, const char *manager) {
    *s = (stage){.memory.countdown = -1};
    current = s;
    s->root = s->memory.f.root =
        ettin_root_create(&(ettin_root_desc){.no_plugins_file = true,
                                             .allocator = {reallocate, &s->memory},
                                             .logger = {write_log},
                                             .workers = {parallel_for}});
    write_files(s->root);
    add_services(s->root);
    s->scene = ettin_scene_create_with(s->root, &(ettin_scene_desc){"stage", manager});
    s->texture = make_texture(s->root);
    s->material =
        ettin_material_create(s->root, &(ettin_material_desc){.emissive_map = s->texture});
    s->mesh = ettin_mesh_create_box(s->root, unit_box, NULL);
    add_strangers(s);
    furnish(s);
    start_renderers(s);
    add_crowd(s, 20);
    assert_string_equal(ettin_root_last_error(s->root).message, "");
}

void stage_close(stage *s) {
    ettin_root_destroy(s->root);
    ettin_root_destroy(s->other.root);
    if (!s->is_on_threads) assert_int_equal(s->memory.blocks, 0);
}

digest stage_digest(stage *s) {
    digest d =
        digest_text(digest_scene(s->scene), ettin_scene_factory(s->scene)->metadata.type_name);
    for (uint32_t i = 0; i < 8; i++) {
        const bool present[] = {ettin_root_factory_at(s->root, i),
                                ettin_root_importer_at(s->root, i),
                                ettin_root_resource_folder_at(s->root, i),
                                ettin_root_plugin_at(s->root, i, &(ettin_plugin_info){0}),
                                ettin_root_find_scene(s->root, "new")};
        d = DIGEST(d, present);
    }
    return d;
}

static void set_many_poses(stage *s) {
    enum { MANY = 50000 };
    static ettin_node nodes[MANY];
    static ettin_pose poses[MANY];
    for (int i = 0; i < MANY; i++) nodes[i] = s->sibling;
    assert_ok(ettin_nodes_set_poses(s->scene, nodes, poses, MANY));
}

void stage_provoke(stage *s, callback_kind kind) {
    uint32_t count = 0;
    switch (kind) {
    case IN_ALLOCATOR:
        ettin_free(s->root, ettin_allocate(s->root, 1, 1));
        break;
    case IN_LOGGER:
        ettin_log(s->root, ETTIN_LOG_INFO, "anything");
        break;
    case IN_PARALLEL_POSES:
        set_many_poses(s);
        break;
    case IN_PARALLEL_UPDATE:
        add_crowd(s, 10000); // fall through
    case IN_UPDATE_BOUNDS:
        assert_ok(ettin_scene_update(s->scene));
        break;
    case IN_CREATE_INSTANCE:
    case IN_DESTROY_INSTANCE:
        assert_ok(ettin_scene_set_manager(s->scene, "spy"));
        break;
    case IN_REMOVE:
    case IN_CUSTOM_RELEASE:
        assert_ok(ettin_object_destroy(s->scene, s->custom));
        break;
    case IN_WALK:
        assert_ok(ettin_query_box(s->scene, unit_box, NULL, NULL, 0, &count));
        break;
    case IN_FIND_VISIBLE:
        assert_non_null(ettin_camera_cull(s->camera));
        break;
    case IN_CELL_SINK:
        assert_ok(ettin_scene_describe_cells(s->scene, &stage_cell_sink));
        break;
    case IN_POLYGON_VISITOR:
        assert_ok(ettin_scene_describe_occluders(s->scene, stage_visit_polygon, NULL));
        break;
    case IN_RESOURCE_LISTENER:
        ettin_texture_destroy(make_texture(s->root));
        break;
    case IN_PROGRESS:
        assert_ok(ettin_scene_load(s->scene, STAGE_SCENE_FILE,
                                   &(ettin_load_desc){.progress = report_progress}, NULL));
        break;
    case IN_IMAGE_CODEC:
        assert_non_null(ettin_texture_decode(s->root, "x", 1, NULL));
        break;
    default:
        fail();
    }
}
