// The text over the picture: counts, timings, keys and messages.
#include "overlay.h"

#include "keyboard.h"
#include "managers.h"
#include "selection.h"

#include <stdio.h>

enum { BRIGHT = 0xf2f4f8, DIM = 0xbcc6d6, ACCENT = 0xffc857, TROUBLE = 0xff8a80 };

// Rows of text on a dark plate, which grows downwards as they are written.
typedef struct {
    overlay_canvas *canvas;
    float x, y, width;
} text_panel;

static float padding(const text_panel *panel) { return 8 * panel->canvas->scale; }

// Returns where text on the new row goes.
static float add_row(text_panel *panel, float lines) {
    const float height = floorf(lines * panel->canvas->line_height);
    canvas_fill(panel->canvas, (rectangle){panel->x, panel->y, panel->width, height},
                rgba(0x10141c, 0.97F));
    panel->y += height;
    return panel->y - height + 3 * panel->canvas->scale;
}

static void add_gap(text_panel *panel) { add_row(panel, 0.5F); }

static void write_left(const text_panel *panel, float y, float indent, uint32_t color,
                       const char *text) {
    const float x = panel->x + padding(panel) + indent * panel->canvas->scale;
    canvas_text(panel->canvas, x, y, rgb(color), text);
}

static void write_right(const text_panel *panel, float y, float indent, uint32_t color,
                        const char *text) {
    const float end = panel->x + panel->width - padding(panel) - indent * panel->canvas->scale;
    canvas_text(panel->canvas, end - canvas_text_width(panel->canvas, text), y, rgb(color), text);
}

static void group_thousands(char text[32], uint64_t number) {
    char digits[24];
    const int count = snprintf(digits, sizeof digits, "%llu", (unsigned long long)number);
    for (int i = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0) *text++ = ',';
        *text++ = digits[i];
    }
    *text = '\0';
}

static void add_count(text_panel *panel, const char *name, uint64_t count) {
    char text[32];
    group_thousands(text, count);
    const float y = add_row(panel, 1);
    write_left(panel, y, 0, DIM, name);
    write_right(panel, y, 0, BRIGHT, text);
}

static void add_counts(text_panel *panel, const viewer_state *viewer) {
    const ettin_scene_counts scene = ettin_scene_count(viewer->stage.scene);
    const ettin_queue *queue = viewer->queue;
    add_count(panel, "entities", viewer->stage.loaded.entities);
    add_count(panel, "   visible", queue->counts.entities);
    add_count(panel, "occluders", scene.occluders);
    add_count(panel, "   pieces used", queue->counts.occluders_drawn);
    add_count(panel, "lights", scene.lights);
    add_count(panel, "   in view", queue->light_count);
    if (queue->counts.cells.visited) { // a manager need not count them
        add_count(panel, "cells visited", queue->counts.cells.visited);
        add_count(panel, "   outside", queue->counts.cells.rejected);
        add_count(panel, "   hidden", queue->counts.cells.hidden);
    }
    add_count(panel, "draws", viewer->renderer->counts.draws);
    add_count(panel, "triangles drawn", viewer->renderer->counts.triangles);
}

static void write_time(const text_panel *panel, float y, float indent, uint32_t color, double ms) {
    char text[32];
    snprintf(text, sizeof text, ms < 10 ? "%.2f" : "%.0f", ms);
    write_right(panel, y, indent, color, text);
}

static void add_timings(text_panel *panel, const viewer_state *viewer) {
    float y = add_row(panel, 1);
    write_left(panel, y, 0, DIM, "ms");
    write_right(panel, y, 84, DIM, "update");
    write_right(panel, y, 42, DIM, "cull");
    write_right(panel, y, 0, DIM, "render");

    const ettin_manager_factory *factory;
    for (uint32_t i = 0; (factory = ettin_root_factory_at(viewer->root, i)); i++) {
        const uint32_t color = i == managers_current(viewer) ? ACCENT : BRIGHT;
        const frame_times times = managers_times(viewer, i);
        y = add_row(panel, 1);
        write_left(panel, y, 0, color, factory->metadata.type_name);
        if (times.frame_ms == 0) continue;
        write_time(panel, y, 84, color, times.update_ms);
        write_time(panel, y, 42, color, times.cull_ms);
        write_time(panel, y, 0, color, times.render_ms);
    }
}

