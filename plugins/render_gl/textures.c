// Uploads textures with their mipmaps: some rows at a time, or all that is left when one is drawn.
#include "textures.h"

typedef struct {
    GLuint name;
    uint32_t rows; // that have been uploaded
    bool whole;
} image;

typedef struct {
    gl_copy header;
    image srgb, linear; // one image can serve as both
    gl_target target;
} texture_copy;

static void release(const gl_device *device, gl_copy *copy) {
    texture_copy *texture = (texture_copy *)copy;
    device->gl.DeleteTextures(2, (const GLuint[]){texture->srgb.name, texture->linear.name});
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

static ettin_status upload(const gl_device *device, ettin_texture_desc desc, GLint format,
                           image *to, size_t *budget) {
    static const uint8_t black[] = {0, 0, 0, 255};
    const GladGLContext *gl = &device->gl;
    TRY(gl_device_check_side(device, desc.width, desc.height));
    // One that has not been drawn into yet stands in as a black pixel.
    if (!desc.pixels) desc.pixels = black, desc.width = desc.height = 1;
    if (!to->name) gl->GenTextures(1, &to->name);
    gl_bind_texture(device, UNIT_UPLOAD, GL_TEXTURE_2D, to->name);
    if (!to->rows) {
        gl->TexImage2D(GL_TEXTURE_2D, 0, format, (GLsizei)desc.width, (GLsizei)desc.height, 0,
                       GL_RGBA, GL_UNSIGNED_BYTE, NULL);
        set_sampling(gl, &desc);
    }

    const size_t row_size = (size_t)desc.width * 4, affordable = *budget / row_size + 1;
    const uint32_t left = desc.height - to->rows;
    const uint32_t rows = affordable < left ? (uint32_t)affordable : left;
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)to->rows, (GLsizei)desc.width, (GLsizei)rows,
                      GL_RGBA, GL_UNSIGNED_BYTE, desc.pixels + to->rows * row_size);
    to->rows += rows;
    gl_spend(budget, rows * row_size);
    if (rows < left) return ETTIN_OK;

    gl->GenerateMipmap(GL_TEXTURE_2D);
    gl_spend(budget, desc.height * row_size);
    to->whole = true;
    return ETTIN_OK;
}

static ettin_status find(gl_cache *cache, const ettin_texture *texture, gl_unit unit,
                         size_t *budget, GLuint *name) {
    texture_copy *copy = copy_of(cache, texture);
    if (!copy) return ETTIN_OUT_OF_MEMORY;
    const bool linear = unit == UNIT_METALLIC_ROUGHNESS_MAP;
    image *own = linear ? &copy->linear : &copy->srgb;
    if (!copy->target.texture && !own->whole && *budget)
        TRY(upload(cache->device, *ettin_texture_describe(texture),
                   linear ? GL_RGBA8 : GL_SRGB8_ALPHA8, own, budget));
    *name = copy->target.texture ? copy->target.texture : own->name;
    return ETTIN_OK;
}

ettin_status gl_texture_bind(gl_cache *cache, const ettin_texture *texture, gl_unit unit) {
    GLuint name = 0;
    TRY(find(cache, texture, unit, &(size_t){SIZE_MAX}, &name));
    gl_bind_texture(cache->device, unit, GL_TEXTURE_2D, name);
    return ETTIN_OK;
}

ettin_status gl_texture_preload(gl_cache *cache, const ettin_texture *texture, gl_unit unit,
                                size_t *budget) {
    return texture ? find(cache, texture, unit, budget, &(GLuint){0}) : ETTIN_OK;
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
