// From assimp's materials, which are mostly Phong's, to glTF's.
#include "converter.h"

#include "importing/shading.h"

#include <string.h>

static float get_number(const struct aiMaterial *source, const char *key, unsigned type,
                        unsigned index, float fallback) {
    aiGetMaterialFloatArray(source, key, type, index, &fallback, NULL);
    return fallback;
}

static ettin_color get_color(const struct aiMaterial *source, const char *key, unsigned type,
                             unsigned index, float grey) {
    struct aiColor4D color = {grey, grey, grey, 1};
    if (aiGetMaterialColor(source, key, type, index, &color) != aiReturn_SUCCESS) color.a = 1;
    return color_from_srgb((ettin_color){color.r, color.g, color.b, color.a});
}

static bool is_black(ettin_color color) { return color.r + color.g + color.b <= 0; }

static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name) {
    if (*name == '*') {
        const unsigned long index = strtoul(name + 1, NULL, 10);
        return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
    }
    for (unsigned i = 0; i < scene->mNumTextures; i++)
        if (strcmp(path_file_name(scene->mTextures[i]->mFilename.data), path_file_name(name)) == 0)
            return scene->mTextures[i];
    return NULL;
}

static json_t *to_uri(const char *name) {
    char *uri = allocate(strlen(name) + 1, 3);
    for (char *end = uri; *name; name++) {
        const bool plain = *name >= ' ' && *name <= '~' && !strchr("%:", *name);
        end += snprintf(end, sizeof "%FF", plain ? "%c" : "%%%02X", (uint8_t)*name);
    }
    json_t *string = json_string(uri);
    free(uri);
    return string;
}

static json_t *add_image(converter *self, const char *name) {
    if (!json_object_get(self->image_indices, name)) {
        json_t *image = json_object();
        // With a height of zero, an embedded texture is an image file's bytes.
        const struct aiTexture *embedded = find_embedded(self->scene, name);
        if (embedded && !embedded->mHeight)
            set(image, "bufferView",
                json_integer(add_view(self, embedded->pcData, embedded->mWidth)));
        else
            set(image, "uri", to_uri(name));
        set(self->image_indices, name, json_integer(add(self->gltf, "images", image)));
    }
    return json_incref(json_object_get(self->image_indices, name));
}

static int to_wrap(enum aiTextureMapMode mode) {
    enum { REPEAT = 10497, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };
    if (mode == aiTextureMapMode_Mirror) return MIRRORED_REPEAT;
    return mode == aiTextureMapMode_Wrap ? REPEAT : CLAMP_TO_EDGE;
}

// assimp counts v from the bottom, and glTF from the top.
static void place_texture(const struct aiMaterial *source, enum aiTextureType type, json_t *use) {
    struct aiUVTransform placing = {.mScaling = {1, 1}};
    unsigned count = sizeof placing / sizeof(float);
    aiGetMaterialFloatArray(source, AI_MATKEY_UVTRANSFORM(type, 0), (float *)&placing, &count);
    const float scale[] = {placing.mScaling.x, placing.mScaling.y};
    const float offset[] = {placing.mTranslation.x, 1 - scale[1] - placing.mTranslation.y};
    if (placing.mRotation != 0) say(MARK_LEFT_OUT, "the rotation of maps");
    if (scale[0] != 1 || scale[1] != 1 || offset[0] != 0 || offset[1] != 0)
        set(part(use, "extensions"), "KHR_texture_transform",
            json_pack("{so so}", "scale", numbers(scale, 2), "offset", numbers(offset, 2)));
}

static bool convert_texture(converter *self, const struct aiMaterial *source,
                            enum aiTextureType type, json_t *owner, const char *key) {
    struct aiString name;
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    if (aiGetMaterialTexture(source, type, 0, &name, NULL, NULL, NULL, NULL, modes, NULL) !=
            aiReturn_SUCCESS ||
        !name.length)
        return false;
    if (aiGetMaterialTextureCount(source, type) > 1) say(MARK_LEFT_OUT, "layers of maps");
    const int sampler =
        add(self->gltf, "samplers",
            json_pack("{si si}", "wrapS", to_wrap(modes[0]), "wrapT", to_wrap(modes[1])));
    const int texture =
        add(self->gltf, "textures",
            json_pack("{so si}", "source", add_image(self, name.data), "sampler", sampler));
    set(owner, key, json_pack("{si}", "index", texture));
    place_texture(source, type, part(owner, key));
    return true;
}

