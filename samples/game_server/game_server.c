// A game server with no graphics. Each tick it tells a client which players are near enough to
// matter, and of those reveals only the ones in line of sight, so that a cheat has nothing to read.
#include <ettin/ettin.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLAYER_BIT = 1, WALL_BIT = 2, MOST_NEARBY = 64, TICKS = 60 };

#define INTEREST_RADIUS 20.0F
#define EYE_HEIGHT 1.7F

typedef struct {
    const char *name;
    ettin_vec3 position, step; // per tick
    ettin_node node;
    const char *status; // as last sent to the client
    const char *news;
} player;

static ettin_node spawn(ettin_scene *scene, ettin_mesh *mesh, ettin_vec3 position, uint32_t bit,
                        void *data) {
    const ettin_node node = ettin_node_create(scene, &(ettin_node_desc){.position = position});
    const ettin_object body = ettin_entity_create(scene, node, mesh, NULL);
    ettin_object_settings settings = ettin_object_configuration(scene, body);
    settings.query_mask = bit;
    if (ettin_object_configure(scene, body, &settings) != ETTIN_OK ||
        ettin_object_set_user_data(scene, body, data) != ETTIN_OK)
        exit(EXIT_FAILURE); // ettin has said why
    return node;
}

// Refined to triangles, so that the round tower blocks no more than its true shape does.
static bool can_see(ettin_scene *scene, ettin_vec3 from, ettin_vec3 to) {
    const ettin_vec3 offset = {to.x - from.x, 0, to.z - from.z};
    if (offset.x == 0 && offset.z == 0) return true;
    const ettin_ray_query sight = {.ray = {{from.x, EYE_HEIGHT, from.z}, offset},
                                   .max_distance = hypotf(offset.x, offset.z),
                                   .mode = ETTIN_RAY_ANY,
                                   .triangles = true,
                                   .filter.query_mask = WALL_BIT};
    uint32_t blockers = 0;
    return ettin_query_ray(scene, &sight, NULL, 0, &blockers) == ETTIN_OK && !blockers;
}

static void find_news(ettin_scene *scene, const player *client) {
    ettin_object nearby[MOST_NEARBY];
    uint32_t count = 0;
    ettin_query_sphere(scene, (ettin_sphere){client->position, INTEREST_RADIUS},
                       &(ettin_filter){.query_mask = PLAYER_BIT}, nearby, MOST_NEARBY, &count);
    for (uint32_t i = 0; i < count && i < MOST_NEARBY; i++) {
        player *other = ettin_object_user_data(scene, nearby[i]);
        other->news = can_see(scene, client->position, other->position) ? "in sight" : "heard";
    }
}

static void move(ettin_scene *scene, player *p) {
    p->position = (ettin_vec3){p->position.x + p->step.x, 0, p->position.z + p->step.z};
    ettin_node_set_position(scene, p->node, p->position);
    p->news = "out of range";
}

int main(void) {
    ettin_root *root = ettin_root_create(&(ettin_root_desc){.no_plugins_file = true});
    if (!root || ettin_root_load_plugin(root, "Plugin_QuadtreeSceneManager") != ETTIN_OK)
        return EXIT_FAILURE;
    ettin_scene *scene = ettin_scene_create(root, "quadtree");
    ettin_mesh *body = ettin_mesh_create_cylinder(root, 0.4F, 0.4F, 1.8F, 8, NULL);
    spawn(scene, ettin_mesh_create_cylinder(root, 2, 2, 10, 0, NULL), (ettin_vec3){0, 0, -6},
          WALL_BIT, NULL);

    player players[] = {{"the client"},
                        {"the runner", {-30, 0, -12}, {1, 0, 0}},
                        {"the sentry", {0, 0, 30}, {0, 0, -0.25F}}};
    enum { PLAYERS = sizeof players / sizeof *players };
    for (player *p = players; p < players + PLAYERS; p++)
        p->node = spawn(scene, body, p->position, PLAYER_BIT, p);

    for (int tick = 1; tick <= TICKS; tick++) {
        for (player *p = players; p < players + PLAYERS; p++) move(scene, p);
        find_news(scene, &players[0]);
        for (player *p = players + 1; p < players + PLAYERS; p++) {
            if (!p->status || strcmp(p->news, p->status) != 0)
                printf("tick %d: %s is %s\n", tick, p->name, p->news);
            p->status = p->news;
        }
    }
    ettin_root_destroy(root);
    return EXIT_SUCCESS;
}
