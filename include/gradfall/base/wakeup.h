// A pipe that one thread, or a signal handler, uses to end another's poll.
#pragma once

typedef struct {
    int read_end, write_end;
} Wakeup;

void wakeup_open(Wakeup *wakeup);
void wakeup_close(const Wakeup *wakeup);
void wakeup_ring(const Wakeup *wakeup);
void wakeup_clear(const Wakeup *wakeup);

// `seconds` may be infinite.
void wakeup_wait(const Wakeup *wakeup, double seconds);

// As poll takes them: rounded up, or -1 for ever.
int poll_milliseconds(double seconds);
