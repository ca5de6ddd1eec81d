// One thread's question, and the room that it needs.
#ifndef VALIDATE_INQUIRY_H
#define VALIDATE_INQUIRY_H

#include "judge.h"

typedef struct {
    const testbed *bed;
    step step;
    answer answer;
    ettin_object objects[MAX_HITS];
    uint64_t digest;
    finding finding;
} inquiry;

// Each returns false when it has reported a fault.
bool ask_query(inquiry *q);
bool ask_camera(inquiry *q);

#endif
