// An FBX node's transform has up to fifteen steps, of which assimp makes a chain of nodes above it.
//
// If there are pivots, it animates the links of that chain. If there are only turns before and
// after the node's own, as in most rigs, it still makes the chain, but animates the node itself
// with its whole transform. Such a chain is folded into its node, or all would apply twice.
#include "converter.h"

#include <assimp/cimport.h>
#include <string.h>

// What a link of a chain stands for, or NULL if the node is not one.
static const char *step_of(const struct aiNode *node) {
    static const char mark[] = "_$AssimpFbx$_";
    const char *found = node->mNumChildren == 1 ? strstr(node->mName.data, mark) : NULL;
    return found ? found + strlen(mark) : NULL;
}

static bool can_fold(const converter *self, const struct aiNode *link) {
    const char *step = step_of(link);
    return step && !strstr(step, "Pivot") && !strstr(step, "Offset") &&
           !strstr(step, "Geometric") && !json_object_get(self->animated_nodes, link->mName.data);
}

struct aiNode *fold_chain(converter *self, struct aiNode *top) {
    if (step_of(top->mParent) && !strstr(step_of(top->mParent), "Geometric")) return top;
    struct aiNode *node = top;
    while (can_fold(self, node)) node = node->mChildren[0];
    if (step_of(node)) return top;

    for (struct aiNode *link = node->mParent; link != top->mParent; link = link->mParent) {
        struct aiMatrix4x4 product = link->mTransformation;
        aiMultiplyMatrix4(&product, &node->mTransformation);
        node->mTransformation = product;
        if (strcmp(step_of(link), "PostRotation") != 0) continue;
        // FBX undoes this turn, as the link does. The keys have it done, so are two such turns out.
        struct aiVector3D unused;
        struct aiQuaternion turn;
        aiMatrix4DecomposeNoScaling(&link->mTransformation, &turn, &unused);
        aiQuaternionMultiply(&turn, &(struct aiQuaternion){turn.w, turn.x, turn.y, turn.z});
        set(self->key_corrections, node->mName.data,
            numbers((float[]){turn.w, turn.x, turn.y, turn.z}, 4));
    }
    node->mParent = top->mParent;
    return node;
}

void note_animated_nodes(converter *self) {
    for (unsigned i = 0; i < self->scene->mNumAnimations; i++) {
        const struct aiAnimation *animation = self->scene->mAnimations[i];
        for (unsigned j = 0; j < animation->mNumChannels; j++)
            set(self->animated_nodes, animation->mChannels[j]->mNodeName.data, json_true());
    }
}

struct aiQuaternion key_correction(const converter *self, const struct aiString *node) {
    double parts[4] = {1};
    json_t *known = json_object_get(self->key_corrections, node->data);
    if (known) json_unpack(known, "[ffff]", parts, parts + 1, parts + 2, parts + 3);
    return (struct aiQuaternion){(float)parts[0], (float)parts[1], (float)parts[2],
                                 (float)parts[3]};
}
