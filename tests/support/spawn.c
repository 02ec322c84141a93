#include "support/spawn.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

void become_shell(const char *command) {
    char script[5000];
    snprintf(script, sizeof script, "PATH=\"${GRADFALL%%/*}:$PATH\"; %s", command);
    // A runner that is itself in the background ignores these, and children inherit that.
    static const int signals[] = {SIGINT, SIGQUIT, SIGTSTP, SIGPIPE};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        signal(signals[i], SIG_DFL);
    execl("/bin/sh", "sh", "-c", script, (char *)NULL);
    _exit(127);
}

void resize_terminal(int master, int width, int height) {
    ioctl(master, TIOCSWINSZ, &(struct winsize){.ws_row = height, .ws_col = width});
}

int spawn_on_terminal(const char *command, int width, int height, pid_t *child) {
    int master = posix_openpt(O_RDWR | O_NOCTTY);
    if (master < 0 || grantpt(master) != 0 || unlockpt(master) != 0)
        abort();
    fcntl(master, F_SETFD, FD_CLOEXEC);
    int slave = open(ptsname(master), O_RDWR | O_NOCTTY);
    resize_terminal(master, width, height);
    *child = fork();
    if (*child == 0) {
        setsid();
        ioctl(slave, TIOCSCTTY, 0);
        for (int stream = 0; stream < 3; stream++)
            dup2(slave, stream);
        setenv("TERM", "xterm-256color", 1);
        become_shell(command);
    }
    close(slave);
    return master;
}
