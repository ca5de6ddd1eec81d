// Reading a tour.
#include "tour.h"

#include "require.h"

#include <string.h>

typedef struct {
    const char *word;
    size_t size;
    float *numbers;
    uint32_t count, capacity;
} record_list;

enum { POSES, PROPS, ZONES, PORTALS, LIST_COUNT };

static bool read_record(ettin_root *root, record_list *lists, const char *line) {
    record_list *list = lists;
    while (list < lists + LIST_COUNT && strncmp(line, list->word, strlen(list->word)) != 0) list++;
    if (list == lists + LIST_COUNT) return false;
    require(ettin_grow(root, &list->numbers, &list->capacity, list->count + 1, list->size) ==
            ETTIN_OK);
    const size_t length = list->size / sizeof(float);
    float *numbers = list->numbers + length * list->count++;
    const char *at = line + strlen(list->word);
    for (size_t i = 0; i < length; i++) {
        const char *start = at + strspn(at, " \t");
        numbers[i] = (float)ettin_parse_number(start, &at);
        if (at == start) return false;
    }
    return true;
}

tour tour_read(ettin_root *root, const char *path) {
    record_list lists[LIST_COUNT] = {{"camera ", sizeof(tour_pose)},
                                     {"prop ", sizeof(tour_prop)},
                                     {"zone ", sizeof(ettin_box)},
                                     {"portal ", sizeof(tour_portal)}};
    ettin_bytes text;
    require(ettin_file_read_text(root, path, 1 << 30, &text) == ETTIN_OK);
    char *rest = NULL;
    for (char *line = strtok_r(text.data, "\r\n", &rest); line;
         line = strtok_r(NULL, "\r\n", &rest))
        require(read_record(root, lists, line) ||
                !ettin_fail(root, ETTIN_BAD_FILE, "%s: cannot read: %s", path, line));
    ettin_free(root, text.data);
    require(lists[POSES].count || !ettin_fail(root, ETTIN_BAD_FILE, "%s has no camera", path));
    return (tour){(tour_pose *)lists[POSES].numbers,
                  (tour_prop *)lists[PROPS].numbers,
                  (ettin_box *)lists[ZONES].numbers,
                  (tour_portal *)lists[PORTALS].numbers,
                  lists[POSES].count,
                  lists[PROPS].count,
                  lists[ZONES].count,
                  lists[PORTALS].count};
}

void tour_release(ettin_root *root, tour *t) {
    ettin_free(root, t->poses);
    ettin_free(root, t->props);
    ettin_free(root, t->zones);
    ettin_free(root, t->portals);
}
