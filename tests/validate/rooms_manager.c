// A portal manager in small, with a choice of the faults that such managers have: "rooms
// fault=takes_orthographic_for_perspective". Its world is a sealed row of rooms along X. A .rooms
// file lists where along Z the door of each inner wall is.
#include <ettin/ettin.h>
#include <math.h>
#include <string.h>

typedef enum {
    NONE,
    TAKES_ORTHOGRAPHIC_FOR_PERSPECTIVE,
    STARTS_BEHIND_THE_MIRROR,
    FORGETS_THE_NEAR_PLANE,
    NARROWS_TOO_MUCH,
    PASSES_NO_TESTS,
    HIDES_FROM_QUERIES,
    STAYS_AT_THE_ORIGIN,
    IGNORES_MOVED_MARKERS,
    LOSES_ITS_WORLD_IN_A_SWAP,
    OUTLIVES_ITS_WORLD,
    KEEPS_ITS_CAMERAS,
    TRUSTS_ITS_MARKERS,
    HAS_EVERY_EXTENSION,
    NONE_AGAIN, // the options check tries the first choice and the last
} fault;

static const char *const fault_names[] = {"none",
                                          "takes_orthographic_for_perspective",
                                          "starts_behind_the_mirror",
                                          "forgets_the_near_plane",
                                          "narrows_too_much",
                                          "passes_no_tests",
                                          "hides_from_queries",
                                          "stays_at_the_origin",
                                          "ignores_moved_markers",
                                          "loses_its_world_in_a_swap",
                                          "outlives_its_world",
                                          "keeps_its_cameras",
                                          "trusts_its_markers",
                                          "has_every_extension",
                                          "none_again",
                                          NULL};

// Each door adds four planes to the one or two that bound a room.
enum { MAX_DOORS = 5, LENGTH = 6, HALF_WIDTH = 4, HEIGHT = 3, HALF_DOOR = 1, DOOR_HEIGHT = 2 };

// The marker's bytes.
typedef struct {
    uint32_t door_count;
    float doors[MAX_DOORS];
} plan;

typedef struct {
    ettin_manager base;
    ettin_root *root;
    fault fault;
    ettin_bucket bucket;
    bool is_deaf;
    uint32_t marker; // the item that `plan` is from, plus one
    plan plan;
    ettin_vec3 corner; // the middle of the first room's end, on the floor
} rooms;

typedef struct {
    bool filed;
    uint32_t slot;
} rooms_node;

static ettin_status update_bounds(ettin_manager *manager, const ettin_changes *changes) {
    rooms *self = (rooms *)manager;
    ettin_status status =
        ettin_bucket_reserve(self->root, &self->bucket, self->bucket.count + changes->count);
    for (uint32_t i = 0; i < changes->count && status == ETTIN_OK; i++) {
        rooms_node *node = (rooms_node *)changes->nodes + changes->tags[i].item;
        if (!node->filed) *node = (rooms_node){true, self->bucket.count++};
        self->bucket.boxes[node->slot] = changes->boxes[i];
        self->bucket.tags[node->slot] = changes->tags[i];
    }
    return status;
}

static void remove_entry(ettin_manager *manager, void *all_nodes, uint32_t item) {
    rooms_node *nodes = all_nodes;
    const rooms_node node = nodes[item];
    if (node.filed)
        nodes[ettin_bucket_remove(&((rooms *)manager)->bucket, node.slot)].slot = node.slot;
}

static ettin_status attach(ettin_manager *manager, ettin_scene *scene, const char *const *texts) {
    (void)texts;
    rooms *self = (rooms *)manager;
    self->is_deaf = self->fault == LOSES_ITS_WORLD_IN_A_SWAP && ettin_scene_world(scene).generation;
    return ETTIN_OK;
}

static ettin_status place_marker(ettin_manager *manager, const ettin_placed_marker *marker) {
    rooms *self = (rooms *)manager;
    const plan *given = marker->desc->bytes;
    const bool is_whole = marker->desc->size == sizeof *given;
    if (self->fault == TRUSTS_ITS_MARKERS && marker->desc->size >= sizeof given->door_count)
        memcpy(self->plan.doors, given->doors, given->door_count * sizeof(float));
    if (self->is_deaf || !is_whole || given->door_count > MAX_DOORS) return ETTIN_OK;
    if (self->fault == IGNORES_MOVED_MARKERS && self->marker == marker->object.index + 1)
        return ETTIN_OK;
    self->marker = marker->object.index + 1;
    self->plan = *given;
    if (self->fault != STAYS_AT_THE_ORIGIN)
        self->corner = ettin_transform_point(marker->world, (ettin_vec3){0});
    return ETTIN_OK;
}

static void remove_marker(ettin_manager *manager, uint32_t item) {
    rooms *self = (rooms *)manager;
    if (self->marker == item + 1 && self->fault != OUTLIVES_ITS_WORLD) self->marker = 0;
}

