// Loading a level on a thread of its own, and then uploading it a little in each frame.
#include "background_load.h"

#include "stopwatch.h"

enum { UPLOAD_STEP_BYTES = 256 << 10 };

static bool report(void *user, float done) {
    background_load *load = user;
    load->done = done;
    return !load->is_cancelled;
}

static int run(void *user) {
    background_load *load = user;
    if (load->priority != SDL_THREAD_PRIORITY_NORMAL) SDL_SetThreadPriority(load->priority);
    const ettin_prefab_desc desc = {.level = true, .progress = report, .user = load};
    load->prefab = ettin_prefab_load(load->root, load->path, &desc);
    load->is_read = true;
    return 0;
}

bool background_load_start(background_load *load, ettin_root *root, const char *path,
                           SDL_ThreadPriority priority) {
    *load = (background_load){root, SDL_strdup(path), priority};
    if (load->path) load->thread = SDL_CreateThread(run, "loader", load);
    if (load->thread) return true;
    ettin_fail(root, ETTIN_OUT_OF_MEMORY, "%s: no thread can load it: %s", path, SDL_GetError());
    background_load_finish(load);
    return false;
}

// What cannot be uploaded now is left for the frame that draws it, which reports that.
void background_load_upload(background_load *load, ettin_renderer *renderer, double ms) {
    const double end = now_ms() + ms;
    while (load->is_read && !background_load_is_over(load)) {
        if (ettin_renderer_preload(renderer, load->prefab, UPLOAD_STEP_BYTES, &load->is_uploaded) !=
            ETTIN_OK)
            load->is_uploaded = true;
        if (now_ms() >= end) return;
    }
}

bool background_load_is_over(const background_load *load) {
    return load->is_read && (!load->prefab || load->is_cancelled || load->is_uploaded);
}

ettin_prefab *background_load_finish(background_load *load) {
    SDL_WaitThread(load->thread, NULL);
    ettin_prefab *prefab = load->is_cancelled ? NULL : load->prefab;
    if (!prefab) ettin_prefab_destroy(load->prefab);
    SDL_free(load->path);
    *load = (background_load){0};
    return prefab;
}
