// Unpacks accessors, strided, quantised or sparse, into plain arrays of floats or integers.
#include "gltf.h"

#include "importing/bytes.h"

#include <math.h>

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

// A run of elements in a buffer view.
typedef struct {
    const uint8_t *data;
    size_t stride, component_size;
    uint32_t component_type, width;
    bool normalized;
} element_run;

uint32_t gltf_accessor_count(gltf_file *file, uint32_t index) {
    const json_t *source = index == GLTF_NONE ? NULL : gltf_item(file, "accessors", index);
    if (source && file->accessors[index].is_decoded) return file->accessors[index].decoded_count;
    return gltf_whole(file, source, "count", 0);
}

uint32_t gltf_accessor_width(gltf_file *file, uint32_t index) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4",
                                        "MAT2",   "MAT3", "MAT4", NULL};
    static const uint32_t widths[] = {1, 2, 3, 4, 4, 9, 16};
    return widths[gltf_choice(file, gltf_item(file, "accessors", index), "type", types, 0)];
}

static element_run describe_run(gltf_file *file, const json_t *source, uint32_t width) {
    const uint32_t type = gltf_whole(file, source, "componentType", 0);
    if (type < BYTE || type > FLOAT || type == UNSIGNED_INT - 1)
        job_refuse(file->job, "\"componentType\" cannot be %u", type);
    const size_t size = type <= UNSIGNED_BYTE ? 1 : type <= UNSIGNED_SHORT ? 2 : 4;
    return (element_run){.component_size = size,
                         .component_type = type,
                         .width = width,
                         .normalized = size < 4 && gltf_flag(file, source, "normalized")};
}

// Points the run at the view and offset that `source` names, if `count` elements fit there.
static bool locate_run(gltf_file *file, const json_t *source, size_t count, element_run *run) {
    const uint32_t index = gltf_whole(file, source, "bufferView", GLTF_NONE);
    const gltf_span view = gltf_view(file, index);
    const uint64_t offset = gltf_whole(file, source, "byteOffset", 0);
    const size_t size = run->component_size * run->width;
    run->stride = gltf_whole(file, gltf_item(file, "bufferViews", index), "byteStride", 0);
    if (!run->stride) run->stride = size;
    if (!job_ok(file->job)) return false;
    if (offset + (count ? (uint64_t)(count - 1) * run->stride + size : 0) > view.size)
        return job_refuse(file->job, "an accessor runs past the end of bufferViews[%u]", index);
    run->data = view.data + offset;
    return true;
}

static uint32_t read_bits(const element_run *run, size_t element, size_t component) {
    return read_little(run->data + element * run->stride + component * run->component_size,
                       run->component_size);
}

static float to_float(const element_run *run, uint32_t bits) {
    const size_t size = run->component_size;
    if (run->component_type == FLOAT) return float_from_bits(bits);
    if (run->component_type == BYTE || run->component_type == SHORT)
        return run->normalized ? normalize_signed(bits, size) : (float)extend_sign(bits, size);
    return run->normalized ? normalize_unsigned(bits, size) : (float)bits;
}

typedef struct {
    float *floats; // one of these two
    uint32_t *integers;
} unpack_target;

static void copy_element(const element_run *run, size_t from, unpack_target target, size_t to) {
    for (size_t i = 0; i < run->width; i++) {
        const uint32_t bits = read_bits(run, from, i);
        if (target.floats)
            target.floats[to * run->width + i] = to_float(run, bits);
        else
            target.integers[to * run->width + i] = bits;
    }
}

static bool apply_sparse(gltf_file *file, const json_t *sparse, element_run values, size_t total,
                         unpack_target target) {
    const uint32_t count = gltf_whole(file, sparse, "count", 0);
    const json_t *places_source = gltf_object(file, sparse, "indices");
    element_run places = describe_run(file, places_source, 1);
    if (count > total) return job_refuse(file->job, "a sparse accessor has too many values");
    if (!locate_run(file, places_source, count, &places) ||
        !locate_run(file, gltf_object(file, sparse, "values"), count, &values))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t place = read_bits(&places, i, 0);
        if (place >= total)
            return job_refuse(file->job, "a sparse accessor sets element %u of %zu", place, total);
        copy_element(&values, i, target, place);
    }
    return true;
}

static void *unpack(gltf_file *file, uint32_t index, uint32_t width, bool as_floats) {
    const json_t *source = gltf_item(file, "accessors", index);
    const size_t count = gltf_accessor_count(file, index);
    element_run run = describe_run(file, source, width);
    if (!as_floats && run.component_type == FLOAT)
        job_refuse(file->job, "accessors[%u] must hold integers", index);
    if (json_object_get(source, "bufferView") && !locate_run(file, source, count, &run))
        return NULL;

    void *values = job_allocate(file->job, count, width * sizeof(uint32_t));
    if (!values) return NULL;
    const unpack_target target = {as_floats ? values : NULL, values};
    for (size_t i = 0; run.data && i < count; i++) copy_element(&run, i, target, i);
    const json_t *sparse = gltf_object(file, source, "sparse");
    if (sparse && !apply_sparse(file, sparse, run, count, target)) return NULL;

    for (size_t i = 0; as_floats && i < count * width; i++) {
        if (isfinite(target.floats[i])) continue;
        job_refuse(file->job, "accessors[%u] holds a number that is not finite", index);
        return NULL;
    }
    return values;
}

static bool check_shape(gltf_file *file, uint32_t index, uint32_t width, size_t count) {
    if (gltf_accessor_width(file, index) != width)
        return job_refuse(file->job, "accessors[%u] must have %u numbers an element", index, width);
    if (gltf_accessor_count(file, index) < count)
        return job_refuse(file->job, "accessors[%u] must have %zu elements", index, count);
    return job_ok(file->job);
}

const void *gltf_floats(gltf_file *file, uint32_t index, uint32_t width, size_t count) {
    if (!check_shape(file, index, width, count)) return NULL;
    gltf_unpacked *kept = &file->accessors[index];
    if (!kept->floats) kept->floats = unpack(file, index, width, true);
    return kept->floats;
}

const uint32_t *gltf_integers(gltf_file *file, uint32_t index, uint32_t width, size_t count) {
    if (!check_shape(file, index, width, count)) return NULL;
    gltf_unpacked *kept = &file->accessors[index];
    if (!kept->integers) kept->integers = unpack(file, index, width, false);
    return kept->integers;
}

const void *gltf_attribute(gltf_file *file, const json_t *owner, const char *key, uint32_t width,
                           size_t count) {
    const uint32_t index = gltf_whole(file, owner, key, GLTF_NONE);
    return index == GLTF_NONE ? NULL : gltf_floats(file, index, width, count);
}
