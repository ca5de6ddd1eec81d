// The text over the picture: counts, timings, keys and messages.
#include "overlay.h"

#include "commands.h"
#include "managers.h"
#include "selection.h"

#include <stdio.h>
#include <string.h>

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
    text_panel panel = {canvas, canvas->line_height, canvas->line_height, 210 * canvas->scale};
    const double frame_ms = managers_times(viewer, managers_current(viewer)).frame_ms;
    char text[32];

    add_gap(&panel);
    const float y = add_row(&panel, 1.5F);
    snprintf(text, sizeof text, "%.24s", viewer->stage.title);
    write_left(&panel, y, 0, ACCENT, text);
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
    write_left(panel, y, 70, is_on ? ACCENT : DIM, help);
}

static void write_keys(viewer_state *viewer) {
    static const char *const steering[][2] = {
        {"left drag", "orbit"},
        {"right drag", "look around"},
        {"middle drag", "pan"},
        {"wheel", "zoom"},
        {"WASD QE", "fly; faster with Shift"},
        {"click", "explain an object"},
        {"1 to 9, 0", "samples; or drop a file"},
    };
    overlay_canvas *canvas = &viewer->canvas;
    const float width = 232 * canvas->scale;
    text_panel panel = {canvas, canvas->width - width - canvas->line_height, canvas->line_height,
                        width};

    add_gap(&panel);
    for (uint32_t i = 0; i < COUNT_OF(steering); i++)
        add_key(&panel, steering[i][0], steering[i][1], false);
    add_gap(&panel);
    for (const key_command *binding = key_commands; binding->key; binding++)
        add_key(&panel, SDL_GetKeyName(binding->key), binding->help,
                command_is_on(viewer, binding));
    add_gap(&panel);
}

// How much of the text fits in a line: up to a space if it has one, and at least one byte.
static size_t fit_line(const overlay_canvas *canvas, const char *text, char line[CANVAS_MAX_LINE]) {
    const float room = canvas->width - 3 * canvas->line_height;
    snprintf(line, CANVAS_MAX_LINE, "%s", text);
    size_t count = strlen(line);
    while (count > 1 && canvas_text_width(canvas, line) > room) {
        const char *space = strrchr(line + 1, ' ');
        count = space ? (size_t)(space - line) : count - 1;
        line[count] = '\0';
    }
    return count;
}

// Wraps it so that its last line ends above `bottom`, and returns where its first begins.
static float write_notice(overlay_canvas *canvas, float bottom, uint32_t color, const char *text) {
    const float pitch = 18 * canvas->scale;
    char line[CANVAS_MAX_LINE];
    float top = bottom;
    for (const char *rest = text; *rest; rest += fit_line(canvas, rest, line)) top -= pitch;

    for (int row = 0; *text; row++) {
        text += fit_line(canvas, text, line);
        canvas_label(canvas, canvas->line_height, top + (float)row * pitch, rgb(color), line);
    }
    return top;
}

static void write_notices(viewer_state *viewer) {
    char explanation[256];
    const message news = messages_current(&viewer->messages);
    const struct {
        const char *text;
        uint32_t color;
    } notices[] = {
        {viewer->stage.script.summary, DIM},
        {selection_explain(viewer, explanation, sizeof explanation) ? explanation : NULL, ACCENT},
        {news.text[0] ? news.text : NULL, news.is_trouble ? TROUBLE : BRIGHT},
    };
    overlay_canvas *canvas = &viewer->canvas;
    float y = canvas->height - canvas->line_height;
    for (uint32_t i = 0; i < COUNT_OF(notices); i++) {
        if (!notices[i].text) continue;
        y = write_notice(canvas, y, notices[i].color, notices[i].text) - 3 * canvas->scale;
    }
}

void overlay_write(viewer_state *viewer) {
    write_figures(viewer);
    if (viewer->switches.key_list) write_keys(viewer);
    write_notices(viewer);
}
