// A residual connection: a branch is added to what skipped round it.
#include "gradfall/net/op/op.h"

enum { BRANCH, SKIP };

// out = a + scale·h
static void forward(Context *c, Batch *batch) {
    matrix_copy(&c->out, c->in[BRANCH]);
    matrix_scale(&c->out, (float)c->node->amount);
    matrix_add(&c->out, c->in[SKIP], 1);
}

// ∂L/∂h = scale·∂L/∂out, and a gets the error untouched. The branch's will be added to that.
static void backward(Context *c, const Batch *batch) {
    matrix_copy(c->in_error[SKIP], &c->error);
    matrix_copy(c->in_error[BRANCH], &c->error);
    matrix_scale(c->in_error[BRANCH], (float)c->node->amount);
}

static const char skip_class[] =
    "class Skip(nn.Sequential):\n"
    "    def __init__(self, scale: float, *branch: nn.Module) -> None:\n"
    "        super().__init__(*branch)\n"
    "        self.scale = scale\n"
    "\n"
    "    def forward(self, a: Tensor) -> Tensor:\n"
    "        return a + self.scale * super().forward(a)\n\n\n";

const Op add_op = {
    .forward = forward,
    .backward = backward,
    .words = {.symbol = "+",
              .output = "with the skip",
              .factor = "× scale",
              .factors = "scale",
              .forward = "The layer’s input skips round it, and is added to its scaled branch.",
              .backward = "A sum copies the error to both of its inputs: whole along the skip, and "
                          "times the scale into the branch.",
              .torch = "Skip({amount}, ",
              .torch_class = skip_class},
};
