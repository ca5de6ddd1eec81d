// Lists of numbered things, linked by number. Number 0 is none.
#ifndef ETTIN_LINKS_H
#define ETTIN_LINKS_H

#include <stdint.h>

// The first one's `previous` is the last; the last one's `next` is none.
typedef struct {
    uint32_t next, previous;
} ettin_link;

static inline void ettin_link_append(ettin_link *links, uint32_t *first, uint32_t number) {
    if (!*first) {
        links[number].next = 0;
        links[number].previous = number;
        *first = number;
        return;
    }
    const uint32_t last = links[*first].previous;
    links[number].next = 0;
    links[number].previous = last;
    links[last].next = links[*first].previous = number;
}

static inline void ettin_link_remove(ettin_link *links, uint32_t *first, uint32_t number) {
    const ettin_link link = links[number];
    links[link.next ? link.next : *first].previous = link.previous;
    *(number == *first ? first : &links[link.previous].next) = link.next;
    links[number].next = 0;
}

#endif
