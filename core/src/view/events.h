// Which objects have entered and left a camera's view.
#ifndef ETTIN_VIEW_EVENTS_H
#define ETTIN_VIEW_EVENTS_H

#include "ettin/queue.h"

typedef struct {
    ettin_object *seen, *spare, *entered;
    uint32_t *generations; // by item: that of the object in `seen`, or 0
    uint32_t seen_count, seen_capacity, spare_capacity, entered_capacity;
    uint32_t generation_count, generation_capacity;
} ettin_events;

// Fills the queue's `entered` and `left`. After a failure, the next report covers both culls.
ettin_status ettin_events_report(ettin_events *events, ettin_queue *queue);
// Frees the memory, and forgets what was seen.
void ettin_events_release(ettin_root *root, ettin_events *events);

#endif
