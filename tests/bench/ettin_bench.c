// ettin-bench: the frame loop and report of peers/harness.h, for ettin.
#include "command_line.h"
#include "thread_pool.h"
#include "workload_scene.h"

#include <malloc.h>
#include <unistd.h>

enum { WARM_UP_FRAMES = 5 };

_Static_assert(sizeof(ettin_pose) == sizeof(workload_pose),
               "a workload's poses are passed as they are");

typedef struct {
    const char *mode, *calls, *visible_path;
    uint32_t threads, frames;
} settings;

typedef struct {
    double build_ms, rss_mb, set_ms, update_ms, cull_ms, visible;
    double *frame_ms;
} totals;

typedef struct {
    FILE *file;
    ettin_object *objects;
    uint32_t *workload_indices; // by node index
} visible_log;

static double resident_mb(void) {
    malloc_trim(0);
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    require(file && fgets(line, sizeof line, file));
    fclose(file);
    return strtod(strchr(line, ' '), NULL) * (double)sysconf(_SC_PAGESIZE) / (1 << 20);
}

static visible_log open_log(const char *path, const workload_scene *s, const workload *w) {
    if (!path) return (visible_log){0};
    const uint32_t count = w->header.node_count;
    const visible_log log = {fopen(path, "w"), allocate_or_exit(count, sizeof(ettin_object)),
                             allocate_or_exit(ettin_scene_count(s->scene).nodes, sizeof(uint32_t))};
    if (!log.file) perror(path);
    require(log.file != NULL);
    for (uint32_t i = 0; i < count; i++) log.workload_indices[s->nodes[i].index] = i;
    return log;
}

static void write_log(const visible_log *log, const ettin_queue *queue) {
    const uint32_t count = ettin_queue_objects(queue, log->objects, queue->counts.entities);
    for (uint32_t i = 0; i < count; i++)
        fprintf(log->file, "%u ",
                log->workload_indices[ettin_object_node(queue->scene, log->objects[i]).index]);
    fputc('\n', log->file);
}

static void close_log(const visible_log *log, const char *path) {
    if (log->file && fclose(log->file) != 0) {
        perror(path);
        require(false);
    }
    free(log->objects);
    free(log->workload_indices);
}

__attribute__((noinline)) static void set_poses(const workload_scene *s, const ettin_pose *poses,
                                                uint32_t count, bool batch) {
    ettin_scene *scene = s->scene;
    const ettin_node *movers = s->movers;
    unsigned failed = batch ? ettin_nodes_set_poses(scene, movers, poses, count) : ETTIN_OK;
    for (uint32_t i = 0; i < count && !batch; i++)
        failed |= ettin_node_set_pose(scene, movers[i], &poses[i]);
    require(!failed);
}