static void convert_surface(converter *self, const struct aiMaterial *source, json_t *material) {
    json_t *surface = part(material, "pbrMetallicRoughness");
    ettin_color color = get_color(source, AI_MATKEY_COLOR_DIFFUSE, 1);
    const bool mapped =
        convert_texture(self, source, aiTextureType_DIFFUSE, surface, "baseColorTexture") ||
        convert_texture(self, source, aiTextureType_BASE_COLOR, surface, "baseColorTexture");
    // Modelling programs show a map in place of the colour, which they then leave at any value.
    if (mapped) color = (ettin_color){1, 1, 1, 1};
    // Writers disagree on which end of the scale is clear, and none means to hide a surface.
    const float opacity = get_number(source, AI_MATKEY_OPACITY, 1);
    const bool blends = opacity > 0 && opacity < 1;
    set(surface, "baseColorFactor",
        numbers((float[]){color.r, color.g, color.b, blends ? opacity : 1}, 4));
    if (blends || (mapped && aiGetMaterialTextureCount(source, aiTextureType_OPACITY)))
        set(material, "alphaMode", text(blends ? "BLEND" : "MASK"));

    const bool shines = !is_black(get_color(source, AI_MATKEY_COLOR_SPECULAR, 0));
    const float shininess = shines ? get_number(source, AI_MATKEY_SHININESS, 0) : 0;
    set(surface, "roughnessFactor", number(1 - smoothness_from_shininess(shininess)));
    set(surface, "metallicFactor", number(get_number(source, AI_MATKEY_METALLIC_FACTOR, 0)));
}

bool is_from_file(const converter *self, unsigned material) {
    struct aiString name = {0};
    if (material >= self->scene->mNumMaterials) return false;
    aiGetMaterialString(self->scene->mMaterials[material], AI_MATKEY_NAME, &name);
    return strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) != 0;
}

static void report_other_maps(const struct aiMaterial *source) {
    static const char *const names[] = {[aiTextureType_SPECULAR] = "specular",
                                        [aiTextureType_SHININESS] = "shininess",
                                        [aiTextureType_HEIGHT] = "bump",
                                        [aiTextureType_DISPLACEMENT] = "displacement",
                                        [aiTextureType_LIGHTMAP] = "light",
                                        [aiTextureType_REFLECTION] = "reflection",
                                        [aiTextureType_METALNESS] = "metal",
                                        [aiTextureType_DIFFUSE_ROUGHNESS] = "roughness",
                                        [aiTextureType_AMBIENT_OCCLUSION] = "occlusion"};
    for (unsigned type = 0; type < COUNT_OF(names); type++)
        if (names[type] && aiGetMaterialTextureCount(source, type))
            say(MARK_LEFT_OUT, "%s maps", names[type]);
    // The colour map's own alpha is used.
    struct aiString color = {0};
    struct aiString opacity = {0};
    aiGetMaterialString(source, AI_MATKEY_TEXTURE_DIFFUSE(0), &color);
    aiGetMaterialString(source, AI_MATKEY_TEXTURE_OPACITY(0), &opacity);
    if (opacity.length && strcmp(opacity.data, color.data) != 0) say(MARK_LEFT_OUT, "opacity maps");
}

static json_t *convert_material(converter *self, const struct aiMaterial *source) {
    json_t *material = json_object();
    struct aiString name = {0};
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    set(material, "name", text(name.data));
    set(material, "doubleSided", json_boolean(get_number(source, AI_MATKEY_TWOSIDED, 0) != 0));
    convert_surface(self, source, material);
    if (!convert_texture(self, source, aiTextureType_NORMALS, material, "normalTexture"))
        convert_texture(self, source, aiTextureType_NORMAL_CAMERA, material, "normalTexture");
    report_other_maps(source);

    ettin_color glow = get_color(source, AI_MATKEY_COLOR_EMISSIVE, 0);
    if (convert_texture(self, source, aiTextureType_EMISSIVE, material, "emissiveTexture") &&
        is_black(glow))
        glow = (ettin_color){1, 1, 1, 1};
    set(material, "emissiveFactor", numbers((float[]){glow.r, glow.g, glow.b}, 3));
    return material;
}

// A file may give its only set any number, so that alone tells nothing.
static void report_other_uvs(const struct aiScene *scene, const struct aiMesh *mesh) {
    if (!mesh->mTextureCoords[1] || mesh->mMaterialIndex >= scene->mNumMaterials) return;
    for (unsigned type = 0; type < aiTextureType_UNKNOWN; type++)
        if (get_number(scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_UVWSRC(type, 0), 0) > 0)
            say(MARK_LEFT_OUT, "texture coordinates past the first set");
}

void convert_materials(converter *self) {
    for (unsigned i = 0; i < self->scene->mNumMeshes; i++)
        report_other_uvs(self->scene, self->scene->mMeshes[i]);
    for (unsigned i = 0; i < self->scene->mNumMaterials; i++)
        add(self->gltf, "materials", convert_material(self, self->scene->mMaterials[i]));
}