static ettin_vec3 in_plan(const rooms *self, ettin_vec3 point) {
    return (ettin_vec3){point.x - self->corner.x, point.y - self->corner.y,
                        point.z - self->corner.z};
}

// -1 unless a ball round the eye is all in one room.
static int room_round(const rooms *self, ettin_vec3 eye, float radius) {
    const float room = floorf(eye.x / LENGTH), x = eye.x - room * LENGTH;
    const bool inside = self->marker && room >= 0 && room <= (float)self->plan.door_count &&
                        x > radius && x < LENGTH - radius && eye.y > radius &&
                        eye.y < HEIGHT - radius && fabsf(eye.z) < HALF_WIDTH - radius;
    return inside ? (int)room : -1;
}

static int starting_room(const rooms *self, const ettin_frustum *view) {
    const bool is_clipped = view->plane_mask >> ETTIN_PLANE_CLIP & 1;
    if (view->orthographic && self->fault != TAKES_ORTHOGRAPHIC_FOR_PERSPECTIVE) return -1;
    if (is_clipped && (view->orthographic || self->fault != STARTS_BEHIND_THE_MIRROR)) return -1;
    // The widest lens here has its near plane's corners less than 9 times as far out as its middle.
    const float reach = 9 * fabsf(view->planes[ETTIN_PLANE_NEAR].offset) + 0.01F;
    return room_round(self, in_plan(self, view->eye),
                      self->fault == FORGETS_THE_NEAR_PLANE ? 0.01F : reach);
}

// Takes what is in each further room, and is seen through all the doors on the way to it.
static void look_along(const rooms *self, ettin_search *search, ettin_vec3 eye, int room, int way) {
    const float half_door = self->fault == NARROWS_TOO_MUCH ? HALF_DOOR * 0.8F : HALF_DOOR;
    const float sign = (float)way;
    ettin_plane planes[1 + 4 * MAX_DOORS];
    uint32_t count = 1;
    for (int door = way > 0 ? room : room - 1; door >= 0 && door < (int)self->plan.door_count;
         door += way) {
        const float ahead = fabsf((float)(door + 1) * LENGTH - eye.x),
                    z = self->plan.doors[door] - eye.z;
        planes[0] = (ettin_plane){{sign, 0, 0}, -ahead + 0.01F};
        planes[count++] = (ettin_plane){{sign * (z + half_door), 0, -ahead}};
        planes[count++] = (ettin_plane){{sign * (half_door - z), 0, ahead}};
        planes[count++] = (ettin_plane){{sign * (DOOR_HEIGHT - eye.y), -ahead, 0}};
        planes[count++] = (ettin_plane){{sign * eye.y, ahead, 0}};
        ettin_search_narrow(search, planes, count);
        ettin_search_take(search, &self->bucket, ETTIN_ALL_TESTS);
    }
}

static void walk(const ettin_manager *manager, ettin_search *search) {
    const rooms *self = (const rooms *)manager;
    const int room = room_round(self, in_plan(self, search->origin), 0);
    if (self->fault != HIDES_FROM_QUERIES || room < 0) {
        ettin_search_take(search, &self->bucket, ETTIN_ALL_TESTS);
        return;
    }
    for (uint32_t i = 0; i < self->bucket.count; i++)
        if (in_plan(self, self->bucket.boxes[i].min).x < (float)(room + 1) * LENGTH)
            ettin_search_take(search,
                              &(ettin_bucket){self->bucket.boxes + i, self->bucket.tags + i, 1},
                              ETTIN_ALL_TESTS);
}

static void find_visible(const ettin_manager *manager, void *camera, ettin_search *search) {
    const rooms *self = (const rooms *)manager;
    const ettin_frustum *view = ettin_search_frustum(search);
    const int room = starting_room(self, view);
    if (room < 0) {
        ettin_search_take(search, &self->bucket, ETTIN_ALL_TESTS);
        return;
    }
    int **last_room = camera;
    if (!*last_room) *last_room = ettin_allocate(self->root, 1, sizeof **last_room);
    if (*last_room) **last_room = room;

    const ettin_vec3 eye = in_plan(self, view->eye);
    const float behind = eye.x - (float)room * LENGTH;
    const ettin_plane ends[] = {{{1, 0, 0}, behind + 0.01F}, {{-1, 0, 0}, LENGTH - behind + 0.01F}};
    ettin_search_narrow(search, ends, 2);
    ettin_search_take(search, &self->bucket, self->fault == PASSES_NO_TESTS ? 0 : ETTIN_ALL_TESTS);
    look_along(self, search, eye, room, 1);
    look_along(self, search, eye, room, -1);
}

