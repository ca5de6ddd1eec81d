// Looks at the picture that the own-renderer sample has saved.
#include "support.h"

static const uint8_t *pixel_at(const ettin_texture_desc *picture, double across, double down) {
    const size_t x = (size_t)(across * picture->width);
    const size_t y = (size_t)(down * picture->height);
    return picture->pixels + 4 * (y * picture->width + x);
}

static void it_shows_a_red_ball_through_glass_among_columns(void **state) {
    const fixture *f = *state;
    const ettin_texture *texture = ettin_texture_load(f->root, "own_renderer.png", NULL);
    assert_non_null(texture);
    const ettin_texture_desc *picture = ettin_texture_describe(texture);
    const uint8_t *sky = pixel_at(picture, 0.5, 0.02);
    const uint8_t *ball = pixel_at(picture, 0.5, 0.5);
    assert_true(sky[2] > sky[0] + 40);
    assert_true(ball[0] > ball[2] + 40 && ball[2] > 80);

    int pale = 0;
    int dark_green = 0;
    for (int i = 0; i < 100; i++) {
        const uint8_t *column = pixel_at(picture, i / 100.0, 0.8);
        pale += column[0] > column[2];
        dark_green += column[1] > column[0] + 20 && column[1] > column[2];
    }
    assert_true(pale > 5 && dark_green > 5 && pale + dark_green > 80);
}

int main(void) {
    const struct CMUnitTest tests[] = {SCENE_TEST(it_shows_a_red_ball_through_glass_among_columns)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
