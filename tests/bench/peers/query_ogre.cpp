// Spatial queries on Ogre 14's octree scene manager. It has no nearest query, and its rays have no
// length, so a line of sight looks through all that the ray meets until one is near enough.
#include "../query_race.h"

#include <Ogre.h>
#include <OgreDefaultHardwareBufferManager.h>
#include <OgrePlugin.h>

using namespace Ogre;

namespace {

const String type_name = "Block";

struct Block final : MovableObject {
    AxisAlignedBox bounds;
    using MovableObject::MovableObject;
    const String &getMovableType() const override { return type_name; }
    const AxisAlignedBox &getBoundingBox() const override { return bounds; }
    Real getBoundingRadius() const override { return bounds.getHalfSize().length(); }
    void _updateRenderQueue(RenderQueue *) override {}
    void visitRenderables(Renderable::Visitor *, bool) override {}
};

// Ogre's pair query finds objects through their factories.
struct BlockFactory final : MovableObjectFactory {
    const String &getType() const override { return type_name; }
    MovableObject *createInstanceImpl(const String &name, const NameValuePairList *) override {
        return new Block(name);
    }
};

// Listeners spare Ogre the lists that it would otherwise allocate for its results.
struct Driver final : SceneQueryListener, RaySceneQueryListener, IntersectionSceneQueryListener {
    AxisAlignedBoxSceneQuery *box;
    SphereSceneQuery *sphere;
    RaySceneQuery *ray;
    IntersectionSceneQuery *intersection;
    std::vector<MovableObject *> found;

    bool queryResult(MovableObject *object) override {
        found.push_back(object);
        return true;
    }
    bool queryResult(MovableObject *object, Real distance) override {
        if (found.empty() && distance <= RACE_SIGHT) found.push_back(object);
        return found.empty();
    }
    bool queryResult(MovableObject *a, MovableObject *b) override {
        return queryResult(a) && queryResult(b);
    }
    bool queryResult(SceneQuery::WorldFragment *, Real) override { return true; }
    bool queryResult(MovableObject *, SceneQuery::WorldFragment *) override { return true; }
};

Driver &fresh(void *user) {
    Driver &d = *static_cast<Driver *>(user);
    d.found.clear();
    return d;
}

template <int Half> size_t in_box(void *user, const race_probe *probe) {
    Driver &d = fresh(user);
    d.box->setBox({Vector3(probe->at) - Vector3(Half), Vector3(probe->at) + Vector3(Half)});
    d.box->execute(&d);
    return d.found.size();
}

template <int Radius> size_t in_sphere(void *user, const race_probe *probe) {
    Driver &d = fresh(user);
    d.sphere->setSphere({Vector3(probe->at), Radius});
    d.sphere->execute(&d);
    return d.found.size();
}

template <int Most> size_t sorted_hits(void *user, const race_probe *probe) {
    Driver &d = fresh(user);
    d.ray->setRay({Vector3(probe->at), Vector3(probe->direction)});
    d.ray->setSortByDistance(true, Most);
    return d.ray->execute().size();
}

size_t ray_any(void *user, const race_probe *probe) {
    Driver &d = fresh(user);
    d.ray->setRay({Vector3(probe->at), Vector3(probe->direction)});
    d.ray->execute(&d);
    return d.found.size();
}

size_t pairs(void *user, const race_probe *) {
    Driver &d = fresh(user);
    d.intersection->execute(&d);
    return d.found.size() / 2;
}

SceneManager *build(const race_scene &plan) {
    (new LogManager)->createLog("", true, false, true);
    Root *root = new Root("", "", "");
    new DefaultHardwareBufferManager;
    MaterialManager::getSingleton().initialise();
    root->addMovableObjectFactory(new BlockFactory);
    root->loadPlugin(PLUGIN_DIR "/Plugin_OctreeSceneManager");
    root->getInstalledPlugins().back()->initialise(); // Root would wait for a window
    SceneManager *scene = root->createSceneManager("OctreeSceneManager");
    const float side = plan.half_side + 10;
    const AxisAlignedBox world(-side, -10, -side, side, 2 * side - 10, side);
    // At most about 25 objects per ground cell, the best balance of speed among these queries.
    const int depth = std::max(1.0, std::ceil(std::log2(plan.count / 25.0) / 2));
    scene->setOption("Size", &world);
    scene->setOption("Depth", &depth);

    for (const race_box *box = plan.boxes; box < plan.boxes + plan.count; box++) {
        Block *block = static_cast<Block *>(scene->createMovableObject(type_name));
        block->bounds = {-Vector3(box->half), Vector3(box->half)};
        scene->getRootSceneNode()->createChildSceneNode(Vector3(box->center))->attachObject(block);
    }
    scene->_updateSceneGraph(scene->createCamera("camera"));
    return scene;
}

} // namespace

int main(int argc, char **argv) {
    const race_scene plan = race_make_scene(argc == 2 ? argv[1] : "");
    SceneManager *scene = build(plan);
    Driver driver;
    driver.box = scene->createAABBQuery({});
    driver.sphere = scene->createSphereQuery({});
    driver.ray = scene->createRayQuery({});
    driver.intersection = scene->createIntersectionQuery();

    // Pairs are left out of large scenes, because Ogre tries every one.
    const race_event events[] = {
        {"small box", in_box<RACE_SMALL>},
        {"large box", in_box<RACE_LARGE>},
        {"small sphere", in_sphere<RACE_SMALL>},
        {"large sphere", in_sphere<RACE_LARGE>},
        {"nearest ray", sorted_hits<1>},
        {"sorted ray", sorted_hits<0>},
        {"line of sight", ray_any},
        {plan.count <= 10000 ? "pairs" : nullptr, pairs},
        {},
    };
    race_run(&plan, &driver, events);
    _Exit(0); // tearing down a large scene can take longer than the benchmark
}
