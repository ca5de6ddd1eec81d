// Puts nodes where Ogre does.
//
// Ogre multiplies a child's scale by its parent's axis by axis, whatever the child's rotation, so
// it never shears. ettin multiplies matrices. To get Ogre's result, a turned child of an unevenly
// scaled parent hangs from an extra node that cancels the parent's scale, and takes that scale
// into its own position and scale.
#include "load/loader.h"

#include <math.h>
#include <string.h>

enum { TOP = 1 };

// Exporters round to six digits, and that alone is not worth a node.
static bool is_even(ettin_vec3 scale) {
    return fabsf(scale.y - scale.x) + fabsf(scale.z - scale.x) <= 1e-5F * fabsf(scale.x);
}

static bool is_turned(ettin_quat rotation) { return rotation.x || rotation.y || rotation.z; }

// None if the node is flat, and so its scale cannot be cancelled.
static ettin_node unscaled_child(scene_loader *loader, placed_node *parent) {
    const ettin_vec3 inverse = invert_axes(parent->derived.scale);
    if (!parent->unscaled.generation && isnormal(inverse.x) && isnormal(inverse.y) &&
        isnormal(inverse.z))
        parent->unscaled =
            import_node(&loader->job, (ettin_node_desc){.parent = parent->node, .scale = inverse});
    return parent->unscaled;
}

uint32_t place_node(scene_loader *loader, uint32_t parent, const char *name, node_transform local,
                    bool may_turn) {
    import_job *job = &loader->job;
    if (!job_check_node_count(job, loader->placed_count - TOP) ||
        !JOB_RESERVE(job, loader->placed, loader->placed_capacity, loader->placed_count + 1))
        return 0;
    placed_node *above = &loader->placed[parent];
    placed_node placed = {.parent = parent,
                          .local = local,
                          .derived = combine_transforms(above->derived, local),
                          .stretch = identity_transform.scale,
                          .hidden = above->hides_descendants,
                          .hides_descendants = above->hides_descendants};
    ettin_node_desc desc = {.parent = above->node, .name = name, .orientation = local.orientation};
    if (loader->dialect != DIALECT_ETTIN && !is_even(above->derived.scale) &&
        (may_turn || is_turned(local.orientation)) && unscaled_child(loader, above).generation) {
        desc.parent = above->unscaled;
        placed.stretch = above->derived.scale;
    }
    const vec3d position = vec3d_multiply(vec3d_from(placed.stretch), local.precise);
    // Keys are floats, so those of a far node are measured from a parent that holds its position.
    if (may_turn && loader->dialect != DIALECT_ETTIN && vec3d_length(position) >= IMPORT_VERY_FAR) {
        placed.pivot = position;
        desc.parent = import_offset_node(job, desc.parent, position);
    }
    const vec3d rest = vec3d_sub(position, placed.pivot);
    desc.position = vec3d_round(rest);
    desc.scale = multiply_axes(placed.stretch, local.scale);
    placed.node = import_node(job, desc);
    if (loader->dialect == DIALECT_ETTIN || import_is_far(rest))
        import_set_position(job, placed.node, rest);
    if (!job_ok(job)) return 0;
    loader->placed[loader->placed_count] = placed;
    return loader->placed_count++;
}

const char *own_name(scene_loader *loader, const xml_element *element) {
    const char *name = xml_attribute(element, "name", "");
    if (loader->dialect != DIALECT_ETTIN) return name;
    const char *suffix = xml_attribute(element, NAME_SUFFIX, "");
    const int length = (int)strlen(name) - (int)strlen(suffix);
    if (!*suffix || length < 0 || strcmp(name + length, suffix) != 0) return name;
    const char *own = length ? job_format(&loader->job, "%.*s", length, name) : NULL;
    return own ? own : "";
}

