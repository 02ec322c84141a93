#include "gradfall/base/vector.h"

CpuLevel cpu_level = CPU_BASELINE;

#ifdef __x86_64__
__attribute__((constructor)) static void detect_cpu(void) {
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
        return;
    cpu_level = CPU_AVX2;
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw"))
        cpu_level = CPU_AVX512;
}
#endif
