// Uploads textures with their mipmaps: some rows at a time, or all that is left when one is drawn.
#include "textures.h"

#include "sky_box.h"

#include <stdlib.h>
#include <string.h>

// A cutoff that is being animated would otherwise have a copy for each of its values.
enum { MOST_CUTS = 4 };

typedef struct {
    GLuint name;
    gl_reading reading;
    GLint level, rows; // the level that is being filled, and how much of it is
    bool has_mipmaps, whole;
} image;

typedef struct {
    gl_copy header;
    image srgb, linear, cuts[MOST_CUTS]; // one texture can be read in each way
    gl_sky_box sky_box;                  // whose first face it is
    gl_target target;
} texture_copy;

static void release(const gl_device *device, gl_copy *copy) {
    texture_copy *texture = (texture_copy *)copy;
    device->gl.DeleteTextures(
        3, (const GLuint[]){texture->srgb.name, texture->linear.name, texture->sky_box.name});
    for (int i = 0; i < MOST_CUTS; i++) device->gl.DeleteTextures(1, &texture->cuts[i].name);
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

static void create(const gl_device *device, const ettin_texture_desc *desc, image *to) {
    const GladGLContext *gl = &device->gl;
    const GLint format = to->reading == READ_LINEAR ? GL_RGBA8 : GL_SRGB8_ALPHA8;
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

static bool is_cut(gl_reading reading) { return reading != READ_SRGB && reading != READ_LINEAR; }

// Of the full size. One that is masked goes up twice: cut, to make its mipmaps from, then as it is.
static ettin_status write_rows(const gl_device *device, const ettin_texture_desc *desc,
                               const image *to, GLint rows) {
    const size_t row_size = (size_t)desc->width * 4;
    const uint8_t *from = desc->pixels + to->rows * row_size;
    uint8_t *cut = NULL;
    if (is_cut(to->reading) && !to->has_mipmaps) {
        cut = ettin_allocate(device->root, rows, row_size);
        if (!cut) return ETTIN_OUT_OF_MEMORY;
    }
    for (size_t i = 0; cut && i < rows * row_size; i += 4)
        if (from[i + 3] >= to->reading)
            memcpy(cut + i, (const uint8_t[]){from[i], from[i + 1], from[i + 2], 255}, 4);
    device->gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, to->rows, (GLsizei)desc->width, rows, GL_RGBA,
                             GL_UNSIGNED_BYTE, cut ? cut : from);
    ettin_free(device->root, cut);
    return ETTIN_OK;
}

static void finish_mipmaps(image *to) {
    *to = (image){to->name, to->reading, .has_mipmaps = true, .whole = !is_cut(to->reading)};
}

// Takes one step. A mipmap costs as many bytes as it is made from. A draw's budget has no end, so
// its framebuffer and scissor are never disturbed.
static ettin_status upload(const gl_device *device, ettin_texture_desc desc, image *to,
                           size_t *budget) {
    static const uint8_t black[] = {0, 0, 0, 255};
    const GladGLContext *gl = &device->gl;
    TRY(gl_device_check_side(device, desc.width, desc.height));
    // One that has not been drawn into yet stands in as a black pixel.
    if (!desc.pixels) desc.pixels = black, desc.width = desc.height = 1;
    if (!to->name) create(device, &desc, to);
    gl_bind_texture(device, UNIT_UPLOAD, GL_TEXTURE_2D, to->name);

    const size_t size = (size_t)desc.width * desc.height * 4;
    if (to->level && size / 2 <= *budget) {
        gl->GenerateMipmap(GL_TEXTURE_2D);
        gl_spend(budget, size);
        finish_mipmaps(to);
        return ETTIN_OK;
    }
    const size_t row_size = (size_t)side_at(desc.width, to->level) * (to->level ? 16 : 4);
    const GLint left = side_at(desc.height, to->level) - to->rows;
    const GLint rows = *budget / row_size < (size_t)left ? (GLint)(*budget / row_size) + 1 : left;
    if (to->level)
        shrink_rows(gl, &desc, to, rows);
    else
        TRY(write_rows(device, &desc, to, rows));
    gl_spend(budget, rows * row_size);
    to->rows = rows < left ? to->rows + rows : 0;
    if (rows < left) return ETTIN_OK;
    to->whole = to->has_mipmaps;
    if (!to->whole && !((desc.width | desc.height) >> ++to->level)) finish_mipmaps(to);
    return ETTIN_OK;
}

// Once there is no room for another cut, the nearest stands in for it.
static image *image_for(texture_copy *copy, gl_reading reading) {
    image *nearest = copy->cuts;
    if (!is_cut(reading)) nearest = reading == READ_SRGB ? &copy->srgb : &copy->linear;
    for (image *cut = copy->cuts; is_cut(reading) && cut < copy->cuts + MOST_CUTS; cut++) {
        if (!cut->name || abs(cut->reading - reading) < abs(nearest->reading - reading))
            nearest = cut;
        if (!cut->name || cut->reading == reading) break;
    }
    if (!nearest->name) nearest->reading = reading;
    return nearest;
}

static ettin_status find(gl_cache *cache, const ettin_texture *texture, gl_reading reading,
                         size_t *budget, GLuint *name) {
    texture_copy *copy = copy_of(cache, texture);
    if (!copy) return ETTIN_OUT_OF_MEMORY;
    image *own = image_for(copy, reading);
    while (!copy->target.texture && !own->whole && *budget)
        TRY(upload(cache->device, *ettin_texture_describe(texture), own, budget));
    *name = copy->target.texture ? copy->target.texture : own->name;
    return ETTIN_OK;
}

ettin_status gl_texture_bind(gl_cache *cache, const ettin_texture *texture, gl_reading reading,
                             gl_unit unit) {
    GLuint name = 0;
    TRY(find(cache, texture, reading, &(size_t){SIZE_MAX}, &name));
    gl_bind_texture(cache->device, unit, GL_TEXTURE_2D, name);
    return ETTIN_OK;
}

ettin_status gl_texture_preload(gl_cache *cache, const ettin_texture *texture, gl_reading reading,
                                size_t *budget) {
    return find(cache, texture, reading, budget, &(GLuint){0});
}

ettin_status gl_texture_bind_sky_box(gl_cache *cache, ettin_texture *const faces[ETTIN_SKY_FACES]) {
    texture_copy *copy = copy_of(cache, faces[0]);
    return copy ? gl_sky_box_bind(cache->device, &copy->sky_box, faces) : ETTIN_OUT_OF_MEMORY;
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