static uint32_t place_element(scene_loader *loader, const xml_element *element, uint32_t parent) {
    enum { SHOWN, HIDDEN, TREE_HIDDEN };
    static const char *const visibilities[] = {"visible", "hidden", "tree hidden", NULL};
    const bool may_turn = xml_child(element, "animations") || find_target(element);
    import_job *job = &loader->job;
    const char *name = own_name(loader, element);
    const bool is_top = loader->dialect == DIALECT_ETTIN && xml_flag(element, "top", false);
    // A search by name finds the node that was named last, and must find the one that it did.
    const ettin_node namesake =
        xml_flag(element, "shadowed", false) ? ettin_node_find(job->scene, name) : (ettin_node){0};
    const uint32_t place =
        is_top ? TOP : place_node(loader, parent, name, read_transform(loader, element), may_turn);
    if (is_top) job_check(job, ettin_node_set_name(job->scene, job->import->top, name));
    if (place && namesake.generation)
        job_check(job, ettin_node_set_name(job->scene, namesake, name));
    const uint32_t visibility = xml_choice(element, "visibility", visibilities, SHOWN);
    if (place && visibility != SHOWN) loader->placed[place].hidden = true;
    if (place && visibility == TREE_HIDDEN) loader->placed[place].hides_descendants = true;
    return place;
}

static bool is_node(const xml_element *element) {
    if (xml_is(element, "nodes"))
        return xml_child(element, "position") || xml_child(element, "scale") ||
               find_rotation(element);
    // In static geometry, each entity carries a transform of its own.
    if (xml_is(element, "entity")) return xml_is(xml_parent(element), "entities");
    return xml_is(element, "node") || xml_is(element, "staticGeometry") ||
           xml_is(element, "instancedGeometry");
}

static bool is_list(const xml_element *element) {
    return xml_is(element, "nodes") || xml_is(element, "entities") ||
           xml_is(element, "environment") || xml_is(element, "staticGeometries") ||
           xml_is(element, "instancedGeometries");
}

// The file's positions are measured from it already.
static void restore_origin(scene_loader *loader) {
    import_job *job = &loader->job;
    const xml_element *origin = xml_child(loader->document.elements, "origin");
    if (origin && loader->dialect == DIALECT_ETTIN &&
        job_check(job, ettin_scene_set_origin(job->scene, xml_vec3d(job, origin))))
        job_check(job, ettin_node_set_position(job->scene, job->import->top, (ettin_vec3){0}));
}

bool place_nodes(scene_loader *loader) {
    import_job *job = &loader->job;
    if (!JOB_RESERVE(job, loader->placed, loader->placed_capacity, TOP + 1)) return false;
    restore_origin(loader);
    loader->placed[TOP] = (placed_node){.node = job->import->top,
                                        .derived = identity_transform,
                                        .stretch = identity_transform.scale};
    loader->placed_count = TOP + 1;

    xml_element *elements = loader->document.elements;
    const uint32_t count = loader->document.count;
    elements[0].mark = TOP;
    for (uint32_t i = 1; i < count && job_progress(job, SCENE_PARSED, SCENE_PLACED, i, count);
         i++) {
        const uint32_t parent = xml_parent(&elements[i])->mark;
        if (parent && is_node(&elements[i]))
            elements[i].mark = place_element(loader, &elements[i], parent);
        else if (is_list(&elements[i]))
            elements[i].mark = parent;
    }
    return job_ok(job);
}

static uint32_t find_node(scene_loader *loader, import_table *index, const char *key,
                          const char *value) {
    import_job *job = &loader->job;
    // The empty key marks the index as filled, even if no node has the attribute.
    if (!index->count && job_check(job, table_put(job->root, index, "", NULL))) {
        for (uint32_t i = 0; job_ok(job) && i < loader->document.count; i++) {
            xml_element *element = &loader->document.elements[i];
            const char *text = xml_is(element, "node") ? xml_attribute(element, key, "") : "";
            if (*text) job_check(job, table_put(job->root, index, text, element));
        }
    }
    const table_entry *entry = table_find(index, value);
    return entry && entry->value ? ((const xml_element *)entry->value)->mark : 0;
}

uint32_t node_with_name(scene_loader *loader, const char *name) {
    return find_node(loader, &loader->nodes_by_name, "name", name);
}

ettin_node node_with_id(scene_loader *loader, const xml_element *user, const char *id) {
    const uint32_t place = find_node(loader, &loader->nodes_by_id, "id", id);
    if (place) return loader->placed[place].node;
    job_refuse(&loader->job, "line %u: no node has the id \"%s\"", user->line, id);
    return (ettin_node){0};
}

ettin_node node_with_id_or_name(scene_loader *loader, const xml_element *user, const char *text) {
    uint32_t place = find_node(loader, &loader->nodes_by_id, "id", text);
    if (!place) place = node_with_name(loader, text);
    if (place) return loader->placed[place].node;
    job_refuse(&loader->job, "line %u: no node has the id or name \"%s\"", user->line, text);
    return (ettin_node){0};
}
