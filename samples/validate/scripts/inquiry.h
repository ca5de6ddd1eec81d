// One thread's question, and the room that it needs.
#ifndef VALIDATE_INQUIRY_H
#define VALIDATE_INQUIRY_H

#include "judge.h"

typedef struct {
    const testbed *bed;
    step step;
    question question;
    answer answer;
    ettin_object *objects; // as many as the answer has room for
    uint64_t digest;
    finding finding;
} inquiry;

// Each returns false when it has reported a fault.
bool ask_query(inquiry *q);
// The step's camera has been aimed.
bool ask_camera(inquiry *q);

#endif
