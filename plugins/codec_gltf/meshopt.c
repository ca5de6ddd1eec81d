// EXT_meshopt_compression: buffer views that meshoptimizer decodes.
#include "gltf.h"

#include <meshoptimizer.h>

typedef enum { ATTRIBUTES, TRIANGLES, INDICES, NO_MODE } stream_mode;
typedef enum { NO_FILTER, OCTAHEDRAL, QUATERNION, EXPONENTIAL } stream_filter;

// The extension's rules, which the library only asserts.
static bool is_allowed(stream_mode mode, stream_filter filter, uint32_t count, uint32_t stride) {
    if (mode == NO_MODE || (mode == TRIANGLES && count % 3)) return false;
    if (mode != ATTRIBUTES) return filter == NO_FILTER && (stride == 2 || stride == 4);
    if (filter == OCTAHEDRAL) return stride == 4 || stride == 8;
    if (filter == QUATERNION) return stride == 8;
    return stride && stride % 4 == 0 && stride <= 256;
}

gltf_span gltf_decode_meshopt(gltf_file *file, uint32_t view, const json_t *source,
                              gltf_span packed) {
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};
    import_job *job = file->job;
    const stream_mode mode = gltf_choice(file, source, "mode", modes, NO_MODE);
    const stream_filter filter = gltf_choice(file, source, "filter", filters, NO_FILTER);
    const uint32_t count = gltf_whole(file, source, "count", 0);
    const uint32_t stride = gltf_whole(file, source, "byteStride", 0);
    if (!is_allowed(mode, filter, count, stride))
        job_refuse(job, "the mode, filter, count and stride of bufferViews[%u] do not agree", view);
    job_spend(job, (uint64_t)count * stride);
    uint8_t *bytes = job_allocate(job, count, stride);
    if (!bytes) return (gltf_span){0};

    if ((mode == ATTRIBUTES ? meshopt_decodeVertexBuffer
         : mode == TRIANGLES
             ? meshopt_decodeIndexBuffer
             : meshopt_decodeIndexSequence)(bytes, count, stride, packed.data, packed.size) != 0) {
        job_refuse(job, "the compressed data of bufferViews[%u] is damaged", view);
        return (gltf_span){0};
    }
    if (filter == OCTAHEDRAL) meshopt_decodeFilterOct(bytes, count, stride);
    if (filter == QUATERNION) meshopt_decodeFilterQuat(bytes, count, stride);
    if (filter == EXPONENTIAL) meshopt_decodeFilterExp(bytes, count, stride);
    return (gltf_span){bytes, (size_t)count * stride};
}
