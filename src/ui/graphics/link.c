#include "gradfall/ui/graphics/link.h"

#include "gradfall/base/memory.h"

#include <math.h>

enum { LEAST_BATCH = 2000, FIRST_BATCH = 8000, GREATEST_BATCH = 4000000 };

static const double seconds_for_batch = 0.07;
static const double seconds_for_answer = 2;
static const double seconds_for_first_answer = 0.5;

void link_asked(Link *link, size_t bytes, double now) {
    // An answer that is overdue is taken for lost.
    link->unanswered = link_patience(link, now) > 0 ? link->unanswered + 1 : 1;
    link->asked_at = now;
    link->bytes = bytes;
}

void link_answered(Link *link, double now) {
    if (link->unanswered == 0 || --link->unanswered > 0)
        return;
    double seconds = fmax(now - link->asked_at, 1e-6);
    link->round_trip = link->round_trip > 0 ? fmin(link->round_trip, seconds) : seconds;
    double batch = (double)link_batch(link);
    // The time that a small batch takes says little about the link.
    if ((double)link->bytes < batch / 4)
        return;
    double rate = (double)link->bytes / fmax(seconds - link->round_trip, 1e-6);
    link->batch = CLAMP(fmin(rate * seconds_for_batch, 2 * batch), LEAST_BATCH, GREATEST_BATCH);
}

double link_patience(const Link *link, double now) {
    double allowed = link->round_trip > 0 ? seconds_for_answer : seconds_for_first_answer;
    return link->unanswered > 0 ? fmax(0, link->asked_at + allowed - now) : 0;
}

size_t link_batch(const Link *link) {
    return link->batch > 0 ? (size_t)link->batch : FIRST_BATCH;
}
