#include "gradfall/base/cgroup.h"

#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The file's first or second number. NaN, which fmin passes over, stands for "max", -1 or no file.
static double number_in(const char *folder, const char *name, int place) {
    char path[2 * PATH_MAX];
    char line[64] = "";
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    if (!file)
        return (double)NAN;
    char *next = fgets(line, sizeof line, file);
    fclose(file);
    double number = 0;
    for (int i = 0; next && i <= place; i++)
        number = strtod(next, &next);
    return number > 0 ? number : (double)NAN;
}

static void apply_folder(CgroupLimits *limits, const char *folder) {
    limits->bytes = fmin(limits->bytes, fmin(number_in(folder, "memory.max", 0),
                                             number_in(folder, "memory.limit_in_bytes", 0)));
    limits->cores =
        fmin(limits->cores, fmin(number_in(folder, "cpu.max", 0) / number_in(folder, "cpu.max", 1),
                                 number_in(folder, "cpu.cfs_quota_us", 0) /
                                     number_in(folder, "cpu.cfs_period_us", 0)));
}

// A line is ID:CONTROLLERS:GROUP. Every group above it binds too, and a container sees only the
// top.
static void apply_line(CgroupLimits *limits, char *line, const char *mount) {
    line[strcspn(line, "\n")] = '\0';
    char *controllers = strchr(line, ':');
    char *group = controllers ? strchr(++controllers, ':') : NULL;
    if (!group)
        return;
    *group++ = '\0';
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        char folder[PATH_MAX];
        *end = '\0';
        if (snprintf(folder, sizeof folder, "%s/%s%s", mount, controllers, group) < PATH_MAX)
            apply_folder(limits, folder);
    }
}

CgroupLimits cgroup_read(const char *membership, const char *mount) {
    CgroupLimits limits = {HUGE_VAL, HUGE_VAL};
    FILE *file = fopen(membership, "r");
    if (!file)
        return limits;
    for (char line[PATH_MAX]; fgets(line, sizeof line, file);)
        apply_line(&limits, line, mount);
    fclose(file);
    return limits;
}

static CgroupLimits own;

static void read_own(void) {
    own = cgroup_read("/proc/self/cgroup", "/sys/fs/cgroup");
}

CgroupLimits cgroup_limits(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_own);
    return own;
}
