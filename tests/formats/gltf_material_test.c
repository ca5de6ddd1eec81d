// glTF's materials and textures.
#include "gltf_files.h"

#define ONE_TEXTURE "'textures':[{'source':0}],'images':[{'bufferView':1}],"

static const ettin_material_desc *load_material(sandbox *box, const char *members) {
    char text[1024];
    snprintf(text, sizeof text, ONE_MATERIAL ONE_TEXTURE "'materials':[{%s}]", members);
    return material_on(load_with(box, two_pixel_png, sizeof two_pixel_png, text), "a", 0);
}

static void a_material_keeps_its_factors(void **state) {
    const ettin_material_desc *material = material_on(
        load_gltf(*state, ONE_MATERIAL
                  "'materials':[{'name':'leaf','alphaMode':'MASK','alphaCutoff':0.25,"
                  "'doubleSided':true,'emissiveFactor':[0,0.5,0],'pbrMetallicRoughness':{"
                  "'baseColorFactor':[0.5,1,0,0.75],'metallicFactor':0.5,'roughnessFactor':0.25},"
                  "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':4}}}]"),
        "a", 0);
    assert_string_equal(material->name, "leaf");
    assert_color_near(material->base_color, 0.5F, 1, 0, 0.75);
    assert_color_near(material->emissive, 0, 2, 0, 1);
    assert_near(material->metallic, 0.5, 0);
    assert_near(material->smoothness, 0.75, 0);
    assert_int_equal(material->alpha_mode, ETTIN_ALPHA_MASK);
    assert_near(material->alpha_cutoff, 0.25, 0);
    assert_true(material->two_sided && !material->unlit);
}

static void textures_come_from_escaped_names_views_and_webp_data(void **state) {
    sandbox *box = *state;
    put_png(box, "maps/Žluť 100%.png");
    const ettin_material_desc *material = material_on(
        load_with(box, two_pixel_png, sizeof two_pixel_png,
                  ONE_MATERIAL
                  "'materials':[{'emissiveTexture':{'index':2},'pbrMetallicRoughness':{"
                  "'baseColorTexture':{'index':0},'metallicRoughnessTexture':{'index':1}}}],"
                  "'textures':[{'source':0,'sampler':0},{'source':1},"
                  "{'extensions':{'EXT_texture_webp':{'source':2}}}],"
                  "'samplers':[{'wrapS':33071,'wrapT':33648,'magFilter':9728}],"
                  "'images':[{'uri':'maps%2F%C5%BDluť%20100%25.png'},{'bufferView':1},"
                  "{'uri':'data:image/webp;base64,"
                  "UklGRhwAAABXRUJQVlA4TA8AAAAvAQAAAAfQ/4j+ByKi/wEA'}]"),
        "a", 0);
    assert_string_equal(box->trouble, "");
    const ettin_texture_desc *map = ettin_texture_describe(material->base_color_map);
    assert_memory_equal(map->pixels, "\xFF\0\0\xFF\0\0\xFF\xFF", 8);
    assert_true(map->wrap_u == ETTIN_WRAP_CLAMP && map->wrap_v == ETTIN_WRAP_MIRROR &&
                map->nearest);
    assert_memory_equal(ettin_texture_describe(material->metallic_roughness_map)->pixels,
                        map->pixels, 8);
    assert_memory_equal(ettin_texture_describe(material->emissive_map)->pixels, "\0\xFF\0\xFF", 4);
}

static void each_map_has_its_own_coordinates_transform_and_strength(void **state) {
    sandbox *box = *state;
    const ettin_material_desc *material = load_material(
        box, "'normalTexture':{'index':0,'scale':-2,'extensions':{'KHR_texture_transform':"
             "{'offset':[5,6],'scale':[2,3],'rotation':1.57079633,'texCoord':1}}},"
             "'occlusionTexture':{'index':0,'strength':0.5}");
    assert_string_equal(box->trouble, "");
    assert_true(material->normal_map && material->occlusion_map);
    const ettin_mapping *normal = &material->mappings[ETTIN_MAP_NORMAL];
    const ettin_mapping *occlusion = &material->mappings[ETTIN_MAP_OCCLUSION];
    assert_true(normal->lookup == ETTIN_BY_SECOND_UVS && normal->strength == -2);
    assert_true(occlusion->lookup == ETTIN_BY_UVS && occlusion->strength == 0.5F);
    static const float turned[] = {0, 3, 5, -2, 0, 6};
    for (int i = 0; i < 6; i++) assert_near(normal->transform[i / 3][i % 3], turned[i], 1e-6);
    assert_null(load_material(box, "'normalTexture':{'index':0,'scale':0}")->normal_map);
}

