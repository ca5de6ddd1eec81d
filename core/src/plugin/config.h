// Ogre's configuration files, plugins.cfg and resources.cfg, as lists of settings.
#ifndef ETTIN_PLUGIN_CONFIG_H
#define ETTIN_PLUGIN_CONFIG_H

#include "base/path.h"

typedef struct {
    const char *key;
    const char *value; // a path, with forward slashes; NULL if the line cannot be read as a setting
    uint32_t line;
} ettin_setting;

typedef struct {
    const char *path;
    ettin_path folder; // which relative values start from
    char *text;
    ettin_setting *settings;
    uint32_t count, capacity;
    ettin_status outcome; // the first failure that was noted
} ettin_config;

// `path` must outlive the config. After a failure there is nothing to free.
ettin_status ettin_config_read(ettin_root *root, const char *path, ettin_config *config);
void ettin_config_free(ettin_root *root, ettin_config *config);

typedef struct {
    char text[512];
} ettin_origin;

// "plugins.cfg:3: ", to start a message with.
ettin_origin ettin_config_origin(const ettin_config *config, uint32_t line);
// Records that a line has none of the `keys`, or no value.
ettin_status ettin_config_refuse(ettin_root *root, const ettin_config *config,
                                 const ettin_setting *setting, const char *keys);
// Keeps the first failure, unless a later one is for want of memory.
void ettin_config_note(ettin_config *config, ettin_status status);

#endif
