// Makes a Pass: plans, once, which nodes can share a buffer.
#pragma once

#include "gradfall/net/pass.h"

size_t pass_floats(const Graph *graph, int capacity, PassKind kind);

// NULL when there is no room. The graph must outlive it.
Pass *pass_new(const Graph *graph, int capacity, PassKind kind);
void pass_free(Pass *pass);

// For passes that only go forward: uses the first `count` columns.
void pass_set_examples(Pass *pass, int count);
