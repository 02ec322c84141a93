// To add an activation, write f and f′ and give it a row in the table.
#include "gradfall/net/op/activations.h"

#include "gradfall/base/fastmath.h"
#include "gradfall/base/memory.h"
#include "gradfall/base/workers.h"

// The slope of a function that has a corner at 0.
INLINE float either_side(float z, float left, float right, ActivationOptions options) {
    float at_corner = left + options.kink * (right - left);
    return z > 0 ? right : (z < 0 ? left : at_corner);
}

// σ(z) = 1/(1 + e⁻ᶻ)
INLINE float sigmoid_value(float z, ActivationOptions options) {
    return fast_sigmoid(z);
}

// σ′ = σ(1 - σ), written so that it stays accurate where σ rounds to 1
INLINE float sigmoid_slope(float z, ActivationOptions options) {
    return fast_sigmoid(z) * fast_sigmoid(-z);
}

// tanh z = (1 - e⁻²ᶻ)/(1 + e⁻²ᶻ)
INLINE float tanh_value(float z, ActivationOptions options) {
    return fast_tanh(z);
}

// tanh′ = 1 - tanh² = 4σ′(2z)
INLINE float tanh_slope(float z, ActivationOptions options) {
    return fast_tanh_slope(z);
}

INLINE float relu_value(float z, ActivationOptions options) {
    return z < 0 ? 0 : z;
}

INLINE float relu_slope(float z, ActivationOptions options) {
    return either_side(z, 0, 1, options);
}

INLINE float leaky_value(float z, ActivationOptions options) {
    return z < 0 ? options.leak * z : z;
}

INLINE float leaky_slope(float z, ActivationOptions options) {
    return either_side(z, options.leak, 1, options);
}

INLINE float elu_value(float z, ActivationOptions options) {
    return z < 0 ? fast_exp(-fabsf(z)).minus_one : z;
}

INLINE float elu_slope(float z, ActivationOptions options) {
    return z < 0 ? fast_exp(-fabsf(z)).value : 1;
}

#define SELU_SCALE 1.05070099F
#define SELU_ALPHA 1.67326324F

INLINE float selu_value(float z, ActivationOptions options) {
    return SELU_SCALE * (z < 0 ? SELU_ALPHA * fast_exp(-fabsf(z)).minus_one : z);
}

INLINE float selu_slope(float z, ActivationOptions options) {
    return SELU_SCALE * either_side(z, SELU_ALPHA * fast_exp(-fabsf(z)).value, 1, options);
}

// z·Φ(z)
INLINE float gelu_value(float z, ActivationOptions options) {
    return z * fast_normal_below(z);
}

INLINE float gelu_slope(float z, ActivationOptions options) {
    return fast_normal_below(z) + z * fast_normal_density(z);
}

// z·σ(z)
INLINE float silu_value(float z, ActivationOptions options) {
    return z * fast_sigmoid(z);
}

INLINE float silu_slope(float z, ActivationOptions options) {
    return fast_sigmoid(z) * (1 + z * fast_sigmoid(-z));
}

// ln(1 + eᶻ)
INLINE float softplus_value(float z, ActivationOptions options) {
    return fast_softplus(z);
}

INLINE float softplus_slope(float z, ActivationOptions options) {
    return fast_sigmoid(z);
}

INLINE float linear_value(float z, ActivationOptions options) {
    return z;
}

INLINE float linear_slope(float z, ActivationOptions options) {
    return 1;
}

INLINE float step_value(float z, ActivationOptions options) {
    return z >= 0 ? 1 : 0;
}

INLINE float step_slope(float z, ActivationOptions options) {
    return 0;
}

// One loop gives both f and f′, and the compiler shares the work that they have in common.
#define ELEMENTWISE(name)                                                                         \
    VECTORISED(apply_##name,                                                                      \
               (float *h, float *slope, const float *z, size_t count, ActivationOptions options), \
               (h, slope, z, count, options)) {                                                   \
        SIMD                                                                                      \
        for (size_t i = 0; i < count; i++) {                                                      \
            float at = z[i];                                                                      \
            h[i] = name##_value(at, options);                                                     \
            slope[i] = name##_slope(at, options);                                                 \
        }                                                                                         \
    }

