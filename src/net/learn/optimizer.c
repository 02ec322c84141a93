// Each rule returns the step for one parameter, with PyTorch's default constants.
#include "gradfall/net/learn/optimizer.h"

#include "gradfall/base/memory.h"
#include "gradfall/base/vector.h"

#include <math.h>

#define MOMENTUM 0.9F
#define ADAM_MEAN_DECAY 0.9
#define ADAM_SQUARE_DECAY 0.999

// A running mean, in which the past keeps `decay` of its weight.
INLINE float fade(float *mean, float sample, double decay) {
    return *mean = (float)decay * *mean + (float)(1 - decay) * sample;
}

// velocity = 0.9·velocity + g
INLINE float momentum_step(float g, float *velocity, float *unused, Rates rates) {
    *velocity = MOMENTUM * *velocity + g;
    return *velocity;
}

// The same, looking one step ahead.
INLINE float nesterov_step(float g, float *velocity, float *unused, Rates rates) {
    return g + MOMENTUM * momentum_step(g, velocity, unused, rates);
}

// g/√(Σ g²)
INLINE float adagrad_step(float g, float *squares, float *unused, Rates rates) {
    *squares += g * g;
    return g / (sqrtf(*squares) + 1e-10F);
}

// g·RMS(earlier steps)/RMS(g)
INLINE float adadelta_step(float g, float *squares, float *step_squares, Rates rates) {
    float step = g * sqrtf((*step_squares + 1e-6F) / (fade(squares, g * g, 0.9) + 1e-6F));
    fade(step_squares, step * step, 0.9);
    return step;
}

// g/RMS(g)
INLINE float rmsprop_step(float g, float *squares, float *unused, Rates rates) {
    return g / (sqrtf(fade(squares, g * g, 0.99)) + 1e-8F);
}

// mean(g)/RMS(g)
INLINE float adam_step(float g, float *mean, float *squares, Rates rates) {
    float rms = sqrtf(fade(squares, g * g, ADAM_SQUARE_DECAY)) * rates.rms_debias;
    return fade(mean, g, ADAM_MEAN_DECAY) * rates.mean_debias / (rms + 1e-8F);
}

// W = W - rate·g. The two small factors go together first, so that no product is subnormal.
VECTORISED(update_sgd, (const Span *span, Rates rates), (span, rates)) {
    Span s = *span;
    float rate = rates.rate * rates.scale;
    SIMD
    for (size_t i = 0; i < s.count; i++)
        s.values[i] -= rate * s.gradients[i];
}

// W = W - rate·step(g)
#define ELEMENTWISE(name)                                                                      \
    VECTORISED(update_##name, (const Span *span, Rates rates), (span, rates)) {                \
        Span s = *span;                                                                        \
        SIMD                                                                                   \
        for (size_t i = 0; i < s.count; i++)                                                   \
            s.values[i] -= rates.rate * name##_step(rates.scale * s.gradients[i], &s.first[i], \
                                                    &s.second[i], rates);                      \
    }

ELEMENTWISE(momentum)
ELEMENTWISE(nesterov)
ELEMENTWISE(adagrad)
ELEMENTWISE(adadelta)
ELEMENTWISE(rmsprop)
ELEMENTWISE(adam)

const Optimizer optimizers[] = {
    {{"sgd", "SGD", "a step against the gradient"},
     update_sgd,
     0.03,
     "SGD(model.parameters()",
     0,
     false},
    {{"momentum", "Momentum", "keeps 0.9 of its last step"},
     update_momentum,
     0.003,
     "SGD(model.parameters(), momentum=0.9",
     1,
     false},
    {{"nesterov", "Nesterov", "momentum that looks one step ahead"},
     update_nesterov,
     0.003,
     "SGD(model.parameters(), momentum=0.9, nesterov=True",
     1,
     false},
    {{"adagrad", "Adagrad", "divides by the root of all squared gradients so far"},
     update_adagrad,
     0.01,
     "Adagrad(model.parameters()",
     1,
     true},
    {{"adadelta", "Adadelta", "sizes each step by its own recent steps"},
     update_adadelta,
     1,
     "Adadelta(model.parameters()",
     2,
     true},
    {{"rmsprop", "RMSprop", "divides by the gradient's recent size"},
     update_rmsprop,
     0.001,
     "RMSprop(model.parameters()",
     1,
     true},
    {{"adam", "Adam", "momentum and RMSprop together"},
     update_adam,
     0.003,
     "Adam(model.parameters()",
     2,
     true},
};

const Choice *optimizer_choice(int index) {
    return index < COUNT(optimizers) ? &optimizers[index].choice : NULL;
}

Rates optimizer_rates(const Optimizer *optimizer, double rate, int64_t updates) {
    Rates rates = {(float)rate, 1, 1, 1};
    if (optimizer->update == update_adam) {
        rates.mean_debias = (float)(1 / (1 - pow(ADAM_MEAN_DECAY, (double)updates)));
        rates.rms_debias = (float)(1 / sqrt(1 - pow(ADAM_SQUARE_DECAY, (double)updates)));
    }
    return rates;
}
