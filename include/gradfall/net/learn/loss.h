#pragma once

#include "gradfall/base/choice.h"
#include "gradfall/base/matrix.h"

// Adds each example's loss to `losses`, and sets delta = share·∂loss/∂z, where `share` is an
// example's part in the batch's mean: 1/n, or 0 for padding.
typedef void Compare(float *losses, Matrix *delta, const Matrix *z, const Matrix *target,
                     const float *share);

typedef struct {
    Choice choice;
    Compare *compare;
    const char *derivative; // ∂loss/∂z, in words
    const char *torch;      // the loss of z and y in an exported script
    bool softmax;           // whether the outputs share one probability
} Loss;

enum { LOSS_CROSS_ENTROPY, LOSS_BINARY_CROSS_ENTROPY, LOSS_MSE };

extern const Loss losses[];
extern const Loss regression_loss;
const Choice *loss_choice(int index);

// The batch's mean loss. `scratch` holds two rows of z.
double loss_and_error(const Loss *loss, Matrix *delta, const Matrix *z, const Matrix *target,
                      float *scratch);

// The loss of a network that ignores its input and answers with each class's share of the rows.
double loss_of_guessing(const Loss *loss, const double *shares, int classes);
