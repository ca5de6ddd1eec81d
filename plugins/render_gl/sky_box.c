// OpenGL's cube is left-handed: with z reversed, its faces are in ettin's order and the right way
// round. They must be square and of one size, so each is stretched to the longest side of any.
#include "sky_box.h"

#include <string.h>

static void stretch(const ettin_texture_desc *face, size_t side, uint8_t *to) {
    for (size_t y = 0; y < side; y++) {
        const uint8_t *row = face->pixels + y * face->height / side * face->width * 4;
        for (size_t x = 0; x < side; x++, to += 4) memcpy(to, row + x * face->width / side * 4, 4);
    }
}

static ettin_status upload(const gl_device *device, ettin_texture *const faces[ETTIN_SKY_FACES]) {
    const GladGLContext *gl = &device->gl;
    uint32_t side = 0;
    for (int i = 0; i < ETTIN_SKY_FACES; i++) {
        const ettin_texture_desc *face = ettin_texture_describe(faces[i]);
        if (face->width > side) side = face->width;
        if (face->height > side) side = face->height;
    }
    TRY(gl_device_check_side(device, side, side));
    uint8_t *pixels = ettin_allocate(device->root, (size_t)side * side, 4);
    if (!pixels) return ETTIN_OUT_OF_MEMORY;
    for (GLenum i = 0; i < ETTIN_SKY_FACES; i++) {
        stretch(ettin_texture_describe(faces[i]), side, pixels);
        gl->TexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + i, 0, GL_SRGB8_ALPHA8, (GLsizei)side,
                       (GLsizei)side, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    }
    ettin_free(device->root, pixels);
    gl->TexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    gl->GenerateMipmap(GL_TEXTURE_CUBE_MAP);
    return ETTIN_OK;
}

ettin_status gl_sky_box_bind(const gl_device *device, gl_sky_box *box,
                             ettin_texture *const faces[ETTIN_SKY_FACES]) {
    if (!box->name) device->gl.GenTextures(1, &box->name);
    gl_bind_texture(device, UNIT_SKY_BOX, GL_TEXTURE_CUBE_MAP, box->name);
    uint64_t ids[ETTIN_SKY_FACES];
    for (int i = 0; i < ETTIN_SKY_FACES; i++) ids[i] = ettin_texture_stamp(faces[i]).id;
    if (memcmp(ids, box->ids, sizeof ids) == 0) return ETTIN_OK;
    TRY(upload(device, faces));
    memcpy(box->ids, ids, sizeof ids);
    return ETTIN_OK;
}
