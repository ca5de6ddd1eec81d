// The mouse, the keyboard and dropped files.
#include "controls.h"

#include "commands.h"
#include "opening.h"
#include "selection.h"

static const float radians_per_pixel = 0.005F;
static const float click_slack = 4; // pixels

// Steering away from one of the file's cameras starts from where that camera is.
static camera_pilot *take_controls(viewer_state *viewer) {
    stage_visit *visit = &viewer->visit;
    ettin_camera_view view;
    if (visit->own_camera &&
        ettin_camera_get_view(visit->own_camera, ETTIN_DEPTH_ZERO_TO_ONE, &view) == ETTIN_OK) {
        const ettin_vec3 eye = view.frustum.eye;
        const float reach = distance(eye, box_center(viewer->stage.bounds));
        visit->pilot = pilot_looking(eye, add_scaled(eye, view.frustum.forward, reach));
    }
    visit->own_camera = NULL;
    return &visit->pilot;
}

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
    if (motion->state & SDL_BUTTON_MMASK || SDL_GetModState() & KMOD_CTRL) {
        // The target stays under the pointer.
        const ettin_vec2 moved = in_pixels(viewer, motion->xrel, motion->yrel);
        const float step = 2 * tanf(PILOT_FOV_Y / 2) / (float)viewer_viewport(viewer).height;
        pilot_move(take_controls(viewer), (ettin_vec3){-moved.x * step, moved.y * step, 0});
    } else if (motion->state & SDL_BUTTON_RMASK) {
        pilot_look(take_controls(viewer), yaw, pitch);
    } else {
        pilot_orbit(take_controls(viewer), yaw, pitch);
    }
}

static void release_button(viewer_state *viewer, const SDL_MouseButtonEvent *button) {
    if (button->button == SDL_BUTTON_LEFT && viewer->dragged <= click_slack)
        selection_pick(viewer, in_pixels(viewer, button->x, button->y));
}

static void handle_event(viewer_state *viewer, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        viewer->quitting = true;
        break;
    case SDL_KEYDOWN:
        if (!event->key.repeat) commands_run(viewer, event->key.keysym.sym);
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
        pilot_zoom(take_controls(viewer), powf(0.85F, (float)event->wheel.y));
        break;
    case SDL_DROPFILE:
        opening_start(viewer, event->drop.file);
        SDL_free(event->drop.file);
        break;
    default:
        break;
    }
}

static void fly(viewer_state *viewer, float seconds) {
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    const ettin_vec3 heading = {(float)(held[SDL_SCANCODE_D] - held[SDL_SCANCODE_A]),
                                (float)(held[SDL_SCANCODE_E] - held[SDL_SCANCODE_Q]),
                                (float)(held[SDL_SCANCODE_S] - held[SDL_SCANCODE_W])};
    if (length(heading) == 0) return;

    const float speed = SDL_GetModState() & KMOD_SHIFT ? 2.0F : 0.4F;
    pilot_move(take_controls(viewer), add_scaled((ettin_vec3){0}, heading, speed * seconds));
}

void controls_poll(viewer_state *viewer, float seconds) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) handle_event(viewer, &event);
    fly(viewer, seconds);
}