ELEMENTWISE(sigmoid)
ELEMENTWISE(tanh)
ELEMENTWISE(relu)
ELEMENTWISE(leaky)
ELEMENTWISE(elu)
ELEMENTWISE(selu)
ELEMENTWISE(gelu)
ELEMENTWISE(silu)
ELEMENTWISE(softplus)
ELEMENTWISE(linear)
ELEMENTWISE(step)

const Activation activations[] = {
    {{"sigmoid", "Sigmoid", "1/(1 + e^-z)"},
     apply_sigmoid,
     "nn.Sigmoid",
     0.25,
     .slope_limit = "¼",
     .bounded = true,
     .unit_range = true},
    {{"tanh", "Tanh", "tanh z"}, apply_tanh, "nn.Tanh", 1, .bounded = true, .in_torch_cells = true},
    {{"relu", "ReLU", "max(0, z)"}, apply_relu, "nn.ReLU", 1, .rectifies = true, .corner = true},
    {{"leaky-relu", "Leaky ReLU", "z, or slope·z below 0"},
     apply_leaky,
     "nn.LeakyReLU",
     1,
     .takes_slope = true,
     .rectifies = true,
     .corner = true},
    {{"prelu", "PReLU", "z, or a learned slope·z below 0"},
     apply_leaky,
     "nn.PReLU",
     1,
     .rectifies = true,
     .corner = true,
     .learns_leak = true},
    {{"elu", "ELU", "z, or e^z - 1 below 0"}, apply_elu, "nn.ELU", .steepest = 1},
    {{"selu", "SELU", "1.05·z, or 1.76·(e^z - 1) below 0"},
     apply_selu,
     "nn.SELU",
     1.7581,
     .corner = true},
    {{"gelu", "GELU", "z·Φ(z)"}, apply_gelu, "nn.GELU", 1.129, .rectifies = true},
    {{"silu", "SiLU", "z·sigmoid(z)"}, apply_silu, "nn.SiLU", 1.0999, .rectifies = true},
    {{"softplus", "Softplus", "ln(1 + e^z)"}, apply_softplus, "nn.Softplus", 1, .rectifies = true},
    {{"linear", "Linear", "z"}, apply_linear, "nn.Identity", 1, .straight = true},
    {{"step", "Step", "1, or 0 below 0"},
     apply_step,
     "Step",
     0,
     .unit_range = true,
     .corner = true,
     .torch_class = "class Step(nn.Module):\n"
                    "    def forward(self, z: Tensor) -> Tensor:\n"
                    "        return (z >= 0) + 0 * z\n\n\n"},
};

const Choice *activation_choice(int index) {
    return index < COUNT(activations) ? &activations[index].choice : NULL;
}

const Activation *activation_of_layer(const NetSpec *spec, int layer) {
    int own = spec->own_activation[layer];
    return &activations[own ? own - 1 : spec->activation];
}

typedef struct {
    const Activation *activation;
    float *h, *slope;
    const float *z;
    ActivationOptions options;
} Activating;

static void activate_stretch(void *context, size_t first, size_t count) {
    const Activating *a = context;
    a->activation->apply(a->h + first, a->slope + first, a->z + first, count, a->options);
}

void activate(const Activation *activation, Matrix *h, Matrix *slope, const Matrix *z,
              ActivationOptions options) {
    workers_stretch(matrix_floats(z), activate_stretch,
                    &(Activating){activation, h->values, slope->values, z->values, options});
}

VECTORISED(sum_below_zero, (float *total, const float *error, const float *z, size_t count),
           (total, error, z, count)) {
    float sum = 0;
    SIMD_SUM(sum)
    for (size_t i = 0; i < count; i++)
        sum += error[i] * (z[i] < 0 ? z[i] : 0);
    *total = sum;
}

float leak_gradient(const Matrix *error, const Matrix *z) {
    float total = 0;
    sum_below_zero(&total, error->values, z->values, matrix_floats(z));
    return total;
}
