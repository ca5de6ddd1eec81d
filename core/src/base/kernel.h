// Naming and choosing the functions of *_kernel.c files, which are compiled per instruction set.
#ifndef ETTIN_BASE_KERNEL_H
#define ETTIN_BASE_KERNEL_H

#include "base/host.h"

// In a header: ETTIN_DECLARE_KERNEL(void, ettin_move, (float *values));
#define ETTIN_DECLARE_KERNEL(result, name, parameters)                                             \
    result name##_baseline parameters;                                                             \
    result name##_avx2 parameters

// In the kernel's file: void ETTIN_KERNEL(ettin_move)(float *values) {...}
#ifdef ETTIN_COMPILING_AVX2
#define ETTIN_KERNEL(name) name##_avx2
#else
#define ETTIN_KERNEL(name) name##_baseline
#endif

// Elsewhere: ETTIN_DISPATCH(root, ettin_move)(values);
#ifdef ETTIN_HAS_AVX2_KERNELS
#define ETTIN_DISPATCH(root, name) ((root)->avx2 ? name##_avx2 : name##_baseline)
#else
#define ETTIN_DISPATCH(root, name) ((void)(root), name##_baseline)
#endif

#endif
