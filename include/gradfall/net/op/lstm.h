#pragma once

// The blocks of an LSTM's z, in PyTorch's order.
typedef enum { LSTM_INPUT, LSTM_FORGET, LSTM_CANDIDATE, LSTM_OUTPUT, LSTM_GATES } LstmGate;
