// ettin-bench-operations: prints a Markdown table of what each operation costs at each size.
#include "command_line.h"
#include "operations.h"
#include "workload.h"

#include <fnmatch.h>

static const operation *const lists[] = {editing_operations,  ageing_operations,
                                         file_operations,     content_operations,
                                         triangle_operations, occluder_operations};
static const uint32_t sizes[] = {1000, 100000, 1000000};

ettin_vec3 anywhere(trial *t) {
    ettin_vec3 place = random_vec3(&t->random, t->half);
    place.y = random_between(&t->random, 0, 5);
    return place;
}

void cull(trial *t) { require(ettin_camera_cull(t->camera) != NULL); }

void populate(trial *t) {
    for (uint32_t i = 0; i < t->size; i++)
        t->nodes[i] = ettin_node_create(
            t->scene, &(ettin_node_desc){.position = anywhere(t), .mesh = t->mesh});
    cull(t);
}

void start_clock(trial *t) { t->started_ms = workload_now_ms(); }

double stop_clock(const trial *t, double repeats) {
    return 1e6 * (workload_now_ms() - t->started_ms) / repeats;
}

static double run_once(const operation *op, uint32_t size, const char *manager,
                       const char *plugins_file) {
    trial t = {.size = size, .half = 2000 * sqrtf((float)size / 1e5F), .random = {size}};
    t.root = ettin_root_create(&(ettin_root_desc){.plugins_file = plugins_file});
    t.scene = ettin_scene_create(t.root, manager);
    t.camera = ettin_camera_create(
        t.scene, NULL,
        &(ettin_camera_desc){.lens = {.aspect = 16.0F / 9, .far_clip = 0.75F * t.half},
                             .pose.position = {0, 12, 0}});
    t.mesh = ettin_mesh_create_box(t.root, (ettin_box){{-1, 0, -1}, {1, 2, 1}}, NULL);
    t.nodes = allocate_or_exit(size, sizeof *t.nodes);
    require(t.camera && t.mesh);

    const double nanoseconds = op->run(&t);
    // A call that failed would have been quick.
    require(ettin_root_last_error(t.root).status == ETTIN_OK);
    ettin_root_destroy(t.root);
    free(t.nodes);
    return nanoseconds;
}

static void print_time(double nanoseconds) {
    const int step = (nanoseconds >= 999.5) + (nanoseconds >= 999.5e3) + (nanoseconds >= 999.5e6);
    printf(" %.3g %s |", nanoseconds / pow(1000, step),
           (const char *[]){"ns", "µs", "ms", "s"}[step]);
}

int main(int argc, char **argv) {
    const char *manager = "quadtree";
    uint32_t largest = UINT32_MAX, rounds = 3;
    const command_flag flags[] = {
        {"manager", "'TYPE option=value'", "default: quadtree", .text = &manager},
        {"largest", "N", "leave out scenes of more than N objects", .count = &largest},
        {"rounds", "N", "keep the best of N; default: 3", .count = &rounds, .minimum = 1,
         .maximum = 1000},
        {0},
    };
    const command program = {"ettin-bench-operations", "[PATTERN]",
                             "Times the operations whose names match, at three sizes of scene.",
                             .flags = flags};
    const command_arguments arguments = command_parse(&program, argc, argv);

    puts("| Operation | Per | 1,000 | 100,000 | 1,000,000 |\n| --- | --- | ---: | ---: | ---: |");
    for (size_t list = 0; list < sizeof lists / sizeof lists[0]; list++)
        for (const operation *op = lists[list]; op->name; op++) {
            if (arguments.operand && fnmatch(arguments.operand, op->name, 0) != 0) continue;
            printf("| %s | %s |", op->name, op->unit);
            for (size_t i = 0; i < sizeof sizes / sizeof *sizes && sizes[i] <= largest; i++) {
                if (op->largest && sizes[i] > op->largest) break;
                double best = INFINITY;
                for (uint32_t round = 0; round < rounds; round++)
                    best = fmin(best, run_once(op, sizes[i], manager, arguments.plugins_file));
                print_time(best);
            }
            putchar('\n');
            fflush(stdout);
        }
    return EXIT_SUCCESS;
}
