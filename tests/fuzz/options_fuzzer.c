// A scene manager's name and options. Whatever the text, a factory sees only values that it allows.
#include "fuzz.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const axes[] = {"x", "y", "z", NULL};
static const ettin_option options[] = {
    {.name = "depth",
     .type = ETTIN_OPTION_INTEGER,
     .default_value = 8,
     .minimum = 1,
     .maximum = 20},
    {.name = "size", .type = ETTIN_OPTION_REAL},
    {.name = "tight", .type = ETTIN_OPTION_BOOLEAN},
    {.name = "up", .type = ETTIN_OPTION_CHOICE, .choices = axes},
};

static const ettin_manager_factory *flat;

static ettin_manager *create_instance(ettin_root *root, const char *name, const double *values) {
    FUZZ_REQUIRE(values[0] >= 1 && values[0] <= 20 && values[0] == floor(values[0]));
    FUZZ_REQUIRE(isfinite(values[1]));
    FUZZ_REQUIRE(values[2] == 0 || values[2] == 1);
    FUZZ_REQUIRE(values[3] == 0 || values[3] == 1 || values[3] == 2);
    return flat->create_instance(root, name, NULL);
}

static void destroy_instance(ettin_manager *manager) { flat->destroy_instance(manager); }

static const ettin_manager_factory factory = {
    .size = sizeof factory,
    .metadata = {.type_name = "probe"},
    .options = options,
    .option_count = sizeof options / sizeof *options,
    .create_instance = create_instance,
    .destroy_instance = destroy_instance,
};

// The program never leaves the "C" locale, so the C library is the judge.
static void compare_with_strtod(const char *text) {
    const char *end = NULL;
    char *expected_end = NULL;
    const double value = ettin_parse_number(text, &end), expected = strtod(text, &expected_end);
    if (*end == 'x' || *end == 'X') return;
    FUZZ_REQUIRE(end == expected_end && (value == expected || (isnan(value) && isnan(expected))));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ettin_root *root = fuzz_root(NULL);
    if (!flat) FUZZ_REQUIRE(ettin_root_add_factory(root, &factory) == ETTIN_OK);
    flat = ettin_root_find_factory(root, "flat");

    char *text = strndup((const char *)data, size);
    FUZZ_REQUIRE(text);
    const size_t failures = fuzz_failure_count();
    ettin_scene *scene = ettin_scene_create(root, text);
    FUZZ_REQUIRE(fuzz_failure_count() == failures + !scene);
    if (scene) ettin_scene_destroy(scene);

    for (const char *at = text; (at = strchr(at, '='));) compare_with_strtod(++at);
    free(text);
    return 0;
}
