// Ogre-Next on its NULL render system, up to a queue that is ready to draw.
//
// It merges and sorts its per-thread queues inside the call that draws them, so cull() does that
// step on the engine's own private arrays; hence -fno-access-control in build.sh.
#pragma once

#include "../workload.h"

#include <OgreCamera.h>
#include <OgreHlmsManager.h>
#include <OgreHlmsUnlit.h>
#include <OgreLogManager.h>
#include <OgreRenderQueue.h>
#include <OgreRoot.h>
#include <OgreSceneManager.h>
#include <OgreViewport.h>
#include <Vao/OgreVaoManager.h>

using namespace Ogre;

constexpr uint8 queue_id = 0;

// The least an object can be: no sub-items, LOD or skeleton.
class Prop final : public MovableObject, public Renderable {
  public:
    Prop(SceneManager *scene, SceneMemoryMgrTypes type, const workload_mesh &mesh,
         VertexArrayObject *vao, HlmsDatablock *material)
        : MovableObject(Id::generateNewId<MovableObject>(), &scene->_getEntityMemoryManager(type),
                        scene, queue_id) {
        setLocalAabb(Aabb::newFromExtents(Vector3(mesh.min), Vector3(mesh.max)));
        setCastShadows(false);
        mVaoPerLod[VpNormal].push_back(vao);
        mVaoPerLod[VpShadow].push_back(vao);
        mRenderables.push_back(this);
        setDatablock(material);
    }

    const String &getMovableType() const override { return BLANKSTRING; }
    const LightList &getLights() const override { return queryLights(); }
    void getRenderOperation(v1::RenderOperation &, bool) override {}
    void getWorldTransforms(Matrix4 *) const override {}
};

// Unlit materials without the per-pass shader set-up, which belongs to drawing.
struct Materials final : HlmsUnlit {
    Materials() : HlmsUnlit(nullptr, nullptr) {}
    HlmsCache preparePassHash(const CompositorShadowNode *, bool, bool, SceneManager *) override {
        return {};
    }
};

struct Stage {
    explicit Stage(int threads) {
        (new LogManager)->createLog("", true, false, true);
        root = new Root("", "", "");
        root->loadPlugin(PLUGIN_DIR "/RenderSystem_NULL.so", false, nullptr);
        root->setRenderSystem(root->getAvailableRenderers().front());
        root->initialise(true);
        hlms = new Materials;
        root->getHlmsManager()->registerHlms(hlms);
        // With no workers the calling thread does the work; one worker would only add hand-overs.
        scene = root->createSceneManager(ST_GENERIC, threads == 1 ? 0 : threads);
        root->getHlmsManager()->unregisterHlms(HLMS_LOW_LEVEL);

        camera = scene->createCamera("camera");
        viewport._setVisibilityMask(VisibilityFlags::RESERVED_VISIBILITY_FLAGS, 0);
        camera->_notifyViewport(&viewport);
    }

    VertexArrayObject *make_mesh() const {
        VaoManager *vaos = root->getRenderSystem()->getVaoManager();
        const VertexElement2Vec layout{{VET_FLOAT3, VES_POSITION}};
        VertexBufferPacked *vertices =
            vaos->createVertexBuffer(layout, 36, BT_DEFAULT, nullptr, false);
        return vaos->createVertexArrayObject({vertices}, nullptr, OT_TRIANGLE_LIST);
    }

    HlmsDatablock *make_material(const String &name) const {
        return hlms->createDatablock(name, name, {}, {}, {});
    }

    void update() const {
        scene->updateSceneGraph();
        scene->clearFrameData(); // marks the static scene clean, as Root does once per frame
    }

    void cull(bool sorted) const {
        scene->_cullPhase01(camera, camera, camera, queue_id, queue_id + 1, false);
        for (const auto &thread : group().mQueuedRenderablesPerThread)
            group().mQueuedRenderables.appendPOD(thread.q.begin(), thread.q.end());
        if (sorted) std::sort(group().mQueuedRenderables.begin(), group().mQueuedRenderables.end());
    }

    RenderQueue::RenderQueueGroup &group() const {
        return scene->getRenderQueue()->mRenderQueues[queue_id];
    }

    static Quaternion quaternion(const float *q) { return {q[3], q[0], q[1], q[2]}; }

    Root *root;
    Hlms *hlms;
    SceneManager *scene;
    Camera *camera;
    Viewport viewport;
};
