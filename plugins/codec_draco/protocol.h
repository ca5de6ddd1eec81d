// How Codec_glTF and ettin-draco talk, once for each mesh.
#ifndef CODEC_DRACO_PROTOCOL_H
#define CODEC_DRACO_PROTOCOL_H

#include <stdint.h>

// Then come the compressed bytes, and `attribute_count` of the struct below.
typedef struct {
    uint64_t memory;  // that the decoder may take
    uint64_t seconds; // of processor time, for all requests together
    uint32_t size, attribute_count;
} draco_request;

typedef struct {
    uint32_t id, width, normalized;
} draco_attribute;

enum { DRACO_DECODED, DRACO_DAMAGED, DRACO_TOO_LARGE };

// If it was decoded, then come three indices for each triangle, and each attribute as floats.
typedef struct {
    uint32_t outcome, vertex_count, triangle_count;
} draco_reply;

#endif