static void write_figures(viewer_state *viewer) {
    overlay_canvas *canvas = &viewer->canvas;
    text_panel panel = {canvas, canvas->line_height, canvas->line_height, 224 * canvas->scale};
    const double frame_ms = managers_times(viewer, managers_current(viewer)).frame_ms;
    char text[32];

    add_gap(&panel);
    const float y = add_row(&panel, 1.5F);
    canvas_text_within(canvas, panel.x + padding(&panel), y, 150 * canvas->scale, rgb(ACCENT),
                       viewer->stage.title);
    snprintf(text, sizeof text, "%.1f fps", frame_ms > 0 ? 1000 / frame_ms : 0);
    write_right(&panel, y, 0, BRIGHT, text);
    add_counts(&panel, viewer);
    add_gap(&panel);
    add_timings(&panel, viewer);
    add_gap(&panel);
}

static void add_key(text_panel *panel, const char *key, const char *help, bool is_on) {
    const float y = add_row(panel, 1);
    write_left(panel, y, 0, is_on ? ACCENT : BRIGHT, key);
    write_left(panel, y, 78, is_on ? ACCENT : DIM, help);
}

static const char *key_name(SDL_Scancode place) {
    return SDL_GetKeyName(SDL_GetKeyFromScancode(place));
}

static void add_steering(text_panel *panel, bool is_walking) {
    char keys[64] = "";
    for (int i = 0; i < (is_walking ? KEY_DOWN : STEERING_KEY_COUNT); i++) {
        if (i == KEY_DOWN) SDL_strlcat(keys, " ", sizeof keys);
        SDL_strlcat(keys, key_name(steering_keys[i]), sizeof keys);
    }
    if (is_walking) {
        add_key(panel, "drag", "look around", false);
        add_key(panel, "wheel", "eye height", false);
    } else {
        add_key(panel, "left drag", "orbit", false);
        add_key(panel, "right drag", "look around", false);
        add_key(panel, "middle drag", "pan", false);
        add_key(panel, "wheel", "zoom", false);
    }
    add_key(panel, keys, is_walking ? "walk; faster with Shift" : "fly; faster with Shift", false);
    add_key(panel, "click", "explain an object", false);
    add_key(panel, "1 to 9, 0", "samples; or drop a file", false);
}

static void write_keys(viewer_state *viewer) {
    overlay_canvas *canvas = &viewer->canvas;
    const float width = 250 * canvas->scale;
    text_panel panel = {canvas, canvas->width - width - canvas->line_height, canvas->line_height,
                        width};

    add_gap(&panel);
    add_steering(&panel, viewer->visit.walker.height > 0);
    add_gap(&panel);
    for (const key_command *binding = key_commands; binding->key; binding++)
        add_key(&panel, key_name(keyboard_place(SDL_GetKeyFromScancode, binding)), binding->help,
                command_is_on(viewer, binding));
    add_gap(&panel);
}

// Notices stack upwards from the foot of the canvas.
typedef struct {
    overlay_canvas *canvas;
    float top;
} notice_stack;

static void add_notice(notice_stack *stack, uint32_t color, const char *text) {
    if (text && *text && stack->top > 0)
        stack->top = canvas_notice(stack->canvas, stack->top, rgb(color), text);
}

// Its node is just above it, and each ancestor above that.
static void add_selection(notice_stack *stack, const viewer_state *viewer) {
    char text[MESSAGE_SIZE];
    if (!selection_explain(viewer, text, sizeof text)) return;
    add_notice(stack, ACCENT, text);

    const ettin_scene *scene = viewer->stage.scene;
    ettin_node node = ettin_object_node(scene, viewer->visit.selected);
    for (; node.generation && stack->top > 0; node = ettin_node_parent(scene, node))
        if (selection_describe_node(scene, node, text, sizeof text))
            add_notice(stack, BRIGHT, text);
}

static void add_warnings(notice_stack *stack, message_log *log) {
    const warning_page page = messages_page(log);
    if (page.total == 0) return;
    for (uint32_t i = page.count; i-- > 0;) add_notice(stack, TROUBLE, page.lines[i]);

    char heading[96];
    if (page.count == 0)
        snprintf(heading, sizeof heading, "%u warning%s", page.total, page.total == 1 ? "" : "s");
    else
        snprintf(heading, sizeof heading, "Warnings %u to %u of %u%s", page.first + 1,
                 page.first + page.count, page.total,
                 page.total > MAX_WARNINGS ? "; standard error has them all" : "");
    add_notice(stack, DIM, heading);
}

static void write_notices(viewer_state *viewer) {
    overlay_canvas *canvas = &viewer->canvas;
    notice_stack stack = {canvas, canvas->height - canvas->line_height};
    const message news = messages_current(&viewer->messages);
    add_notice(&stack, DIM, viewer->stage.script.summary);
    add_notice(&stack, news.is_trouble ? TROUBLE : BRIGHT, news.text);
    add_selection(&stack, viewer);
    add_warnings(&stack, &viewer->messages);
}

void overlay_write(viewer_state *viewer) {
    write_figures(viewer);
    if (viewer->switches.key_list) write_keys(viewer);
    write_notices(viewer);
}
