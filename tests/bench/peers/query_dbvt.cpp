// Spatial queries on Bullet's btDbvt, optimised and laid out in traversal order beforehand.
// Bullet has no sphere, nearest or early-ending ray query, so those are walks of its tree written
// here, nearer child first and with a shrinking reach.
#include "../query_race.h"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include <algorithm>
#include <vector>

namespace {

using Hit = std::pair<float, int>;

struct Driver final : btDbvt::ICollide {
    btDbvt tree;
    btNodeStack stack;
    std::vector<int> objects;
    std::vector<Hit> hits;
    std::vector<std::pair<int, int>> pairs;

    void Process(const btDbvtNode *leaf) override { objects.push_back(leaf->dataAsInt); }
    void Process(const btDbvtNode *a, const btDbvtNode *b) override {
        pairs.emplace_back(a->dataAsInt, b->dataAsInt);
    }
};

btVector3 vec(const float *v) { return {v[0], v[1], v[2]}; }

struct SquaredGap {
    btVector3 point;
    explicit SquaredGap(const race_probe *probe) : point(vec(probe->at)) {}
    float operator()(const btDbvtVolume &box) const {
        btVector3 nearest = point;
        nearest.setMax(box.Mins());
        nearest.setMin(box.Maxs());
        return nearest.distance2(point);
    }
};

struct RayEntry {
    btVector3 origin, inverse;
    explicit RayEntry(const race_probe *probe)
        : origin(vec(probe->at)), inverse(btVector3(1, 1, 1) / vec(probe->direction)) {}
    float operator()(const btDbvtVolume &box) const {
        const btVector3 a = (box.Mins() - origin) * inverse, b = (box.Maxs() - origin) * inverse;
        btVector3 low = a, high = a;
        low.setMin(b);
        high.setMax(b);
        const float enter = std::max({low.x(), low.y(), low.z(), 0.0F});
        return enter <= std::min({high.x(), high.y(), high.z()}) ? enter : INFINITY;
    }
};

// `found` returns the reach from then on.
template <class Measure, class Found>
void descend(const btDbvtNode *node, float distance, float &reach, const Measure &measure,
             const Found &found) {
    if (distance > reach) return;
    if (node->isleaf()) {
        reach = found(Hit(distance, node->dataAsInt));
        return;
    }
    const float distances[2] = {measure(node->childs[0]->volume), measure(node->childs[1]->volume)};
    const int nearer = distances[1] < distances[0];
    descend(node->childs[nearer], distances[nearer], reach, measure, found);
    descend(node->childs[!nearer], distances[!nearer], reach, measure, found);
}

template <class Measure, class Found>
size_t search(void *user, const race_probe *probe, float reach, const Found &found) {
    Driver &d = *static_cast<Driver *>(user);
    const Measure measure(probe);
    d.hits.clear();
    descend(d.tree.m_root, measure(d.tree.m_root->volume), reach, measure,
            [&](Hit hit) { return found(d.hits, hit); });
    return d.hits.size();
}

template <int Half> size_t in_box(void *user, const race_probe *probe) {
    Driver &d = *static_cast<Driver *>(user);
    d.objects.clear();
    d.tree.collideTVNoStackAlloc(d.tree.m_root, btDbvtVolume::FromCR(vec(probe->at), Half), d.stack,
                                 d);
    return d.objects.size();
}

template <int Radius> size_t in_sphere(void *user, const race_probe *probe) {
    return search<SquaredGap>(user, probe, Radius * Radius, [](auto &hits, Hit hit) {
        hits.push_back(hit);
        return float(Radius * Radius);
    });
}

size_t ray_nearest(void *user, const race_probe *probe) {
    return search<RayEntry>(user, probe, FLT_MAX, [](auto &hits, Hit hit) {
        hits.assign(1, hit);
        return hit.first;
    });
}

size_t ray_sorted(void *user, const race_probe *probe) {
    search<RayEntry>(user, probe, FLT_MAX, [](auto &hits, Hit hit) {
        hits.push_back(hit);
        return FLT_MAX;
    });
    std::vector<Hit> &hits = static_cast<Driver *>(user)->hits;
    std::sort(hits.begin(), hits.end());
    return hits.size();
}

size_t ray_any(void *user, const race_probe *probe) {
    return search<RayEntry>(user, probe, RACE_SIGHT, [](auto &hits, Hit hit) {
        hits.push_back(hit);
        return -1.0F;
    });
}

size_t nearest(void *user, const race_probe *probe) {
    return search<SquaredGap>(user, probe, FLT_MAX, [](auto &hits, Hit hit) {
        hits.insert(std::upper_bound(hits.begin(), hits.end(), hit), hit);
        if (hits.size() > RACE_NEIGHBOURS) hits.pop_back();
        return hits.size() < RACE_NEIGHBOURS ? FLT_MAX : hits.back().first;
    });
}

size_t pairs(void *user, const race_probe *) {
    Driver &d = *static_cast<Driver *>(user);
    d.pairs.clear();
    d.tree.collideTTpersistentStack(d.tree.m_root, d.tree.m_root, d);
    return d.pairs.size();
}

} // namespace

int main(int argc, char **argv) {
    const race_scene plan = race_make_scene(argc == 2 ? argv[1] : "");
    Driver driver;
    btDbvt scratch;
    btDbvt::IClone ignore;
    for (uintptr_t i = 0; i < plan.count; i++)
        scratch.insert(btDbvtVolume::FromCE(vec(plan.boxes[i].center), vec(plan.boxes[i].half)),
                       reinterpret_cast<void *>(i));
    scratch.optimizeTopDown(8);
    scratch.clone(driver.tree, &ignore);

    const race_event events[] = {
        {"small box", in_box<RACE_SMALL>},
        {"large box", in_box<RACE_LARGE>},
        {"small sphere", in_sphere<RACE_SMALL>},
        {"large sphere", in_sphere<RACE_LARGE>},
        {"nearest ray", ray_nearest},
        {"sorted ray", ray_sorted},
        {"line of sight", ray_any},
        {"nearest 8", nearest},
        {"pairs", pairs},
        {},
    };
    race_run(&plan, &driver, events);
    _Exit(0); // tearing down a large tree can take longer than the benchmark
}
