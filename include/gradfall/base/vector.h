// One binary for every CPU: hot loops are compiled once for each width of vector, and the widest
// that the machine has is chosen when the program starts.
#pragma once

#include <stddef.h>

typedef enum { CPU_BASELINE, CPU_AVX2, CPU_AVX512 } CpuLevel;

// Tests and the benchmark may lower it.
extern CpuLevel cpu_level;

// Rows are padded to this many floats, so that a loop over them has no scalar tail, whose rounding
// could tell twin units apart.
enum { VECTOR_FLOATS = 16 };

#define INLINE static inline __attribute__((always_inline))
#define PRAGMA(text) _Pragma(#text)
#define SIMD PRAGMA(omp simd)
#define SIMD_SUM(...) PRAGMA(omp simd reduction(+ : __VA_ARGS__))
#define UNROLL PRAGMA(GCC unroll 16)

INLINE size_t padded(size_t count) {
    return (count + VECTOR_FLOATS - 1) / VECTOR_FLOATS * VECTOR_FLOATS;
}

// `VECTORISED(name, (parameters), (arguments)) { body }` defines a static void function.
#ifdef __x86_64__
#define TARGET_AVX2 __attribute__((target("avx2,fma")))
#define TARGET_AVX512 __attribute__((target("avx512f,avx512dq,avx512vl,avx512bw,avx2,fma")))
#define VECTORISED(name, parameters, arguments)                        \
    INLINE void name##_body parameters;                                \
    TARGET_AVX512 static void name##_avx512 parameters {               \
        name##_body arguments;                                         \
    }                                                                  \
    TARGET_AVX2 static void name##_avx2 parameters {                   \
        name##_body arguments;                                         \
    }                                                                  \
    __attribute__((noinline)) static void name##_baseline parameters { \
        name##_body arguments;                                         \
    }                                                                  \
    static void name parameters {                                      \
        if (cpu_level == CPU_AVX512)                                   \
            name##_avx512 arguments;                                   \
        else if (cpu_level == CPU_AVX2)                                \
            name##_avx2 arguments;                                     \
        else                                                           \
            name##_baseline arguments;                                 \
    }                                                                  \
    INLINE void name##_body parameters
#else
#define VECTORISED(name, parameters, arguments) static void name parameters
#endif
