// Lists of siblings, linked by index. Index 0 is none.
#ifndef ETTIN_SCENE_STORE_LINKS_H
#define ETTIN_SCENE_STORE_LINKS_H

#include <stdint.h>

// The first one's `previous` is the last; the last one's `next` is none.
typedef struct {
    uint32_t next, previous;
} ettin_link;

static inline void ettin_link_append(ettin_link *links, uint32_t *first, uint32_t index) {
    if (!*first) {
        links[index] = (ettin_link){0, index};
        *first = index;
        return;
    }
    const uint32_t last = links[*first].previous;
    links[index] = (ettin_link){0, last};
    links[last].next = links[*first].previous = index;
}

static inline void ettin_link_remove(ettin_link *links, uint32_t *first, uint32_t index) {
    const ettin_link link = links[index];
    links[link.next ? link.next : *first].previous = link.previous;
    *(index == *first ? first : &links[link.previous].next) = link.next;
    links[index].next = 0;
}

#endif
