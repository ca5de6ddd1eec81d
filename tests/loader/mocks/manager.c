// A plugin that logs each thing that happens to it. Its scene manager is the flat one in disguise.
// A test makes a step fail by having a scene called "fail install" or "fail initialise".
#include <ettin/ettin.h>

#include <string.h>

#if BUILD == 1
enum { DEPTH, UP, SIZE, LEGACY };
static const char *const axes[] = {"y", "z", NULL};
#else
enum { SIZE, UP, DEPTH };
static const char *const axes[] = {"z", "x", "y", NULL};
#endif

static const ettin_option options[] = {
    [DEPTH] = {"depth", "", ETTIN_OPTION_INTEGER, 8, 1, 20.0 / BUILD},
    [UP] = {"up", "", ETTIN_OPTION_CHOICE, .choices = axes},
    [SIZE] = {"size", "", ETTIN_OPTION_REAL, BUILD},
#if BUILD == 1
    [LEGACY] = {"legacy", "", ETTIN_OPTION_BOOLEAN},
#endif
};

static void (*destroy_flat)(ettin_manager *manager);
static ettin_root *last_root;

static ettin_manager *create_instance(ettin_root *root, const char *name, const double *values) {
    if (BUILD == 2 && !strcmp(name, "fussy")) {
        ettin_fail(root, ETTIN_UNSUPPORTED, "build 2 will not index this scene");
        return NULL;
    }
    ettin_log(root, ETTIN_LOG_INFO, "%s%d indexes %s: depth=%g up=%s size=%g", NAME, BUILD, name,
              values[DEPTH], axes[(int)values[UP]], values[SIZE]);
    const ettin_manager_factory *flat = ettin_root_find_factory(root, "flat");
    destroy_flat = flat->destroy_instance;
    return flat->create_instance(root, name, NULL);
}

static void destroy_instance(ettin_manager *manager) { destroy_flat(manager); }

static const ettin_manager_factory factory = {
    .size = sizeof factory,
    .metadata = {TYPE, BUILD == 1 ? "build 1" : "build 2", ETTIN_SCENE_INTERIOR},
    .options = options,
    .option_count = sizeof options / sizeof *options,
    .create_instance = create_instance,
    .destroy_instance = destroy_instance,
};

static void release_marker(void *root) { ettin_log(root, ETTIN_LOG_INFO, NAME " marker released"); }

// Any file gives one object of the plugin's own kind.
static ettin_status load(ettin_import *import) {
    static const ettin_custom_type marker = {.name = "marker", .release = release_marker};
    if (ettin_root_unload_plugin(import->root, NAME) != ETTIN_BUSY) return ETTIN_PLUGIN_FAULT;
    const ettin_object made =
        ettin_custom_create(import->scene, import->top, &marker, (ettin_box){0}, import->root);
    return made.generation ? ETTIN_OK : ETTIN_OUT_OF_MEMORY;
}

static const char *const extensions[] = {TYPE, NULL};
static const ettin_importer importer = {sizeof importer, NAME, extensions, load};

// The state is a block of the root's memory, so that a step left out shows as a leak.
static ettin_status install(ettin_root *root, void **state) {
    ettin_log(root, ETTIN_LOG_INFO, "%s%d install", NAME, BUILD);
    ettin_status status = ettin_root_add_factory(root, &factory);
    if (status == ETTIN_OK) status = ettin_root_add_importer(root, &importer);
    if (status != ETTIN_OK) return status;
    if (ettin_root_find_scene(root, "fail install"))
        return ettin_fail(root, ETTIN_UNSUPPORTED, "told to fail");
    *state = ettin_allocate(root, 1, 1);
    return *state ? ETTIN_OK : ETTIN_OUT_OF_MEMORY;
}

static ettin_status initialise(ettin_root *root, void *state) {
    (void)state;
    ettin_log(root, ETTIN_LOG_INFO, "%s%d initialise", NAME, BUILD);
    return ettin_root_find_scene(root, "fail initialise") ? ETTIN_IO_ERROR : ETTIN_OK;
}

static void shut_down(ettin_root *root, void *state) {
    (void)state;
    ettin_log(root, ETTIN_LOG_INFO, "%s%d shutdown", NAME, BUILD);
}

// Removing the factory is needless, but a habit that Ogre's plugins have.
static void uninstall(ettin_root *root, void *state) {
    ettin_log(root, ETTIN_LOG_INFO, "%s%d uninstall", NAME, BUILD);
    ettin_root_remove_factory(root, TYPE);
    ettin_free(root, state);
    last_root = root;
}

#ifndef ETTIN_STATIC_PLUGIN
__attribute__((destructor)) static void report_closing(void) {
    ettin_log(last_root, ETTIN_LOG_INFO, "%s%d closed", NAME, BUILD);
}
#endif

ETTIN_PLUGIN(mock, .name = NAME, .install = install, .initialise = initialise,
             .shutdown = shut_down, .uninstall = uninstall);
