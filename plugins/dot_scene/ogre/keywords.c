// The keywords of material scripts that no reader takes.
#include "ogre/passes.h"

#include <stdio.h>
#include <string.h>

// Words between spaces. The harmless ones are hints, or choices that are a renderer's own. Each of
// the others is lost, unless it is listed with the value that it has.
static const struct {
    const char *harmless, *lost;
} keywords[] = {
    [IN_MATERIAL] = {" lod_distances lod_strategy lod_values receive_shadows set_texture_alias "
                     "technique transparency_casts_shadows ",
                     " "},
    [IN_TECHNIQUE] = {" gpu_device_rule gpu_vendor_rule lod_index pass scheme "
                      "shadow_caster_material shadow_receiver_material ",
                      " "},
    [IN_PASS] = {" alpha_to_coverage cull_software depth_bias depth_write illumination_stage "
                 "iteration_depth_bias light_clip_planes light_mask light_scissor line_width "
                 "normalise_normals point_size point_size_attenuation point_size_max "
                 "point_size_min polygon_mode_overrideable shadow_caster_fragment_program_ref "
                 "shadow_caster_vertex_program_ref shadow_receiver_fragment_program_ref "
                 "shadow_receiver_vertex_program_ref start_light transparent_sorting ",
                 " compute_program_ref depth_check depth_check=on depth_check=true depth_func "
                 "depth_func=equal depth_func=less depth_func=less_equal fog_override "
                 "fog_override=false fragment_program_ref geometry_program_ref mesh_program_ref "
                 "point_sprites "
                 "point_sprites=off polygon_mode polygon_mode=solid scene_blend_op "
                 "scene_blend_op=add separate_scene_blend_op separate_scene_blend_op=add shading "
                 "shading=gouraud shading=phong task_program_ref tessellation_domain_program_ref "
                 "tessellation_hull_program_ref vertex_program_ref "},
    [IN_TEXTURE_UNIT] = {" binding_type colour_op_multipass_fallback comp_func compare_func "
                         "compare_test max_anisotropy mipmap_bias tex_border_colour "
                         "unordered_access_mip ",
                         " texture_source wave_xform "},
};

static bool is_listed(const char *list, const char *keyword, const char *value) {
    char entry[96];
    snprintf(entry, sizeof entry, " %.44s%s%.44s ", keyword, value ? "=" : "", value ? value : "");
    return strstr(list, entry);
}

void pass_over(import_job *job, const script_statement *statement, script_place place) {
    const char *keyword = script_word(statement, 0);
    if (script_is(statement, "set") || is_listed(keywords[place].harmless, keyword, NULL) ||
        is_listed(keywords[place].lost, keyword, script_word(statement, 1)))
        return;
    if (is_listed(keywords[place].lost, keyword, NULL))
        script_leave_out(job, statement, "%s", keyword);
    else
        script_leave_out(job, statement, "the unknown keyword \"%.40s\"", keyword);
}
