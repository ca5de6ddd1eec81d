// Ogre's configuration files, read as people really save them.
#include "plugin/config.h"
#include "base/file.h"
#include "base/host.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define MAX_CONFIG_SIZE ((size_t)1 << 20)
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static char *skip_spaces(char *text) {
    while (ettin_is_space(*text)) text++;
    return text;
}

static bool starts_comment(const char *text) {
    return *text == '#' || *text == ';' || (text[0] == '/' && text[1] == '/');
}

static char *cut_quoted_value(char *text) {
    char *close = strchr(text + 1, *text);
    if (!close) return NULL;
    const char *rest = skip_spaces(close + 1);
    if (*rest && !starts_comment(rest)) return NULL;
    *close = 0;
    return text + 1;
}

// A comment needs a space before it, so that a folder may be called "C#".
static char *cut_plain_value(char *text) {
    char *end = text;
    if (*text != '#' && *text != ';')
        for (char *at = text; *at && !(ettin_is_space(*at) && starts_comment(at + 1)); at++)
            if (!ettin_is_space(*at)) end = at + 1;
    *end = 0;
    return text;
}

static ettin_setting cut_setting(char *text, uint32_t line) {
    char *key_end = text + strcspn(text, "\t:=");
    if (!*key_end) return (ettin_setting){text, NULL, line};
    char *value = skip_spaces(key_end + strspn(key_end, " \t:="));
    while (key_end > text && ettin_is_space(key_end[-1])) key_end--;
    *key_end = 0;

    value = *value == '"' || *value == '\'' ? cut_quoted_value(value) : cut_plain_value(value);
    if (value) ettin_path_use_slashes(value);
    return (ettin_setting){text, value, line};
}

// Ends the line at LF, CRLF or CR, and moves `rest` past it.
static char *take_line(char **rest) {
    char *line = *rest, *end = line + strcspn(line, "\r\n");
    *rest = end + (*end != 0) + (end[0] == '\r' && end[1] == '\n');
    *end = 0;
    // Files that were joined together have a mark at the start of each later part.
    if (!strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK))) line += strlen(BYTE_ORDER_MARK);
    return skip_spaces(line);
}

static ettin_status split_settings(ettin_root *root, ettin_config *config) {
    char *rest = config->text;
    for (uint32_t line = 1; *rest; line++) {
        char *text = take_line(&rest);
        const bool is_heading = *text == '[' && strchr(text, ']');
        if (!*text || *text == '@' || starts_comment(text) || is_heading) continue;
        ETTIN_TRY(ETTIN_RESERVE(root, config->settings, config->capacity, config->count + 1));
        config->settings[config->count++] = cut_setting(text, line);
    }
    return ETTIN_OK;
}

static ettin_status read_text(ettin_root *root, ettin_config *config) {
    ettin_bytes bytes;
    ETTIN_TRY(ettin_file_read_text(root, config->path, MAX_CONFIG_SIZE, &bytes));
    config->text = bytes.data;
    if (strlen(bytes.data) == bytes.size) return ETTIN_OK;
    return ettin_fail(root, ETTIN_BAD_FILE, "%s is not text, or is UTF-16 with no byte order mark",
                      config->path);
}

ettin_status ettin_config_read(ettin_root *root, const char *path, ettin_config *config) {
    *config = (ettin_config){.path = path};
    ettin_status status = read_text(root, config);
    if (status == ETTIN_OK) status = split_settings(root, config);
    if (status == ETTIN_OK)
        ettin_path_folder_of(&config->folder, path);
    else
        ettin_config_free(root, config);
    return status;
}

void ettin_config_free(ettin_root *root, ettin_config *config) {
    ettin_free(root, config->text);
    ettin_free(root, config->settings);
}

ettin_origin ettin_config_origin(const ettin_config *config, uint32_t line) {
    ettin_origin origin;
    snprintf(origin.text, sizeof origin.text, "%.480s:%u: ", config->path, line);
    return origin;
}

ettin_status ettin_config_refuse(ettin_root *root, const ettin_config *config,
                                 const ettin_setting *setting, const char *keys) {
    const ettin_origin origin = ettin_config_origin(config, setting->line);
    if (!setting->value)
        return ettin_fail(
            root, ETTIN_BAD_FILE,
            "%s\"%.200s\" should be followed by = and one value, with any quotes closed",
            origin.text, setting->key);
    return ettin_fail(root, ETTIN_BAD_FILE, "%sunknown key \"%.200s\"; the keys are %s",
                      origin.text, setting->key, keys);
}

void ettin_config_note(ettin_config *config, ettin_status status) {
    if (config->outcome == ETTIN_OK || status == ETTIN_OUT_OF_MEMORY) config->outcome = status;
}