// Warm-up goes out and back to frame 0, and --frames thins only the camera path, so that movers
// take exactly one step in every frame.
static void run_frames(const workload_scene *s, const workload *w, const settings *given,
                       totals *sum) {
    const visible_log log = open_log(given->visible_path, s, w);
    const bool batch = !strcmp(given->calls, "batch");
    const uint32_t path_length = w->header.frame_count;
    void *poses = allocate_or_exit(w->header.mover_count, sizeof(workload_pose));
    for (int frame = -WARM_UP_FRAMES; frame < (int)given->frames; frame++) {
        const int back = WARM_UP_FRAMES + 1 + frame, warm_up_step = -frame < back ? -frame : back;
        const uint32_t step = (uint32_t)(frame < 0 ? warm_up_step : frame);
        workload_poses(w, step, poses);
        const workload_frame *view =
            &w->frames[(uint64_t)step * path_length / given->frames % path_length];

        const double start = workload_now_ms();
        set_poses(s, poses, w->header.mover_count, batch);
        require(ettin_camera_look_at(s->camera, vec3_from(view->eye), vec3_from(view->target),
                                     (ettin_vec3){0, 1, 0}) == ETTIN_OK);
        const double set = workload_now_ms();
        require(ettin_scene_update(s->scene) == ETTIN_OK);
        const double updated = workload_now_ms();
        const ettin_queue *queue = ettin_camera_cull(s->camera);
        const double culled = workload_now_ms();

        require(queue != NULL);
        if (frame < 0) continue;
        sum->frame_ms[frame] = culled - start;
        sum->set_ms += set - start;
        sum->update_ms += updated - set;
        sum->cull_ms += culled - updated;
        sum->visible += queue->counts.entities;
        if (log.file) write_log(&log, queue);
    }
    free(poses);
    close_log(&log, given->visible_path);
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report(const settings *given, const char *type_name, const totals *sum) {
    const uint32_t frames = given->frames;
    qsort(sum->frame_ms, frames, sizeof *sum->frame_ms, compare_times);
    printf("{\"peer\":\"ettin\",\"mode\":\"%s\",\"threads\":%u,\"build_ms\":%.2f,\"frame_ms\":%.5f,"
           "\"median_ms\":%.5f,\"p99_ms\":%.5f,\"set_ms\":%.5f,\"update_ms\":%.5f,\"cull_ms\":%.5f,"
           "\"visible_mean\":%.1f,\"rss_mb\":%.1f}\n",
           type_name, given->threads, sum->build_ms,
           (sum->set_ms + sum->update_ms + sum->cull_ms) / frames, sum->frame_ms[frames / 2],
           sum->frame_ms[(frames * 99 - 1) / 100], sum->set_ms / frames, sum->update_ms / frames,
           sum->cull_ms / frames, sum->visible / frames, sum->rss_mb);
}

static void measure(ettin_root *root, const workload *w, const settings *given) {
    workload_scene s = workload_scene_start(root, given->mode, w);
    totals sum = {.frame_ms = allocate_or_exit(given->frames, sizeof(double))};
    // The first cull is part of building: it links the occluders and lays out the queue.
    const double rss_before = resident_mb(), start = workload_now_ms();
    workload_scene_build(&s, w);
    require(ettin_camera_cull(s.camera) != NULL);
    sum.build_ms = workload_now_ms() - start;
    sum.rss_mb = resident_mb() - rss_before;

    run_frames(&s, w, given, &sum);
    report(given, ettin_scene_factory(s.scene)->metadata.type_name, &sum);
    free(sum.frame_ms);
    workload_scene_release(&s);
}

int main(int argc, char **argv) {
    settings given = {.mode = "quadtree", .calls = "single", .threads = 1, .frames = UINT32_MAX};
    const command_flag flags[] = {
        {"mode", "'TYPE option=value'", "the scene manager; default: quadtree",
         .text = &given.mode},
        {"threads", "N", "threads to update with; default: 1", .count = &given.threads,
         .minimum = 1, .maximum = 256},
        {"frames", "N", "thin the camera's path to N frames", .count = &given.frames, .minimum = 1,
         .maximum = 1e6},
        {"calls", "single|batch", "one call for each moved node, or one for all",
         .text = &given.calls, .choices = (const char *const[]){"single", "batch", NULL}},
        {"visible-out", "FILE", "write each frame's queued nodes, for check_visible",
         .text = &given.visible_path},
        {0},
    };
    const command program = {"ettin-bench", "FILE.load",
                             "Times the frames of a workload, and prints one JSON line.",
                             .flags = flags};
    const command_arguments arguments = command_parse(&program, argc, argv);

    const workload w = workload_read(arguments.operand);
    if (given.frames > w.header.frame_count) given.frames = w.header.frame_count;
    const ettin_workers workers = thread_pool_create(given.threads);
    ettin_root *root = ettin_root_create(
        &(ettin_root_desc){.plugins_file = arguments.plugins_file, .workers = workers});
    require(root != NULL);
    measure(root, &w, &given);
    ettin_root_destroy(root);
    thread_pool_destroy(workers);
    workload_release(&w);
    return EXIT_SUCCESS;
}
