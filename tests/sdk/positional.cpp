// Strict C++17, with no field named. It is only compiled.
#include <ettin/ettin.h>

static ettin_status install(ettin_root *root, void **) {
    const ettin_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const ettin_submesh triangle = {ETTIN_TRIANGLES, 3, 0, corners};
    const ettin_mesh_desc desc = {"triangle", &triangle, 1, nullptr};
    const auto create = &ettin_mesh_create;
    return create(root, &desc) ? ETTIN_OK : ettin_root_last_error(root).status;
}

ETTIN_PLUGIN(positional, "Plugin_Positional", install);
