// The crowd under Ogre-Next's own skeletons, which share a definition and are animated in SIMD.
// Its bounds are a fixed box that every pose fits in; it has none that follow the pose.
#include "../crowd_race.h"
#include "ogre_next_stage.h"

#include <Animation/OgreSkeletonAnimation.h>
#include <Animation/OgreSkeletonInstance.h>
#include <Animation/OgreSkeletonManager.h>
#include <OgreAnimation.h>
#include <OgreKeyFrame.h>
#include <OgreOldBone.h>
#include <OgreOldSkeletonManager.h>
#include <OgreSkeleton.h>

#include <unistd.h>

static void add_clip(v1::Skeleton &skeleton, uint32_t clip) {
    v1::Animation *animation = skeleton.createAnimation(std::to_string(clip), 1);
    for (uint16 joint = 0; joint < skeleton.getNumBones(); joint++) {
        v1::OldNodeAnimationTrack *track =
            animation->createOldNodeTrack(joint, skeleton.getBone(joint));
        for (uint32_t key = 0; key < CROWD_KEYS; key++) {
            float turn[4];
            crowd_turn(clip, joint, key, turn);
            v1::TransformKeyFrame *frame = track->createNodeKeyFrame(crowd_key_time(key));
            frame->setRotation(Stage::quaternion(turn));
            if (!joint) frame->setTranslate(Vector3(0, crowd_bob(key), 0));
        }
    }
}

static SkeletonDefPtr make_skeleton(const crowd_plan &plan) {
    const v1::SkeletonPtr skeleton =
        v1::OldSkeletonManager::getSingleton()
            .create("figure", ResourceGroupManager::DEFAULT_RESOURCE_GROUP_NAME, true)
            .staticCast<v1::Skeleton>();
    for (uint16 joint = 0; joint < plan.joints; joint++) {
        v1::OldBone *bone = skeleton->createBone(joint);
        if (!joint) continue;
        skeleton->getBone(crowd_parent(joint))->addChild(bone);
        bone->setPosition(0, CROWD_BONE, 0);
    }
    skeleton->setBindingPose();
    for (uint32_t clip = 0; clip < CROWD_CLIPS; clip++) add_clip(*skeleton, clip);
    return SkeletonManager::getSingleton().getSkeletonDef(skeleton.get());
}

struct Crowd : Stage {
    explicit Crowd(const crowd_plan &plan) : Stage(1), definition(make_skeleton(plan)) {
        const float side = crowd_view_side(&plan), r = CROWD_REACH;
        camera->setProjectionType(PT_ORTHOGRAPHIC);
        camera->setOrthoWindow(side, side);
        camera->setNearClipDistance(1);
        camera->setPosition(side / 2, 10, side / 2);
        camera->setOrientation(Quaternion(Degree(-90), Vector3::UNIT_X));

        VertexArrayObject *mesh = make_mesh();
        HlmsDatablock *material = make_material("skin");
        std::vector<SceneNode *> nodes;
        for (uint32_t figure = 0; figure < plan.count; figure++) {
            float at[3];
            crowd_place(&plan, figure, at);
            nodes.push_back(
                scene->getRootSceneNode()->createChildSceneNode(SCENE_DYNAMIC, Vector3(at)));
            skeletons.push_back(scene->createSkeletonInstance(definition.get()));
        }
        // Skeletons that are attached while its arrays still grow come out as NaN.
        for (uint32_t figure = 0; figure < plan.count; figure++) {
            Prop *prop = new Prop(scene, SCENE_DYNAMIC, {{-r, -r, -r}, {r, r, r}}, mesh, material);
            prop->mSkeletonInstance = skeletons[figure];
            nodes[figure]->attachObject(prop);
        }
        for (uint32_t i = 0; i < plan.count * plan.clips; i++) {
            SkeletonAnimation *clip =
                skeletons[i / plan.clips]->getAnimation(std::to_string(i % plan.clips));
            clip->setEnabled(true);
            clip->setTime(crowd_start_time(i / plan.clips));
            clip->mWeight = 1.0F / plan.clips;
            playing.push_back(clip);
        }
    }

    // The matrices go out as HlmsPbs writes them.
    uint32_t frame(float *matrices) const {
        for (SkeletonAnimation *clip : playing) clip->addTime(CROWD_STEP);
        update();
        cull(false);
        for (const QueuedRenderable &queued : group().mQueuedRenderables) {
            const SkeletonInstance *skeleton = queued.movableObject->getSkeletonInstance();
            for (size_t i = 0, count = skeleton->getNumBones(); i < count; i++, matrices += 12)
                skeleton->_getBoneFullTransform(i).streamTo4x3(matrices);
        }
        return group().mQueuedRenderables.size();
    }

    SkeletonDefPtr definition;
    std::vector<SkeletonInstance *> skeletons;
    std::vector<SkeletonAnimation *> playing;
};

int main(int argc, char **argv) {
    const crowd_plan plan = crowd_read_plan(argc, argv);
    Crowd crowd(plan);
    crowd_run(&plan, &crowd, [](void *driver, float *matrices) {
        return static_cast<Crowd *>(driver)->frame(matrices);
    });
    _exit(0);
}
