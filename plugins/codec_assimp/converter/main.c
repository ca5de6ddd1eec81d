// ettin-assimp NAME: reads a model with assimp and writes it as glTF, for Codec_Assimp.
#include "converter.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED
#endif

// The hard limit too: at the soft one on time comes a signal that the host may have blocked or
// ignored.
static void lower_limit(int resource, rlim_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && limit.rlim_cur < most) most = limit.rlim_cur;
    setrlimit(resource, &(struct rlimit){most, most});
}

// Far above what a sound file of this size needs.
static void limit_process(rlim_t size) {
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, 3 + (size >> 17));
#ifndef SANITIZED // sanitisers reserve terabytes
    lower_limit(RLIMIT_AS, ((rlim_t)256 << 20) + size * 200);
#endif
}

// assimp's own steps would run off the end of a mesh whose faces name vertices that it lacks.
static void check_faces(const struct aiMesh *mesh) {
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (!face->mNumIndices)
            GIVE_UP(MARK_BAD_FILE, "it is cut short, or has a face with no corners");
        for (unsigned j = 0; j < face->mNumIndices; j++)
            if (face->mIndices[j] >= mesh->mNumVertices)
                GIVE_UP(MARK_BAD_FILE, "a face uses vertex %u, but there are only %u",
                        face->mIndices[j], mesh->mNumVertices);
    }
}

static const struct aiScene *read_scene(const char *path) {
    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    const struct aiScene *scene =
        aiImportFileExWithProperties(path, 0, files_from_plugin(), options);
    if (!scene)
        GIVE_UP(strstr(aiGetErrorString(), "bad_alloc") ? MARK_TOO_LARGE : MARK_BAD_FILE,
                "assimp cannot read it: %s", aiGetErrorString());

    for (unsigned i = 0; i < scene->mNumMeshes; i++) check_faces(scene->mMeshes[i]);
    scene = aiApplyPostProcessing(scene, aiProcess_Triangulate);
    if (!scene || !scene->mRootNode) GIVE_UP(MARK_BAD_FILE, "assimp cannot make triangles of it");
    if (!scene->mNumMeshes && !scene->mNumCameras && !scene->mNumLights &&
        !scene->mRootNode->mNumChildren)
        GIVE_UP(MARK_BAD_FILE, "it holds no model");
    return scene;
}

int main(int argc, char **argv) {
    if (argc != 2 || isatty(STDIN_FILENO)) {
        fputs("usage: ettin-assimp NAME\nCodec_Assimp runs this program; it is not meant for "
              "people.\n",
              stderr);
        return 2;
    }
    ettin_bytes *model = fetch_model(argv[1]);
    limit_process(model->size);
    const char *extension = strrchr(argv[1], '.');
    if (extension && same_word(extension, ".dae")) rewrite_collada(model);

    converter self;
    glb_begin(&self, read_scene(argv[1]));
    convert_materials(&self);
    convert_nodes(&self);
    convert_animations(&self);
    glb_finish(&self);
    // Freeing a large scene piece by piece would only keep the host waiting.
    _Exit(0);
}
