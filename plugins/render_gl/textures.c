// Uploads textures with their mipmaps: some rows at a time, or all that is left when one is drawn.
#include "textures.h"

typedef struct {
    GLuint name;
    GLint level, rows; // the level that is being filled, and how much of it is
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

static GLint side_at(uint32_t side, GLint level) {
    return side >> level ? (GLint)(side >> level) : 1;
}

static void create(const gl_device *device, const ettin_texture_desc *desc, GLint format,
                   image *to) {
    const GladGLContext *gl = &device->gl;
    gl->GenTextures(1, &to->name);
    gl_bind_texture(device, UNIT_UPLOAD, GL_TEXTURE_2D, to->name);
    set_sampling(gl, desc);
    for (GLint level = 0; (desc->width | desc->height) >> level; level++)
        gl->TexImage2D(GL_TEXTURE_2D, level, format, side_at(desc->width, level),
                       side_at(desc->height, level), 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
}

// Fills some rows of a mipmap from the level before, as GenerateMipmap does all of them.
static void shrink_rows(const GladGLContext *gl, const ettin_texture_desc *desc, const image *to,
                        GLint rows) {
    static const GLenum targets[] = {GL_DRAW_FRAMEBUFFER, GL_READ_FRAMEBUFFER};
    GLuint framebuffers[2];
    gl->GenFramebuffers(2, framebuffers);
    for (GLint i = 0; i < 2; i++) {
        gl->BindFramebuffer(targets[i], framebuffers[i]);
        gl->FramebufferTexture2D(targets[i], GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, to->name,
                                 to->level - i);
    }
    const GLint width = side_at(desc->width, to->level);
    gl->Enable(GL_SCISSOR_TEST);
    gl->Scissor(0, to->rows, width, rows);
    gl->BlitFramebuffer(0, 0, side_at(desc->width, to->level - 1),
                        side_at(desc->height, to->level - 1), 0, 0, width,
                        side_at(desc->height, to->level), GL_COLOR_BUFFER_BIT, GL_LINEAR);
    gl->Disable(GL_SCISSOR_TEST);
    gl->DeleteFramebuffers(2, framebuffers);
}

// Takes one step. A mipmap costs as many bytes as it is made from. A draw's budget has no end, so
// its framebuffer and scissor are never disturbed.
static ettin_status upload(const gl_device *device, ettin_texture_desc desc, GLint format,
                           image *to, size_t *budget) {
    static const uint8_t black[] = {0, 0, 0, 255};
    const GladGLContext *gl = &device->gl;
    TRY(gl_device_check_side(device, desc.width, desc.height));
    // One that has not been drawn into yet stands in as a black pixel.
    if (!desc.pixels) desc.pixels = black, desc.width = desc.height = 1;
    if (!to->name) create(device, &desc, format, to);
    gl_bind_texture(device, UNIT_UPLOAD, GL_TEXTURE_2D, to->name);

    const size_t size = (size_t)desc.width * desc.height * 4;
    if (to->level && size / 2 <= *budget) {
        gl->GenerateMipmap(GL_TEXTURE_2D);
        gl_spend(budget, size);
        to->whole = true;
        return ETTIN_OK;
    }
    const size_t row_size = (size_t)side_at(desc.width, to->level) * (to->level ? 16 : 4);
    const GLint left = side_at(desc.height, to->level) - to->rows;
    const GLint rows = *budget / row_size < (size_t)left ? (GLint)(*budget / row_size) + 1 : left;
    if (to->level)
        shrink_rows(gl, &desc, to, rows);
    else
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, to->rows, (GLsizei)desc.width, rows, GL_RGBA,
                          GL_UNSIGNED_BYTE, desc.pixels + to->rows * row_size);
    gl_spend(budget, rows * row_size);
    to->rows += rows;
    if (rows == left) *to = (image){to->name, to->level + 1};
    to->whole = !((desc.width | desc.height) >> to->level);
    return ETTIN_OK;
}

static ettin_status find(gl_cache *cache, const ettin_texture *texture, gl_unit unit,
                         size_t *budget, GLuint *name) {
    texture_copy *copy = copy_of(cache, texture);
    if (!copy) return ETTIN_OUT_OF_MEMORY;
    const bool linear = unit == UNIT_METALLIC_ROUGHNESS_MAP;
    image *own = linear ? &copy->linear : &copy->srgb;
    while (!copy->target.texture && !own->whole && *budget)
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
