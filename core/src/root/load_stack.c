// The loads that the calling thread is inside.
#include "root/load_stack.h"

#include "scene/store/store.h"

static _Thread_local ettin_load *innermost;

void ettin_load_stack_push(ettin_load *load) {
    load->outer = innermost;
    innermost = load;
}

void ettin_load_stack_pop(const ettin_load *load) { innermost = load->outer; }

bool ettin_is_loading_in_background(const ettin_root *root) {
    for (const ettin_load *load = innermost; load; load = load->outer)
        if (load->import.root == root && load->in_background) return true;
    return false;
}

ettin_scene *ettin_next_concerned_scene(ettin_root *root, const ettin_scene *scene) {
    if (scene && !scene->is_private) return scene->next;
    bool passed = !scene;
    for (const ettin_load *load = innermost; load; load = load->outer) {
        if (passed && load->import.root == root) return load->import.scene;
        passed |= load->import.scene == scene;
    }
    return ettin_is_loading_in_background(root) ? NULL : root->first_scene;
}
