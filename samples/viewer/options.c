// The viewer's command line.
#include "options.h"

#include "gallery/sample.h"

#include <string.h>

viewer_options options_parse(int argc, char **argv) {
    const char *sample_names[SAMPLE_COUNT + 1] = {0};
    for (int i = 0; i < SAMPLE_COUNT; i++) sample_names[i] = gallery[i]->name;

    // Pool threads spin while they wait, which costs dearly when a software driver wants their
    // cores.
    viewer_options o = {.size = {1280, 720}, .frames = 1, .threads = 1};
    const char *up = "y";
    const command_flag flags[] = {
        {"sample", "NAME", "open a sample; with no FILE, city", .text = &o.sample,
         .choices = sample_names},
        {"list", NULL, "list the samples, plugins and scene managers", .given = &o.list},
        {"manager", "TYPE",
         "with any options: 'octree leaf_size=64'; else a world's own, or quadtree",
         .text = &o.manager},
        {"resources", "FILE", "look for meshes and textures in this resources.cfg's folders",
         .text = &o.resources_file},
        {"up", "AXIS", "y, as by default, or z: which way is up in files", .text = &up,
         .choices = (const char *const[]){"y", "z", NULL}},
        {"eye", "X,Y,Z", "where the camera is", .point = &o.eye, .given = &o.has_eye,
         .minimum = -ETTIN_INDEX_LIMIT, .maximum = ETTIN_INDEX_LIMIT},
        {"target", "X,Y,Z", "what it looks at", .point = &o.target, .given = &o.has_target,
         .minimum = -ETTIN_INDEX_LIMIT, .maximum = ETTIN_INDEX_LIMIT},
        {"time", "SECONDS", "hold animation there", .real = &o.time, .given = &o.holds_time,
         .maximum = 1e6},
        {"size", "WxH", "of the window or picture; 1280x720 by default", .size = &o.size,
         .minimum = 1, .maximum = 16384},
        {"no-occlusion", NULL, "cull with the frustum alone", .given = &o.no_occlusion},
        {"no-shadows", NULL, "let the sun through walls and roofs", .given = &o.no_shadows},
        {"headlight", "STATE", "on or off; by default, on for a file with no lights",
         .text = &o.headlight, .choices = (const char *const[]){"on", "off", NULL}},
        {"antialiasing", "N", "samples a pixel; 4 by default, and 1 is faster without a GPU",
         .count = &o.antialiasing, .minimum = 1, .maximum = 16},
        {"threads", "N", "for updating the scene; 1 by default", .count = &o.threads, .minimum = 1,
         .maximum = 256},
        {"watch", NULL, "reload a plugin when its file changes", .given = &o.watch},
        {"frames", "N", "draw N frames, a sixtieth of a second apart", .count = &o.frames,
         .given = &o.headless, .minimum = 1, .maximum = UINT32_MAX},
        {"screenshot", "OUT.png", "save the last frame, without the overlay",
         .text = &o.screenshot},
        {"stats", NULL, "print one line of JSON about the last frame", .given = &o.stats},
        {0},
    };
    const command program = {
        .name = "ettin-viewer",
        .operand = "[FILE]",
        .summary = "Shows a scene file or a sample, and what culling does with it.",
        .notes = "--frames, --screenshot and --stats need no display, and end by themselves.\n"
                 "In the window, the overlay lists the keys.",
        .flags = flags,
    };
    const command_arguments arguments = command_parse(&program, argc, argv);
    o.file = arguments.operand;
    o.plugins_file = arguments.plugins_file;
    o.z_is_up = strcmp(up, "z") == 0;
    o.headless = o.headless || o.stats || o.screenshot;

    if (o.file && o.sample) command_refuse(&program, "give a FILE or --sample, not both");
    if (o.manager && strlen(o.manager) > MAX_MANAGER_TEXT)
        command_refuse(&program, "--manager is longer than %d bytes", MAX_MANAGER_TEXT);
    if (o.has_eye && o.has_target && o.eye.x == o.target.x && o.eye.y == o.target.y &&
        o.eye.z == o.target.z)
        command_refuse(&program, "--eye and --target are the same point");
    return o;
}
