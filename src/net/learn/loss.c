#include "gradfall/net/learn/loss.h"

#include "gradfall/base/fastmath.h"

#include <string.h>

#define COMPARE(name)                                                                            \
    VECTORISED(                                                                                  \
        name,                                                                                    \
        (float *sums, Matrix *delta, const Matrix *z, const Matrix *target, const float *share), \
        (sums, delta, z, target, share))

enum { LANES = VECTOR_FLOATS };

// loss = -ln softmax(z)[label];  ∂loss/∂z = softmax(z) - one-hot
// The wrong classes are summed apart from the right one, so that a loss near 0 keeps its digits.
COMPARE(cross_entropy) {
    for (int first = 0; first < z->stride; first += LANES) {
        float top[LANES];
        float right_z[LANES] = {0};
        float wrong[LANES] = {0};
        memcpy(top, z->values + first, sizeof top);
        for (int class = 0; class < z->rows; class ++) {
            const float *scores = matrix_row(z, class) + first;
            SIMD
            for (int i = 0; i < LANES; i++)
                top[i] = scores[i] > top[i] ? scores[i] : top[i];
        }
        for (int class = 0; class < z->rows; class ++) {
            const float *scores = matrix_row(z, class) + first;
            const float *label = matrix_row(target, class) + first;
            float *odds = matrix_row(delta, class) + first;
            SIMD
            for (int i = 0; i < LANES; i++) {
                odds[i] = fast_exp(scores[i] - top[i]).value;
                wrong[i] += (1 - label[i]) * odds[i];
                right_z[i] += label[i] * (scores[i] - top[i]);
            }
        }
        float weight[LANES];
        SIMD
        for (int i = 0; i < LANES; i++) {
            float beyond_one = wrong[i] + fast_exp(right_z[i]).minus_one;
            sums[first + i] += fast_log1p(beyond_one) - right_z[i];
            weight[i] = share[first + i] / (1 + beyond_one);
        }
        for (int class = 0; class < z->rows; class ++) {
            const float *label = matrix_row(target, class) + first;
            float *error = matrix_row(delta, class) + first;
            SIMD
            for (int i = 0; i < LANES; i++)
                error[i] = (label[i] > 0 ? -wrong[i] : error[i]) * weight[i];
        }
    }
}

typedef struct {
    float loss, derivative;
} Term;

// σ(z) - y, keeping its digits when σ(z) rounds to y
INLINE float sigmoid_miss(float z, float y) {
    return (1 - y) * fast_sigmoid(z) - y * fast_sigmoid(-z);
}

// loss = -y·ln σ(z) - (1 - y)·ln(1 - σ(z));  ∂loss/∂z = σ(z) - y
INLINE Term binary_term(float z, float y) {
    return (Term){y * fast_softplus(-z) + (1 - y) * fast_softplus(z), sigmoid_miss(z, y)};
}

// loss = ½(σ(z) - y)²;  ∂loss/∂z = (σ(z) - y)·σ′(z)
INLINE Term squashed_term(float z, float y) {
    float miss = sigmoid_miss(z, y);
    return (Term){miss * miss / 2, miss * fast_sigmoid(z) * fast_sigmoid(-z)};
}

// loss = ½(z - y)²;  ∂loss/∂z = z - y
INLINE Term squared_term(float z, float y) {
    return (Term){(z - y) * (z - y) / 2, z - y};
}

#define ELEMENTWISE(name)                                                           \
    COMPARE(name##_loss) {                                                          \
        for (int row = 0; row < z->rows; row++) {                                   \
            const float *scores = matrix_row(z, row);                               \
            const float *wanted = matrix_row(target, row);                          \
            float *error = matrix_row(delta, row);                                  \
            SIMD                                                                    \
            for (int i = 0; i < z->stride; i++) {                                   \
                sums[i] += name##_term(scores[i], wanted[i]).loss;                  \
                error[i] = name##_term(scores[i], wanted[i]).derivative * share[i]; \
            }                                                                       \
        }                                                                           \
    }

ELEMENTWISE(binary)
ELEMENTWISE(squashed)
ELEMENTWISE(squared)

const Loss losses[] = {
    [LOSS_CROSS_ENTROPY] = {{"cross-entropy", "cross-entropy",
                             "softmax, then -ln of the right class's share"},
                            cross_entropy,
                            "probabilities minus one-hot",
                            "F.cross_entropy(z, y)",
                            .softmax = true},
    [LOSS_BINARY_CROSS_ENTROPY] =
        {{"binary-cross-entropy", "binary cross-entropy", "a sigmoid on each output, judged alone"},
         binary_loss,
         "sigmoid(z) minus one-hot",
         "F.binary_cross_entropy_with_logits(z, y, reduction=\"sum\") / len(z)",
         false},
    [LOSS_MSE] = {{"mse", "squared error", "half the squared miss of each output"},
                  squashed_loss,
                  "(sigmoid(z) minus one-hot) × sigmoid′(z)",
                  "((z.sigmoid() - y) ** 2).sum() / 2 / len(z)",
                  false},
};

const Loss regression_loss = {{"mse", "squared error", ""},
                              squared_loss,
                              "output minus target",
                              "((z - y) ** 2).sum() / 2 / len(z)",
                              false};

const Choice *loss_choice(int index) {
    return index < COUNT(losses) ? &losses[index].choice : NULL;
}

double loss_and_error(const Loss *loss, Matrix *delta, const Matrix *z, const Matrix *target,
                      float *scratch) {
    float *each = scratch;
    float *share = scratch + z->stride;
    memset(scratch, 0, 2 * (size_t)z->stride * sizeof(float));
    for (int i = 0; i < z->columns; i++)
        share[i] = 1 / (float)z->columns;
    loss->compare(each, delta, z, target, share);
    double total = 0;
    for (int i = 0; i < z->columns; i++)
        total += each[i];
    return total / z->columns;
}

double loss_of_guessing(const Loss *loss, const double *shares, int classes) {
    double total = 0;
    for (int class = 0; class < classes; class ++) {
        double p = shares[class];
        if (p <= 0 || p >= 1)
            continue;
        if (loss == &losses[LOSS_MSE])
            total += p * (1 - p) / 2;
        else
            total -= p * log(p) + (loss->softmax ? 0 : (1 - p) * log(1 - p));
    }
    return total;
}
