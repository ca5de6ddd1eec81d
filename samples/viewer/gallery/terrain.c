// The forest's ground: a lake in a ring of mountains.
#include "gallery/terrain.h"

#include <stb_perlin.h>

enum { TILES = 8, TILE_CELLS = 15, TILE_POSTS = TILE_CELLS + 1 };

static const float cell_size = 2 * TERRAIN_REACH / (TILES * TILE_CELLS);

static float post_height(float x, float z) {
    const float from_lake = hypotf(x * 0.8F, z - 5);
    const float bowl = fminf(from_lake - 52, 30 + from_lake * 0.2F) * 0.13F;
    const float swell = 5 * stb_perlin_fbm_noise3(x / 70, 0.3F, z / 70, 2, 0.5F, 3);
    const float ridges = stb_perlin_ridge_noise3(x / 210, 1.7F, z / 210, 2, 0.5F, 1, 4);
    const float rim = clamp((from_lake - 100) / 220, 0, 1);
    return bowl + swell + 170 * rim * rim * (3 - 2 * rim) * ridges;
}

// Follows the triangles that are drawn, so that nothing floats.
float terrain_height(float x, float z) {
    const float west = floorf(x / cell_size) * cell_size, north = floorf(z / cell_size) * cell_size;
    const float u = (x - west) / cell_size, v = (z - north) / cell_size;
    const float aside =
        u > v ? post_height(west + cell_size, north) : post_height(west, north + cell_size);
    return post_height(west, north) * (1 - fmaxf(u, v)) + aside * fabsf(u - v) +
           post_height(west + cell_size, north + cell_size) * fminf(u, v);
}

static ettin_color ground_color(ettin_vec3 point) {
    const float mottle = stb_perlin_noise3(point.x / 17, 5.5F, point.z / 17, 0, 0, 0);
    const float height = point.y * (1 + 0.3F * mottle);
    ettin_color color = mix_colors(rgb(0x6a9440), rgb(0xa8b050), clamp(0.4F + mottle, 0, 1));
    color = mix_colors(rgb(0xd8c8a0), color, clamp(height, 0, 1));
    color = mix_colors(color, rgb(0x8a8480), clamp((height - 36) / 20, 0, 1));
    return mix_colors(color, rgb(0xf8faff), clamp((height - 84) / 10, 0, 1));
}

static void add_tile(sample_kit *kit, int first_column, int first_row) {
    ettin_vec3 positions[TILE_POSTS * TILE_POSTS];
    ettin_color colors[TILE_POSTS * TILE_POSTS];
    uint32_t indices[TILE_CELLS * TILE_CELLS * 6], index_count = 0;
    for (uint32_t post = 0; post < COUNT_OF(positions); post++) {
        const int column = (int)post % TILE_POSTS, row = (int)post / TILE_POSTS;
        const float x = (float)(first_column + column) * cell_size - TERRAIN_REACH;
        const float z = (float)(first_row + row) * cell_size - TERRAIN_REACH;
        positions[post] = (ettin_vec3){x, post_height(x, z), z};
        colors[post] = ground_color(positions[post]);

        static const uint32_t cell[] = {0, TILE_POSTS, TILE_POSTS + 1, 0, TILE_POSTS + 1, 1};
        if (column < TILE_CELLS && row < TILE_CELLS)
            for (int i = 0; i < 6; i++) indices[index_count++] = post + cell[i];
    }
    const ettin_submesh ground = {.vertex_count = COUNT_OF(positions),
                                  .index_count = index_count,
                                  .positions = positions,
                                  .colors = colors,
                                  .indices = indices};
    ettin_mesh *mesh = ettin_mesh_create(kit->root, &(ettin_mesh_desc){"ground", &ground, 1});
    kit_place(kit, kit_hold_mesh(kit, mesh), NULL, (ettin_vec3){0}, 0);
}

void terrain_create(sample_kit *kit) {
    for (int row = 0; row < TILES; row++)
        for (int column = 0; column < TILES; column++)
            add_tile(kit, column * TILE_CELLS, row * TILE_CELLS);

    ettin_mesh *lake = KIT_MODEL(kit, "lake", {FLOOR, .size = {260, 0, 260}});
    kit_place(kit, lake, kit_paint(kit, 0x1f7494, 0.85F), (ettin_vec3){0}, 0);
}
