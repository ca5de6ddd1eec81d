// ettin-viewer: shows a scene file or a sample, and what culling does with it.
#include "listing.h"
#include "loop.h"
#include "thread_pool.h"

#include <stdio.h>
#include <stdlib.h>

static bool flush_output(void) {
    if (fflush(stdout) == 0) return true;
    perror("ettin-viewer: standard output");
    return false;
}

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
    const bool succeeded = viewer.root && run(&viewer) && flush_output();

    ettin_root_destroy(viewer.root);
    thread_pool_destroy(desc.workers);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
