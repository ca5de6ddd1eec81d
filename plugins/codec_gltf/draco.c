// KHR_draco_mesh_compression: ettin-draco decodes a primitive, and its accessors take the result.
#include "gltf.h"

#include "codec_draco/protocol.h"
#include "reader.h"

enum { FREE_SECONDS = 3, BYTES_PER_SECOND = 1 << 18 };

static bool receive(gltf_file *file, void *bytes, size_t size) {
    import_job *job = file->job;
    for (size_t done = 0, count = 0; job_ok(job) && done < size; done += count) {
        if (!helper_read(&file->draco, (char *)bytes + done, size - done, &count))
            return job_refuse(job, "Draco crashed on it, or passed its limit of time");
        if (!count) job_check(job, ettin_import_report(job->import, 0));
    }
    return job_ok(job);
}

static const void *receive_numbers(gltf_file *file, uint32_t count, uint32_t width) {
    const size_t size = width * sizeof(float);
    job_spend(file->job, (uint64_t)count * size);
    void *numbers = job_allocate(file->job, count, size);
    return numbers && receive(file, numbers, count * size) ? numbers : NULL;
}

static bool send_request(gltf_file *file, gltf_span bytes, const draco_attribute *attributes,
                         uint32_t count) {
    import_job *job = file->job;
    // Many primitives may name the same bytes.
    if (!job_spend(job, bytes.size)) return false;
    if (!file->draco.job && !helper_start(&file->draco, job, gltf_plugin_name, "ettin-draco", NULL))
        return false;
    const draco_request request = {.memory = job_limit(job) - job->bytes_spent,
                                   .seconds = FREE_SECONDS + job->bytes_read / BYTES_PER_SECOND,
                                   .size = (uint32_t)bytes.size,
                                   .attribute_count = count};
    helper_send(&file->draco, &request, sizeof request);
    helper_send(&file->draco, bytes.data, bytes.size);
    helper_send(&file->draco, attributes, count * sizeof *attributes);
    return true;
}

static bool receive_reply(gltf_file *file, uint32_t view, draco_reply *reply) {
    if (!receive(file, reply, sizeof *reply)) return false;
    if (reply->outcome == DRACO_DAMAGED)
        return job_refuse(file->job, "the Draco mesh in bufferViews[%u] is damaged", view);
    if (reply->outcome == DRACO_TOO_LARGE || reply->triangle_count > UINT32_MAX / 3)
        return job_fail(file->job, ETTIN_TOO_LARGE,
                        "the Draco mesh in bufferViews[%u] needs more memory than a file of its "
                        "size may take",
                        view);
    return true;
}

// A file may keep plain data too, for readers without Draco, and that is quicker to read.
static bool has_plain_copy(gltf_file *file, const json_t *attributes) {
    const uint32_t positions = gltf_whole(file, attributes, "POSITION", GLTF_NONE);
    return positions == GLTF_NONE ||
           (json_object_get(gltf_item(file, "accessors", positions), "bufferView") &&
            !file->requires_draco);
}

bool gltf_decode_draco(gltf_file *file, const json_t *primitive, ettin_submesh *part) {
    const json_t *source = gltf_extension(file, primitive, GLTF_DRACO);
    const json_t *attributes = gltf_object(file, primitive, "attributes");
    if (!source || has_plain_copy(file, attributes)) return false;

    json_t *ids = gltf_object(file, source, "attributes");
    draco_attribute *wanted = job_allocate(file->job, json_object_size(ids), sizeof *wanted);
    uint32_t *accessors = job_allocate(file->job, json_object_size(ids), sizeof *accessors);
    uint32_t count = 0;
    for (void *each = json_object_iter(ids); each && job_ok(file->job);
         each = json_object_iter_next(ids, each)) {
        const char *name = json_object_iter_key(each);
        const uint32_t index = gltf_whole(file, attributes, name, GLTF_NONE);
        if (index == GLTF_NONE) continue;
        accessors[count] = index;
        wanted[count++] =
            (draco_attribute){gltf_whole(file, ids, name, 0), gltf_accessor_width(file, index),
                              gltf_flag(file, gltf_item(file, "accessors", index), "normalized")};
    }
    const uint32_t view = gltf_whole(file, source, "bufferView", GLTF_NONE);
    draco_reply reply = {0};
    if (!send_request(file, gltf_view(file, view), wanted, count) ||
        !receive_reply(file, view, &reply))
        return false;

    part->index_count = reply.triangle_count * 3;
    part->indices = receive_numbers(file, reply.triangle_count, 3);
    // Compression may split vertices, and some writers leave the accessors' counts as they were.
    for (uint32_t i = 0; i < count; i++)
        file->accessors[accessors[i]] =
            (gltf_unpacked){.floats = receive_numbers(file, reply.vertex_count, wanted[i].width),
                            .is_decoded = true,
                            .decoded_count = reply.vertex_count};
    return job_spend_geometry(file->job, reply.vertex_count, count, part->index_count);
}
