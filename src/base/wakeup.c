#include "gradfall/base/wakeup.h"

#include "gradfall/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <unistd.h>

void wakeup_open(Wakeup *wakeup) {
    int ends[2];
    if (pipe(ends) != 0)
        out_of_memory();
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    fcntl(ends[1], F_SETFL, O_NONBLOCK);
    *wakeup = (Wakeup){ends[0], ends[1]};
}

void wakeup_close(const Wakeup *wakeup) {
    close(wakeup->read_end);
    close(wakeup->write_end);
}

// A write that fails has found the pipe full, and so already ringing.
void wakeup_ring(const Wakeup *wakeup) {
    int interrupted_errno = errno;
    if (write(wakeup->write_end, "", 1) < 0)
        errno = interrupted_errno;
}

void wakeup_clear(const Wakeup *wakeup) {
    char bytes[256];
    while (read(wakeup->read_end, bytes, sizeof bytes) == sizeof bytes)
        continue;
}

int poll_milliseconds(double seconds) {
    return seconds > 1e6 ? -1 : (int)ceil(fmax(seconds, 0) * 1000);
}

void wakeup_wait(const Wakeup *wakeup, double seconds) {
    poll(&(struct pollfd){wakeup->read_end, POLLIN, 0}, 1, poll_milliseconds(seconds));
}
