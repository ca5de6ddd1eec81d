// Finding the triangle that stands for each dropped vertex.
//
// The search floods out over the finer mesh from the vertices that were kept, and each vertex walks
// from its neighbour's triangle to a nearer one. So it never crosses to another sheet that lies
// close by, and a walk that stops short only overstates the error.
#include "review.h"

#include "likeness.h"

enum { UNREACHED = 0, VANISHED = 1, FIRST_HOME = 2 };

// The triangles round each vertex, as lists of corners. Corners are numbered from 1.
typedef struct {
    const uint32_t *indices;
    uint32_t *first, *next;
} fans;

typedef struct {
    float error;
    uint32_t vertex;
} flaw;

typedef struct {
    welded_mesh *mesh;
    proposal coarser;
    fans fine, coarse;
    uint32_t *homes; // each vertex's coarse triangle, from FIRST_HOME
    uint32_t *queue, queued;
    flaw *worst; // in each coarse triangle
    float worst_error;
} reviewer;

static const uint32_t *triangle_at(const fans *of, uint32_t corner) {
    return of->indices + (size_t)(corner - 1) / 3 * 3;
}

static bool make_fans(ettin_root *root, uint32_t vertex_count, ettin_index_list list, fans *made) {
    *made = (fans){list.indices, ettin_allocate(root, (size_t)vertex_count + list.count + 1, 4)};
    if (!made->first) return false;
    made->next = made->first + vertex_count;
    for (uint32_t i = 0; i < list.count; i++) {
        made->next[i + 1] = made->first[list.indices[i]];
        made->first[list.indices[i]] = i + 1;
    }
    return true;
}

static stand_in stand_in_at(const reviewer *r, uint32_t vertex, uint32_t triangle) {
    const uint32_t *originals = r->mesh->originals, *at = r->coarse.indices + (size_t)triangle * 3;
    return find_stand_in(r->mesh->submesh, originals[vertex],
                         (uint32_t[]){originals[at[0]], originals[at[1]], originals[at[2]]});
}

static bool is_close(const reviewer *r, const stand_in *point) {
    return point->distance <= r->coarser.limit * (point->is_inside ? 1 : 0.01F);
}

static stand_in walk(const reviewer *r, uint32_t vertex, uint32_t *triangle) {
    stand_in best = stand_in_at(r, vertex, *triangle);
    for (uint32_t from = UINT32_MAX; from != *triangle;) {
        from = *triangle;
        for (int k = 0; k < 3; k++)
            for (uint32_t corner = r->coarse.first[r->coarse.indices[3 * from + k]]; corner;
                 corner = r->coarse.next[corner]) {
                if (is_close(r, &best)) return best;
                const stand_in other = stand_in_at(r, vertex, (corner - 1) / 3);
                if (!(other.distance < best.distance)) continue;
                best = other;
                *triangle = (corner - 1) / 3;
            }
    }
    return best;
}

static void pin_with_neighbours(reviewer *r, uint32_t vertex) {
    for (uint32_t corner = r->fine.first[vertex]; corner; corner = r->fine.next[corner])
        for (int k = 0; k < 3; k++) weld_pin(r->mesh, triangle_at(&r->fine, corner)[k]);
}

static uint32_t settle(reviewer *r, uint32_t vertex, uint32_t neighbours_home) {
    uint32_t triangle = neighbours_home - FIRST_HOME;
    const stand_in point = walk(r, vertex, &triangle);
    const float error = visible_error(r->mesh->submesh, r->mesh->swings, &point) +
                        morph_error(r->mesh->submesh, r->mesh->morph_count, &point);
    if (error > r->worst_error) r->worst_error = error;
    if (error > r->coarser.limit) {
        if (r->coarser.thorough) pin_with_neighbours(r, vertex);
        if (error > r->worst[triangle].error) r->worst[triangle] = (flaw){error, vertex};
    }
    return triangle + FIRST_HOME;
}

static void flood(reviewer *r) {
    for (uint32_t i = 0; i < r->queued; i++) {
        const uint32_t from = r->queue[i], home = r->homes[from];
        for (uint32_t corner = r->fine.first[from]; corner; corner = r->fine.next[corner])
            for (int k = 0; k < 3; k++) {
                const uint32_t vertex = triangle_at(&r->fine, corner)[k];
                if (r->homes[vertex] != UNREACHED) continue;
                r->homes[vertex] = home == VANISHED ? VANISHED : settle(r, vertex, home);
                r->queue[r->queued++] = vertex;
            }
    }
}

static void review_kept_parts(reviewer *r) {
    for (uint32_t vertex = 0; vertex < r->mesh->vertex_count; vertex++) {
        if (!r->coarse.first[vertex]) continue;
        r->homes[vertex] = (r->coarse.first[vertex] - 1) / 3 + FIRST_HOME;
        r->queue[r->queued++] = vertex;
    }
    flood(r);
    for (uint32_t i = 0; i < r->coarser.indices.count / 3; i++)
        if (r->worst[i].error > 0) weld_pin(r->mesh, r->worst[i].vertex);
}

// A thin part, such as a pole, can collapse to nothing without straying from its own planes.
static void review_vanished_part(reviewer *r, uint32_t first) {
    r->homes[first] = VANISHED;
    r->queue[0] = first;
    r->queued = 1;
    flood(r);
    const ettin_vec3 *positions = r->mesh->positions;
    ettin_box box = ettin_box_empty();
    for (uint32_t i = 0; i < r->queued; i++)
        box = ettin_box_merge(box, (ettin_box){positions[r->queue[i]], positions[r->queue[i]]});
    const float error = diagonal_of(box);
    if (error > r->worst_error) r->worst_error = error;
    if (error <= r->coarser.limit) return;
    for (uint32_t i = 0; i < r->queued; i++) weld_pin(r->mesh, r->queue[i]);
}

ettin_status review(ettin_root *root, welded_mesh *mesh, proposal coarser, float *worst_error) {
    const uint32_t count = mesh->vertex_count;
    reviewer r = {mesh, coarser, .homes = ettin_allocate(root, count, 2 * sizeof *r.homes),
                  .worst = ettin_allocate(root, coarser.indices.count / 3, sizeof *r.worst)};
    const bool has_room =
        r.homes && r.worst && make_fans(root, count, coarser.indices, &r.coarse) &&
        make_fans(root, count, (ettin_index_list){mesh->indices, mesh->index_count}, &r.fine);
    if (has_room) {
        r.queue = r.homes + count;
        review_kept_parts(&r);
        for (uint32_t vertex = 0; vertex < count; vertex++)
            if (r.homes[vertex] == UNREACHED && r.fine.first[vertex])
                review_vanished_part(&r, vertex);
        *worst_error = r.worst_error;
    }
    ettin_free(root, r.homes);
    ettin_free(root, r.worst);
    ettin_free(root, r.coarse.first);
    ettin_free(root, r.fine.first);
    return has_room ? ETTIN_OK : ETTIN_OUT_OF_MEMORY;
}
