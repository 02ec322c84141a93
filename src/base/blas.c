#include "gradfall/base/blas.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>

#ifdef __APPLE__
static const char library_name[] = "/System/Library/Frameworks/Accelerate.framework/Accelerate";
#else
static const char library_name[] = "libopenblas.so.0";
#endif

// The values that the CBLAS standard gives its enumerations.
enum { ROW_MAJOR = 101, AS_IS = 111, TRANSPOSED = 112 };

// OpenBLAS reserves about 130 MB for each thread that calls it, and retries for ever if denied.
static const double memory_needed = 1e9;

static void (*sgemm)(int layout, int a_form, int b_form, int m, int n, int k, float alpha,
                     const float *a, int a_stride, const float *b, int b_stride, float beta,
                     float *c, int c_stride);

// Before any thread exists, since setenv is not safe beside them. Our own workers divide the work.
__attribute__((constructor)) static void keep_blas_on_one_thread(void) {
    setenv("OPENBLAS_NUM_THREADS", "1", 1);
}

static void load(void) {
    void *library = memory_available() > memory_needed ? dlopen(library_name, RTLD_NOW) : NULL;
    if (library)
        *(void **)&sgemm = dlsym(library, "cblas_sgemm");
}

bool blas_ready(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return sgemm != NULL;
}

void blas_multiply(const Product *p, bool b_transposed) {
    bool a_transposed = p->a_inner_step != 1;
    sgemm(ROW_MAJOR, a_transposed ? TRANSPOSED : AS_IS, b_transposed ? TRANSPOSED : AS_IS, p->rows,
          p->columns, p->inner, 1, p->a, (int)(a_transposed ? p->a_inner_step : p->a_row_step),
          p->b, (int)p->b_stride, p->add ? 1 : 0, p->c, (int)p->c_stride);
}
