// A .mesh file as it is read. Late chunks add to early ones, so the mesh is made only at the end.
#ifndef DOT_SCENE_OGRE_MESH_DRAFT_H
#define DOT_SCENE_OGRE_MESH_DRAFT_H

#include "importing/mesh_builder.h"
#include "ogre/library.h"
#include "ogre/mesh_format.h"

typedef enum { VERSION_1_30, VERSION_1_40, VERSION_1_41, VERSION_1_8, VERSION_1_100 } mesh_version;

enum { MOST_LEVELS = ETTIN_MAX_LODS - 1, VERTEX_BONES = 8 };

// The heaviest bones of one vertex.
typedef struct {
    uint16_t bones[VERTEX_BONES];
    float weights[VERTEX_BONES];
} vertex_bones;

typedef struct {
    ettin_submesh own; // its indices and material, and its vertices unless it shares
    import_primitive primitive;
    bool shares_vertices;
    ettin_index_list levels[MOST_LEVELS];
    vertex_bones *bones; // for each of its own vertices; NULL if none has any
    uint32_t pose_count;
} draft_part;

typedef struct {
    const char *name;
    uint32_t part, morph; // a pose moves the vertices of one part
    ettin_morph offsets;
} draft_pose;

typedef struct {
    ogre_library *library;
    chunk_reader file;
    mesh_builder builder;
    mesh_version version;
    const saved_mesh *saved; // if ettin saved it, and so there is nothing to tidy
    // Numbered as Ogre numbers the targets of poses: the shared vertices, then each submesh.
    draft_part *parts;
    uint32_t part_count, part_capacity;
    ettin_lod levels[MOST_LEVELS];
    uint32_t level_count;
    draft_pose *poses;
    uint32_t pose_count, pose_capacity;
    ogre_model *model;
} mesh_draft;

// Each of these starts inside its chunk.
ettin_submesh read_geometry(mesh_draft *draft);             // mesh_vertices.c
void read_levels(mesh_draft *draft);                        // mesh_levels.c
void read_poses(mesh_draft *draft);                         // mesh_poses.c
void read_vertex_animations(mesh_draft *draft);             // mesh_poses.c
void read_bone_weight(mesh_draft *draft, draft_part *part); // mesh_bones.c

// mesh_bones.c: once the skeleton is known, turns every part's bones into influences.
void settle_bones(mesh_draft *draft);

// mesh_build.c: finishes the builder, whether the job is sound or not.
ettin_mesh *build_mesh(mesh_draft *draft);

#endif
