// Uploads textures with their mipmaps, when they are first drawn.
#include "textures.h"

typedef struct {
    gl_copy header;
    GLuint srgb, linear; // one image can serve as both
    gl_target target;
} texture_copy;

static void release(const gl_device *device, gl_copy *copy) {
    texture_copy *texture = (texture_copy *)copy;
    device->gl.DeleteTextures(2, (const GLuint[]){texture->srgb, texture->linear});
    gl_target_release(device, &texture->target);
}

static texture_copy *copy_of(gl_cache *cache, const ettin_texture *texture) {
    const gl_copy header = {ettin_texture_stamp(texture), release};
    texture_copy *copy = gl_cache_find(cache, header.stamp);
    return copy ? copy : gl_cache_add(cache, &header, sizeof *copy);
}

static void set_sampling(const GladGLContext *gl, const ettin_texture_desc *desc) {
    static const GLint wraps[] = {
        [ETTIN_WRAP_REPEAT] = GL_REPEAT,
        [ETTIN_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
        [ETTIN_WRAP_MIRROR] = GL_MIRRORED_REPEAT,
    };
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[desc->wrap_u]);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[desc->wrap_v]);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, desc->nearest ? GL_NEAREST : GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

// One that has not been drawn into yet stands in as a black pixel.
static ettin_status upload(const gl_device *device, const ettin_texture_desc *desc, GLint format,
                           GLuint *name) {
    static const uint8_t black[] = {0, 0, 0, 255};
    const GladGLContext *gl = &device->gl;
    TRY(gl_device_check_side(device, desc->width, desc->height));
    gl->GenTextures(1, name);
    gl_bind_texture(device, UNIT_UPLOAD, GL_TEXTURE_2D, *name);
    if (desc->pixels)
        gl->TexImage2D(GL_TEXTURE_2D, 0, format, (GLsizei)desc->width, (GLsizei)desc->height, 0,
                       GL_RGBA, GL_UNSIGNED_BYTE, desc->pixels);
    else
        gl->TexImage2D(GL_TEXTURE_2D, 0, format, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, black);
    gl->GenerateMipmap(GL_TEXTURE_2D);
    set_sampling(gl, desc);
    return ETTIN_OK;
}

ettin_status gl_texture_bind(gl_cache *cache, const ettin_texture *texture, gl_unit unit) {
    texture_copy *copy = copy_of(cache, texture);
    if (!copy) return ETTIN_OUT_OF_MEMORY;
    const bool linear = unit == UNIT_METALLIC_ROUGHNESS_MAP;
    GLuint *name = linear ? &copy->linear : &copy->srgb;
    if (copy->target.texture) name = &copy->target.texture;
    if (!*name)
        TRY(upload(cache->device, ettin_texture_describe(texture),
                   linear ? GL_RGBA8 : GL_SRGB8_ALPHA8, name));
    gl_bind_texture(cache->device, unit, GL_TEXTURE_2D, *name);
    return ETTIN_OK;
}

ettin_status gl_texture_target(gl_cache *cache, const ettin_texture *texture,
                               const gl_target **target) {
    texture_copy *copy = copy_of(cache, texture);
    if (!copy) return ETTIN_OUT_OF_MEMORY;
    *target = &copy->target;
    if (copy->target.texture) return ETTIN_OK;

    const ettin_texture_desc *desc = ettin_texture_describe(texture);
    TRY(gl_target_reset(cache->device, &copy->target, desc->width, desc->height));
    gl_texture_finish(cache->device, &copy->target); // the first view may already show it
    set_sampling(&cache->device->gl, desc);
    return ETTIN_OK;
}

void gl_texture_finish(const gl_device *device, const gl_target *target) {
    gl_target_resolve(device, target);
    gl_bind_texture(device, UNIT_UPLOAD, GL_TEXTURE_2D, target->texture);
    device->gl.GenerateMipmap(GL_TEXTURE_2D);
}
