// ettin-bench-worlds KIND ARGUMENTS: times a manager that owns a world, on the tour that Ogre's
// takes.
#include "worlds.h"

#include <stdio.h>
#include <string.h>

static const world_kind *const kinds[] = {&pcz_kind, NULL};

int main(int argc, char **argv) {
    for (const world_kind *const *kind = kinds; *kind; kind++) {
        if (argc != 2 + (*kind)->argument_count || strcmp(argv[1], (*kind)->name) != 0) continue;
        ettin_root *root = ettin_root_create(NULL);
        require(root != NULL);
        (*kind)->run(root, argv + 2);
        ettin_root_destroy(root);
        return 0;
    }
    const bool asked = argc == 2 && !strcmp(argv[1], "--help");
    for (const world_kind *const *kind = kinds; *kind; kind++)
        fprintf(asked ? stdout : stderr, "usage: ettin-bench-worlds %s %s\n", (*kind)->name,
                (*kind)->usage);
    return asked ? 0 : 2;
}
