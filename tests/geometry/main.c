// geometry-cases: runs a file of frustum and occluder cases through the public culling maths.
#include "case.h"
#include "command_line.h"

#include <ettin/file.h>
#include <ettin/root.h>
#include <stdio.h>

enum { MAX_FILE_SIZE = 1 << 30 };

static const command program = {
    .name = "geometry-cases",
    .operand = "FILE.json",
    .summary = "Runs frustum and occluder cases through ettin's culling maths.",
    .notes = "Each case runs through a lens, and through a clip matrix in each depth range.",
};

static const char *const range_names[] = {
    [ETTIN_DEPTH_MINUS_ONE_TO_ONE] = "a matrix with depth -1..1",
    [ETTIN_DEPTH_ZERO_TO_ONE] = "a matrix with depth 0..1",
    [ETTIN_DEPTH_REVERSED] = "a matrix with reversed depth",
};

static answer answer_for(const geometry_case *c, const ettin_frustum *frustum) {
    const ettin_polygon occluder = {c->occluder, 4};
    switch (c->kind) {
    case FRUSTUM_POINT:
        return (answer)ettin_frustum_test_point(frustum, c->sphere.center);
    case FRUSTUM_SPHERE:
        return (answer)ettin_frustum_test_sphere(frustum, c->sphere);
    case FRUSTUM_BOX:
        return (answer)ettin_frustum_test_box(frustum, c->box);
    case FRUSTUM_ORIENTED_BOX:
        return (answer)ettin_frustum_test_oriented_box(frustum, c->oriented_box);
    case OCCLUDER_SPHERE:
        return ettin_polygon_hides_sphere(occluder, frustum, c->sphere) ? HIDDEN : VISIBLE;
    default:
        return ettin_polygon_hides_box(occluder, frustum, c->box) ? HIDDEN : VISIBLE;
    }
}

// The matrix is made relative to the eye, as it must be to keep its precision far from the origin.
static bool frustum_through_matrix(const geometry_case *c, ettin_depth_range range,
                                   ettin_frustum *frustum) {
    ettin_mat4 projection, world_to_clip;
    if (!ettin_lens_projection(&c->lens, range, &projection)) return false;
    world_to_clip = projection;
    for (int row = 0; row < 4; row++) {
        const ettin_vec3 local = {projection.columns[0][row], projection.columns[1][row],
                                  projection.columns[2][row]};
        const ettin_vec3 turned = ettin_quat_rotate(c->pose.orientation, local);
        world_to_clip.columns[0][row] = turned.x;
        world_to_clip.columns[1][row] = turned.y;
        world_to_clip.columns[2][row] = turned.z;
    }
    if (!ettin_frustum_from_matrix(&world_to_clip, range, frustum)) return false;
    const ettin_vec3 eye = c->pose.position;
    frustum->eye =
        (ettin_vec3){frustum->eye.x + eye.x, frustum->eye.y + eye.y, frustum->eye.z + eye.z};
    return true;
}

// Cases clear each plane by 0.2%. Only with reversed depth do floats place a distant one that well.
static bool matrix_can_hold(const ettin_lens *lens, ettin_depth_range range) {
    return lens->orthographic || range == ETTIN_DEPTH_REVERSED ||
           lens->far_clip <= 5000 * lens->near_clip;
}

// `frustum` is NULL if there was none to be had. One whose far plane is not `exact` may keep more.
static bool passes_through(const char *path, const geometry_case *c, const char *way,
                           const ettin_frustum *frustum, bool exact) {
    if (frustum) {
        const answer found = answer_for(c, frustum);
        if (found == c->expected || (c->exact_only && c->expected == OUTSIDE && found == INTERSECT))
            return true;
        if (!exact && found > c->expected && found <= INSIDE) return true;
    }
    fprintf(stderr, "%s: %s: expected %s, but %s gives %s\n", path, c->name,
            answer_names[c->expected], way,
            frustum ? answer_names[answer_for(c, frustum)] : "no frustum");
    return false;
}

static bool passes(const char *path, size_t index, const json_t *json) {
    geometry_case c;
    const char *fault = read_case(json, &c);
    if (fault) {
        fprintf(stderr, "%s: case %zu: %s\n", path, index + 1, fault);
        return false;
    }
    ettin_frustum frustum;
    bool made = ettin_frustum_from_lens(&c.lens, &c.pose, &frustum);
    bool passed = passes_through(path, &c, "the lens", made ? &frustum : NULL, true);
    for (ettin_depth_range range = 0; range <= ETTIN_DEPTH_REVERSED; range++) {
        made = frustum_through_matrix(&c, range, &frustum);
        passed &= passes_through(path, &c, range_names[range], made ? &frustum : NULL,
                                 matrix_can_hold(&c.lens, range));
    }
    return passed;
}

static json_t *load_cases(ettin_root *root, const char *path) {
    ettin_bytes text;
    if (ettin_file_read_text(root, path, MAX_FILE_SIZE, &text) != ETTIN_OK) return NULL;
    json_error_t error;
    json_t *cases = json_loadb(text.data, text.size, JSON_DECODE_INT_AS_REAL, &error);
    ettin_free(root, text.data);
    if (json_array_size(cases)) return cases;
    if (cases)
        fprintf(stderr, "%s: expected an array of one case or more\n", path);
    else
        fprintf(stderr, "%s:%d: %s\n", path, error.line, error.text);
    json_decref(cases);
    return NULL;
}

static bool all_pass(ettin_root *root, const char *path) {
    json_t *cases = load_cases(root, path);
    if (!cases) return false;

    const size_t count = json_array_size(cases);
    size_t passed = 0;
    for (size_t i = 0; i < count; i++) passed += passes(path, i, json_array_get(cases, i));
    json_decref(cases);
    printf("%zu passed, %zu failed\n", passed, count - passed);
    return passed == count;
}

int main(int argc, char **argv) {
    const command_arguments arguments = command_parse(&program, argc, argv);
    ettin_root *root =
        ettin_root_create(&(ettin_root_desc){.plugins_file = arguments.plugins_file});
    const bool passed = root && all_pass(root, arguments.operand);
    ettin_root_destroy(root);
    return command_exit_status(program.name, passed);
}
