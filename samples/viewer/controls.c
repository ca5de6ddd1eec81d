// The mouse, the keyboard and dropped files.
#include "controls.h"

#include "keyboard.h"
#include "opening.h"
#include "selection.h"

static const float radians_per_pixel = 0.005F;
static const float click_slack = 4; // pixels

// Events are in the window's units, which on a dense display are larger than pixels.
static ettin_vec2 in_pixels(const viewer_state *viewer, int x, int y) {
    int width = 1;
    SDL_GetWindowSize(viewer->window.handle, &width, NULL);
    const float density = (float)viewer->size.width / (float)width;
    return (ettin_vec2){(float)x * density, (float)y * density};
}

static void drag(viewer_state *viewer, const SDL_MouseMotionEvent *motion) {
    viewer->dragged += hypotf((float)motion->xrel, (float)motion->yrel);
    if (!motion->state || viewer->dragged <= click_slack) return;

    const float yaw = (float)-motion->xrel * radians_per_pixel;
    const float pitch = (float)-motion->yrel * radians_per_pixel;
    const bool is_walking = viewer->visit.walker.height > 0;
    if (!is_walking && (motion->state & SDL_BUTTON_MMASK || SDL_GetModState() & KMOD_CTRL)) {
        // The target stays under the pointer.
        const ettin_vec2 moved = in_pixels(viewer, motion->xrel, motion->yrel);
        const float step = 2 * tanf(PILOT_FOV_Y / 2) / (float)viewer_viewport(viewer).height;
        pilot_move(viewer_take_controls(viewer), (ettin_vec3){-moved.x * step, moved.y * step, 0});
    } else if (is_walking || motion->state & SDL_BUTTON_RMASK) {
        pilot_look(viewer_take_controls(viewer), yaw, pitch);
    } else {
        pilot_orbit(viewer_take_controls(viewer), yaw, pitch);
    }
}

static void release_button(viewer_state *viewer, const SDL_MouseButtonEvent *button) {
    if (button->button == SDL_BUTTON_LEFT && viewer->dragged <= click_slack)
        selection_pick(viewer, in_pixels(viewer, button->x, button->y));
}

static void turn_wheel(viewer_state *viewer, float notches) {
    stage_visit *visit = &viewer->visit;
    if (visit->walker.height > 0) {
        walker_grow(&visit->walker, &visit->pilot, powf(1.15F, notches));
        messages_show(&viewer->messages, "Eye height %.3g", (double)visit->walker.height);
    } else {
        pilot_zoom(viewer_take_controls(viewer), powf(0.85F, notches));
    }
}

// The digits go by place, since on AZERTY they need Shift.
static void press_key(viewer_state *viewer, SDL_Scancode place) {
    const key_command *binding = keyboard_command(SDL_GetKeyFromScancode, place);
    if (binding)
        command_run(viewer, binding);
    else if (place >= SDL_SCANCODE_1 && place - SDL_SCANCODE_1 < SAMPLE_COUNT)
        command_open_sample(viewer, gallery[place - SDL_SCANCODE_1]);
}

static void handle_event(viewer_state *viewer, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        viewer->quitting = true;
        break;
    case SDL_KEYDOWN:
        if (!event->key.repeat) press_key(viewer, event->key.keysym.scancode);
        break;
    case SDL_MOUSEBUTTONDOWN:
        viewer->dragged = 0;
        break;
    case SDL_MOUSEBUTTONUP:
        release_button(viewer, &event->button);
        break;
    case SDL_MOUSEMOTION:
        drag(viewer, &event->motion);
        break;
    case SDL_MOUSEWHEEL:
        turn_wheel(viewer, (float)event->wheel.y);
        break;
    case SDL_DROPFILE:
        messages_forget_warnings(&viewer->messages);
        opening_start(viewer, event->drop.file);
        SDL_free(event->drop.file);
        break;
    default:
        break;
    }
}

static float held_axis(int less, int more) {
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    return (float)(held[steering_keys[more]] - held[steering_keys[less]]);
}

static void steer(viewer_state *viewer, float seconds) {
    stage_visit *visit = &viewer->visit;
    const ettin_vec3 heading = {held_axis(KEY_LEFT, KEY_RIGHT), held_axis(KEY_DOWN, KEY_UP),
                                held_axis(KEY_FORWARD, KEY_BACK)};
    const bool is_hurried = SDL_GetModState() & KMOD_SHIFT;
    if (visit->walker.height > 0) {
        const float speed = is_hurried ? 5.0F : 1.8F;
        walker_advance(&visit->walker, viewer->stage.scene, &visit->pilot,
                       (ettin_vec3){heading.x * speed, 0, heading.z * speed}, seconds);
    } else if (length(heading) > 0) {
        const float speed = is_hurried ? 2.0F : 0.4F;
        pilot_move(viewer_take_controls(viewer),
                   add_scaled((ettin_vec3){0}, heading, speed * seconds));
    }
}

void controls_poll(viewer_state *viewer, float seconds) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) handle_event(viewer, &event);
    steer(viewer, seconds);
}
