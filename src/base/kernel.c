#include "gradfall/base/kernel.h"

#ifdef __clang__
#define SHUFFLE(a, b, order) __builtin_shufflevector(a, b, order)
#else
#define SHUFFLE(a, b, order) __builtin_shuffle(a, b, (NAME(Order)){order})
#endif

#define NAME(name) name##_baseline
#define TARGET
#define LANES 4
#define LOW 0, 4, 1, 5
#define HIGH 2, 6, 3, 7
#define WIDE_VECTORS 2
#define WIDE_ROWS 4
#define NARROW_ROWS 4
#include "kernel_lanes.h"

#ifdef __x86_64__
#define NAME(name) name##_avx2
#define TARGET TARGET_AVX2
#define LANES 8
#define LOW 0, 8, 1, 9, 2, 10, 3, 11
#define HIGH 4, 12, 5, 13, 6, 14, 7, 15
#define WIDE_VECTORS 2
#define WIDE_ROWS 6
#define NARROW_ROWS 6
#include "kernel_lanes.h"

#define NAME(name) name##_avx512
#define TARGET TARGET_AVX512
#define LANES 16
#define LOW 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23
#define HIGH 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31
#define WIDE_VECTORS 4
#define WIDE_ROWS 6
#define NARROW_ROWS 8
#include "kernel_lanes.h"
#endif

#define KERNEL(width) \
    { multiply_##width, transpose_##width, row_sums_##width, sum_of_squares_##width }

const Kernel kernels[] = {
    [CPU_BASELINE] = KERNEL(baseline),
#ifdef __x86_64__
    [CPU_AVX2] = KERNEL(avx2),
    [CPU_AVX512] = KERNEL(avx512),
#endif
};
