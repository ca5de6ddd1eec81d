// ettin-draco: decodes meshes for Codec_glTF. Draco allocates whatever its input claims to need,
// and has no allocator to replace, so only a process of its own can hold it to a limit.
#include "protocol.h"

#include <draco/compression/decode.h>

#include <cstdio>
#include <sys/resource.h>

namespace {

// The program and its libraries, before any work.
constexpr rlim_t own_bytes = rlim_t{32} << 20;

void set_limits(const draco_request &request) {
    rlimit memory;
    getrlimit(RLIMIT_AS, &memory);
    memory.rlim_cur = std::min<rlim_t>(own_bytes + request.memory, memory.rlim_max);
    setrlimit(RLIMIT_AS, &memory);
    // At a hard limit the signal is SIGKILL, which no inherited mask blocks.
    const rlimit time = {request.seconds, request.seconds}, no_core = {0, 0};
    setrlimit(RLIMIT_CPU, &time);
    setrlimit(RLIMIT_CORE, &no_core);
}

template <typename T> std::vector<T> receive(size_t count) {
    std::vector<T> items(count);
    if (fread(items.data(), sizeof(T), count, stdin) != count) exit(EXIT_FAILURE);
    return items;
}

bool append_attribute(draco::Mesh &mesh, draco_attribute wanted, std::vector<float> &numbers) {
    const int32_t place = mesh.GetAttributeIdByUniqueId(wanted.id);
    if (place < 0) return false;
    draco::PointAttribute &attribute = *mesh.attribute(place);
    attribute.set_normalized(wanted.normalized);
    size_t at = numbers.size();
    numbers.resize(at + size_t{mesh.num_points()} * wanted.width);
    for (draco::PointIndex i(0); i < mesh.num_points(); ++i, at += wanted.width)
        if (!attribute.ConvertValue(attribute.mapped_index(i), static_cast<int8_t>(wanted.width),
                                    &numbers[at]))
            return false;
    return true;
}

// Writes nothing if the mesh is damaged.
bool decode(const draco_request &request) {
    const auto bytes = receive<char>(request.size);
    const auto attributes = receive<draco_attribute>(request.attribute_count);
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    draco::Mesh mesh;
    if (!draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh).ok()) return false;
    std::vector<float> numbers;
    for (const draco_attribute &wanted : attributes)
        if (!append_attribute(mesh, wanted, numbers)) return false;

    const draco_reply reply = {DRACO_DECODED, mesh.num_points(), mesh.num_faces()};
    fwrite(&reply, sizeof reply, 1, stdout);
    static_assert(sizeof(draco::Mesh::Face) == 3 * sizeof(uint32_t));
    for (draco::FaceIndex i(0); i < mesh.num_faces(); ++i)
        fwrite(&mesh.face(i), sizeof(draco::Mesh::Face), 1, stdout);
    fwrite(numbers.data(), sizeof(float), numbers.size(), stdout);
    return true;
}

int fail(uint32_t outcome) {
    const draco_reply reply = {outcome, 0, 0};
    fwrite(&reply, sizeof reply, 1, stdout);
    return EXIT_FAILURE;
}

} // namespace

int main() try {
    for (draco_request request; fread(&request, sizeof request, 1, stdin); fflush(stdout)) {
        set_limits(request);
        if (!decode(request)) return fail(DRACO_DAMAGED);
    }
    return EXIT_SUCCESS;
} catch (const std::bad_alloc &) {
    return fail(DRACO_TOO_LARGE);
}
