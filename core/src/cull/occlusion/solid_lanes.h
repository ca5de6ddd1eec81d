// For kernels: which faces of a solid to draw, and when.
//
// Solids that stand together, as voxels do, have buried faces between them, whose edges would spoil
// the seams of the faces that show. Any face may be left out safely, so these rules need no proof:
// - A face is left out if another solid has the same one turned away. So that its neighbours have
//   been met by then, a solid waits a turn.
// - Faces that are buried only in part are mostly sides. They wait until after the largest faces
//   of the solids round them, which can then seal among themselves.
#ifndef ETTIN_OCCLUSION_SOLID_LANES_H
#define ETTIN_OCCLUSION_SOLID_LANES_H

#include "cull/occlusion/pixel_lanes.h"

// Of each quad's corners, in their order or the reverse, wherever they start.
SIMD_INLINE void hash_faces(const ettin_corner_block *block, bool backwards, uint32_t *hashes) {
    for (int first = 0; first < FAN_OUT; first += LANES) {
        words corners[4], sum = {0};
        for (int k = 0, i = first; k < 4; k++, i += FAN_OUT)
            corners[k] = ((words)load_floats(&block->x[i]) * 0x9e3779b1U ^
                          (words)load_floats(&block->y[i])) *
                             0xc2b2ae3dU +
                         (words)load_floats(&block->nearness[i]);
        for (int k = 0; k < 4; k++) {
            const words edge = 3 * corners[(k + backwards) % 4] - corners[(k + !backwards) % 4];
            sum += (edge ^ edge >> 15) * 0x85ebca77U;
        }
        store_floats(hashes + first, (floats)(sum | 1));
    }
}

static inline void note_backs(ettin_occlusion_buffer *buffer, uint32_t block, uint32_t lanes,
                              bool mirrored) {
    uint32_t hashes[FAN_OUT];
    hash_faces(&buffer->blocks[block], !mirrored, hashes);
    EACH_LANE (lane, lanes)
        buffer->backs[hashes[lane] >> (32 - BACK_BITS)] = (ettin_back){hashes[lane], block};
    buffer->has_backs = true;
}

static inline uint32_t buried_faces(const ettin_occlusion_buffer *buffer,
                                    const ettin_patch *patch) {
    uint32_t hashes[FAN_OUT], buried = 0;
    hash_faces(&buffer->blocks[patch->block], patch->quads.mirrored, hashes);
    EACH_LANE (lane, patch->quads.edges & 0xff) {
        const ettin_back back = buffer->backs[hashes[lane] >> (32 - BACK_BITS)];
        buried |= (uint32_t)(back.hash == hashes[lane] && back.block != patch->block) << lane;
    }
    return buried;
}

#endif
