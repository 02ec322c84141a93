// Keeps images from queueing up on the way to the terminal, where a key's answer would wait behind
// them. Buffers in ssh and the kernel hide that queue, so each batch ends with a question, and the
// next waits for the answer.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// All zero at first.
typedef struct {
    int unanswered;
    double asked_at;
    size_t bytes;      // in the last batch
    double batch;      // what a batch may hold, once that has been measured
    double round_trip; // the quickest so far; 0 if the terminal has never answered
} Link;

void link_asked(Link *link, size_t bytes, double now);
void link_answered(Link *link, double now);

// The seconds for which an answer is still expected, or 0.
double link_patience(const Link *link, double now);
size_t link_batch(const Link *link);
