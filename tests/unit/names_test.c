// Finding scenes, cameras and animations by name, as many come and go.
#include "support.h"

#include <stdio.h>

enum { SLOTS = 300, NAMES = 40 };

typedef struct {
    char name[16];
    ettin_camera *camera;
    ettin_animation *animation;
    int born;
} slot;

static const slot *oldest_named(const slot *slots, const char *name) {
    static const slot none;
    const slot *oldest = &none;
    for (const slot *each = slots; each < slots + SLOTS; each++)
        if (each->camera && !strcmp(each->name, name) &&
            (!oldest->camera || each->born < oldest->born))
            oldest = each;
    return oldest;
}

static void the_oldest_camera_or_animation_of_a_name_is_found(void **state) {
    fixture *f = *state;
    random_source random = {21};
    slot slots[SLOTS] = {0};
    for (int step = 0; step < 3000; step++) {
        slot *s = &slots[random_below(&random, SLOTS)];
        if (s->camera) {
            ettin_camera_destroy(s->camera);
            ettin_animation_destroy(s->animation);
            s->camera = NULL;
        } else {
            snprintf(s->name, sizeof s->name, "name %u", random_below(&random, NAMES));
            s->camera = ettin_camera_create(f->scene, s->name, NULL);
            s->animation = ettin_animation_create(f->scene, &(ettin_animation_desc){s->name});
            s->born = step;
        }
        assert_ptr_equal(ettin_camera_find(f->scene, s->name),
                         oldest_named(slots, s->name)->camera);
        assert_ptr_equal(ettin_animation_find(f->scene, s->name),
                         oldest_named(slots, s->name)->animation);
    }
}

static void scenes_go_in_any_order_and_made_up_names_avoid_given_ones(void **state) {
    fixture *f = *state;
    random_source random = {22};
    ettin_scene *scenes[SLOTS] = {0};
    for (int step = 0; step < 2000; step++) {
        ettin_scene **scene = &scenes[random_below(&random, SLOTS)];
        char name[32];
        if (*scene) {
            snprintf(name, sizeof name, "%s", ettin_scene_name(*scene));
            assert_ptr_equal(ettin_root_find_scene(f->root, name), *scene);
            ettin_scene_destroy(*scene);
            assert_null(*scene = ettin_root_find_scene(f->root, name));
            continue;
        }
        snprintf(name, sizeof name, "scene%d", step / 2 + 100);
        const bool is_free = !ettin_root_find_scene(f->root, name);
        *scene =
            ettin_scene_create_with(f->root, &(ettin_scene_desc){is_free ? name : NULL, "flat"});
        assert_non_null(*scene);
        assert_ptr_equal(ettin_root_find_scene(f->root, ettin_scene_name(*scene)), *scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(the_oldest_camera_or_animation_of_a_name_is_found),
        SCENE_TEST(scenes_go_in_any_order_and_made_up_names_avoid_given_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
