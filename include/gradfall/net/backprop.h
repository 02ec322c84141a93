// Backpropagation: one loop forward through the nodes, and one back. Each returns false if it was
// cancelled.
#pragma once

#include "gradfall/net/pass.h"

// With the parameters `values`, on the input and target that are in the pass. Sets the loss.
bool forward(Pass *pass, const float *values);

// Only the nodes from `first` to `last`.
bool forward_through(Pass *pass, const float *values, int first, int last);

// Where there is a loss at every time step, their sum hides what becomes of any one.
typedef enum { EVERY_LOSS, LAST_LOSS } Losses;

// Sets every node's error and, unless it is NULL, the gradient.
bool backward(Pass *pass, Losses from, Gradient *gradient);

// The two halves of a node's step back, for whoever takes them in another order.
void send_error_back(Pass *pass, Context *c, bool may_rescale);
void take_gradient(Pass *pass, Context *c, Gradient *gradient);
