// For kernels: loops that must be unrolled, so that the vectors they index stay in registers.
#ifndef ETTIN_BASE_UNROLL_H
#define ETTIN_BASE_UNROLL_H

#include "base/simd.h"

#define EACH_LANE _Pragma("GCC unroll 8") for (int lane = 0; lane < LANES; lane++)
#define EACH_COLUMN _Pragma("GCC unroll 4") for (int column = 0; column < 4; column++)
#define EACH_AXIS(axis) _Pragma("GCC unroll 3") for (int(axis) = 0; (axis) < 3; (axis)++)

#endif
