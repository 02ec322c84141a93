// CBLAS, for large products. It is loaded at first use: OpenBLAS otherwise starts threads and
// reserves memory for each before main, and hangs where a limit denies that.
#pragma once

#include "gradfall/base/error.h"
#include "gradfall/base/kernel.h"

// Whether the library can be used: it is installed, and the process has room for its buffers.
bool blas_ready(void);

// `b_transposed` says that product->b holds bᵀ. The bias is not applied.
void blas_multiply(const Product *product, bool b_transposed);