static void release_camera(const ettin_manager *manager, void *camera) {
    const rooms *self = (const rooms *)manager;
    if (self->fault != KEEPS_ITS_CAMERAS) ettin_free(self->root, *(int **)camera);
}

static const void *extension(const ettin_manager *manager, const char *id) {
    (void)id;
    return ((const rooms *)manager)->fault == HAS_EVERY_EXTENSION ? manager : NULL;
}

static const ettin_manager_vtable vtable = {
    .size = sizeof vtable,
    .node_size = sizeof(rooms_node),
    .camera_size = sizeof(int *),
    .update_bounds = update_bounds,
    .remove = remove_entry,
    .walk = walk,
    .find_visible = find_visible,
    .attach = attach,
    .place_marker = place_marker,
    .remove_marker = remove_marker,
    .release_camera = release_camera,
    .extension = extension,
};

static ettin_manager *create_instance(ettin_root *root, const char *name, const double *values) {
    (void)name;
    rooms *self = ettin_allocate(root, 1, sizeof *self);
    if (!self) return NULL;
    *self = (rooms){{&vtable}, root, (fault)values[0]};
    return &self->base;
}

static void destroy_instance(ettin_manager *manager) {
    rooms *self = (rooms *)manager;
    ettin_bucket_release(self->root, &self->bucket);
    ettin_free(self->root, self);
}

static const char *const marker_types[] = {"rooms.plan", NULL};

static const ettin_manager_factory factory = {
    .size = sizeof factory,
    .metadata = {"rooms", "Looks through doors, as badly as it is told to", ETTIN_SCENE_INTERIOR,
                 true},
    .options =
        &(ettin_option){"fault", "what goes wrong", ETTIN_OPTION_CHOICE, .choices = fault_names},
    .option_count = 1,
    .create_instance = create_instance,
    .destroy_instance = destroy_instance,
    .marker_types = marker_types,
};

static void add_wall(ettin_import *import, ettin_box wall) {
    ettin_mesh *mesh = ettin_mesh_create_box(import->root, wall, NULL);
    ettin_node_create(import->scene, &(ettin_node_desc){import->top, "wall", .mesh = mesh});
    ettin_mesh_destroy(mesh);
}

static void add_room(ettin_import *import, float start, const float *door) {
    const float end = start + LENGTH, side = HALF_WIDTH, thick = 0.002F;
    add_wall(import, (ettin_box){{start, -1, -side}, {end, 0, side}});
    add_wall(import, (ettin_box){{start, HEIGHT, -side}, {end, HEIGHT + 1, side}});
    add_wall(import, (ettin_box){{start, 0, -side - 1}, {end, HEIGHT, -side}});
    add_wall(import, (ettin_box){{start, 0, side}, {end, HEIGHT, side + 1}});
    const float left = door ? *door - HALF_DOOR : 0, right = door ? *door + HALF_DOOR : 0;
    add_wall(import, (ettin_box){{end - thick, 0, -side}, {end + thick, HEIGHT, left}});
    add_wall(import, (ettin_box){{end - thick, 0, right}, {end + thick, HEIGHT, side}});
    add_wall(import, (ettin_box){{end - thick, DOOR_HEIGHT, left}, {end + thick, HEIGHT, right}});
}

static ettin_status load(ettin_import *import) {
    ettin_bytes text;
    const ettin_status status = ettin_file_read_text(import->root, import->path, 1000, &text);
    if (status != ETTIN_OK) return status;
    plan rooms_plan = {0};
    for (const char *at = text.data, *end = NULL; rooms_plan.door_count < MAX_DOORS; at = end) {
        rooms_plan.doors[rooms_plan.door_count] =
            (float)ettin_parse_number(at + strspn(at, " "), &end);
        if (end == at + strspn(at, " ")) break;
        rooms_plan.door_count++;
    }
    ettin_free(import->root, text.data);

    add_wall(import, (ettin_box){{-1, 0, -HALF_WIDTH}, {0, HEIGHT, HALF_WIDTH}});
    for (uint32_t i = 0; i <= rooms_plan.door_count; i++)
        add_room(import, (float)i * LENGTH,
                 i < rooms_plan.door_count ? &rooms_plan.doors[i] : NULL);
    ettin_marker_create(import->scene, import->top,
                        &(ettin_marker_desc){marker_types[0], &rooms_plan, sizeof rooms_plan});
    return ETTIN_OK;
}

static const ettin_importer importer = {sizeof importer, "rooms",
                                        (const char *const[]){"rooms", NULL}, load};

static ettin_status install(ettin_root *root, void **state) {
    (void)state;
    const ettin_status status = ettin_root_add_factory(root, &factory);
    return status == ETTIN_OK ? ettin_root_add_importer(root, &importer) : status;
}

ETTIN_PLUGIN(rooms, .name = "Plugin_RoomsSceneManager", .install = install);