static void a_mesh_keeps_the_two_sets_of_coordinates_that_its_maps_need(void **state) {
#define WITH_MAPS(maps)                                                                            \
    ONE_NODE "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_1':1,"                \
             "'TEXCOORD_3':2},'mode':5,'material':0}]}],'accessors':[" SQUARE ","                  \
             "{'bufferView':1,'componentType':5120,'count':4,'type':'VEC2'},{'bufferView':1,"      \
             "'byteOffset':8,'componentType':5120,'count':4,'type':'VEC2'}],'textures':[{}],"      \
             "'materials':[{'emissiveTexture':{'index':0,'texCoord':3},"                           \
             "'normalTexture':{'index':0,'texCoord':1}" maps "}]"
    static const int8_t uvs[16] = {[0] = 1, [8] = 3};
    sandbox *box = *state;
    ettin_scene *scene = load_with(box, uvs, sizeof uvs, WITH_MAPS(""));
    assert_string_equal(box->trouble, "");
    assert_near(part_on(scene, "a", 0)->uvs[0].x, 3, 0);
    assert_near(part_on(scene, "a", 0)->second_uvs[0].x, 1, 0);
    const ettin_mapping *mappings = material_on(scene, "a", 0)->mappings;
    assert_int_equal(mappings[ETTIN_MAP_EMISSIVE].lookup, ETTIN_BY_UVS);
    assert_int_equal(mappings[ETTIN_MAP_NORMAL].lookup, ETTIN_BY_SECOND_UVS);

    load_with(box, uvs, sizeof uvs, WITH_MAPS(",'occlusionTexture':{'index':0,'texCoord':4}"));
    assert_contains(box->trouble, "third set of texture coordinates");
}

static void specular_and_glossiness_are_kept_with_their_map(void **state) {
    const ettin_material_desc *gold = load_material(
        *state, "'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[0,0,0,1],"
                "'specularFactor':[1,0.75,0.3],'glossinessFactor':0.5,"
                "'specularGlossinessTexture':{'index':0}}}");
    assert_true(gold->specular_glossiness && gold->specular_map && gold->smoothness == 0.5F);
    assert_color_near(gold->specular, 1, 0.75F, 0.3F, 1);
    assert_color_near(gold->base_color, 0, 0, 0, 1);
}

static void glass_is_transparent_and_tinted_by_its_volume(void **state) {
    const ettin_material_desc *glass = load_material(
        *state, "'pbrMetallicRoughness':{'baseColorFactor':[1,1,1,0]},'extensions':{"
                "'KHR_materials_transmission':{'transmissionFactor':0.75,'transmissionTexture':"
                "{'index':0}},'KHR_materials_volume':{'thicknessFactor':4,"
                "'attenuationDistance':2,'attenuationColor':[0.5,1,0]}}");
    assert_int_equal(glass->alpha_mode, ETTIN_ALPHA_BLEND);
    assert_true(glass->transmission == 0.75F && glass->transmission_map);
    assert_color_near(glass->base_color, 0.25F, 1, 0, 1);
}

static void other_extensions_are_reported_only_if_they_would_change_the_look(void **state) {
    sandbox *box = *state;
    load_gltf(box, ONE_MATERIAL "'extensionsRequired':['KHR_materials_clearcoat'],'materials':[{"
                                "'extensions':{'KHR_materials_clearcoat':{'clearcoatFactor':1}}}]");
    assert_contains(box->trouble, "KHR_materials_clearcoat");
    load_material(box, "'extensions':{'KHR_materials_clearcoat':{'clearcoatRoughnessFactor':1},"
                       "'KHR_materials_ior':{'ior':1.5},'KHR_materials_specular':{}}");
    assert_string_equal(box->trouble, "");
}

static void a_basis_texture_is_reported_by_name_unless_it_has_a_plain_copy(void **state) {
#define WITH_BASIS(texture)                                                                        \
    ONE_MATERIAL                                                                                   \
    "'extensionsRequired':['KHR_texture_basisu'],'materials':[{'emissiveTexture':"                 \
    "{'index':0}}],'images':[{'uri':'a.ktx2'},{'bufferView':1}],'textures':[{" texture             \
    "'extensions':{'KHR_texture_basisu':{'source':0}}}]"
    sandbox *box = *state;
    load_gltf(box, WITH_BASIS(""));
    assert_contains(box->trouble, "KTX2 textures in Basis");
    load_gltf(box, WITH_BASIS("'source':0,"));
    assert_contains(box->trouble, "KTX2 textures");
    ettin_scene *scene =
        load_with(box, two_pixel_png, sizeof two_pixel_png, WITH_BASIS("'source':1,"));
    assert_non_null(material_on(scene, "a", 0)->emissive_map);
    assert_string_equal(box->trouble, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FORMAT_TEST(a_material_keeps_its_factors),
        FORMAT_TEST(textures_come_from_escaped_names_views_and_webp_data),
        FORMAT_TEST(each_map_has_its_own_coordinates_transform_and_strength),
        FORMAT_TEST(a_mesh_keeps_the_two_sets_of_coordinates_that_its_maps_need),
        FORMAT_TEST(specular_and_glossiness_are_kept_with_their_map),
        FORMAT_TEST(glass_is_transparent_and_tinted_by_its_volume),
        FORMAT_TEST(other_extensions_are_reported_only_if_they_would_change_the_look),
        FORMAT_TEST(a_basis_texture_is_reported_by_name_unless_it_has_a_plain_copy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
