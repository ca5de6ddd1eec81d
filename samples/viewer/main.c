// ettin-viewer: shows a scene file or a sample, and what culling does with it.
#include "listing.h"
#include "loop.h"
#include "thread_pool.h"

static bool run(viewer_state *viewer) {
    if (viewer->options.list) {
        listing_print(viewer->root);
        return true;
    }
    const bool succeeded = viewer_open(viewer) && loop_run(viewer);
    viewer_close(viewer);
    return succeeded;
}

int main(int argc, char **argv) {
    viewer_state viewer = {.options = options_parse(argc, argv)};
    const ettin_root_desc desc = {.plugins_file = viewer.options.plugins_file,
                                  .copy_plugins = viewer.options.watch,
                                  .logger = messages_logger(&viewer.messages),
                                  .workers = thread_pool_create(viewer.options.threads)};
    viewer.root = ettin_root_create(&desc);
    const bool succeeded = viewer.root && run(&viewer);

    ettin_root_destroy(viewer.root);
    thread_pool_destroy(desc.workers);
    return command_exit_status("ettin-viewer", succeeded);
}
