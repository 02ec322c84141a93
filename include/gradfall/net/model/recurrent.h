// Backpropagation through time. Each time step is a layer whose input is [h; x], the last state
// above the new symbol, and all of them share one matrix: layer 0. Layer 1 is the output.
#pragma once

#include "gradfall/net/model/model.h"

extern const Model rnn_model, lstm_model;

enum { LSTM_FORGET_GATE = 1 };

// What one kind of network does within a time step, after z = W[h; x] + b.
typedef struct {
    int gates;  // blocks of `width` rows in z
    int states; // blocks in the error that is carried back: h's, and then any other's
    void (*lay_out)(Trace *trace, Arena *arena);
    void (*forward)(Trace *trace, const Trace *before, const Network *network);
    // Sets δ from the carried error, and moves any state but h's back a step. Returns ∂L/∂leak.
    float (*backward)(Trace *trace, const Trace *before, Matrix *carried, const Network *network);
} RecurrentCell;

extern const RecurrentCell rnn_cell, lstm_cell;

// The part of layer 0's weights that multiplies h.
Matrix recurrent_matrix(const Network *network);

// For a pass of one time step: makes the state that it reached the one that it starts from.
void recurrent_keep_state(Pass *pass);
