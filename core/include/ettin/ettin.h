// The whole public API. base.h states the conventions that all of it follows.
#ifndef ETTIN_H
#define ETTIN_H

#include "ettin/abi.h"
#include "ettin/animation.h"
#include "ettin/base.h"
#include "ettin/billboard.h"
#include "ettin/camera.h"
#include "ettin/codec.h"
#include "ettin/cull.h"
#include "ettin/file.h"
#include "ettin/import.h"
#include "ettin/light.h"
#include "ettin/manager.h"
#include "ettin/math.h"
#include "ettin/node.h"
#include "ettin/object.h"
#include "ettin/occluder.h"
#include "ettin/plugin.h"
#include "ettin/property.h"
#include "ettin/query.h"
#include "ettin/queue.h"
#include "ettin/render.h"
#include "ettin/resource.h"
#include "ettin/root.h"
#include "ettin/scene.h"
#include "ettin/search.h"
#include "ettin/sort.h"
#include "ettin/static_geometry.h"
#include "ettin/table.h"
#include "ettin/world.h"

#endif
