// The limits that a container or a job scheduler puts on this process, in cgroups of either
// version.
#pragma once

// Each is infinite where there is no limit.
typedef struct {
    double bytes, cores;
} CgroupLimits;

// Read once, and kept.
CgroupLimits cgroup_limits(void);

// `membership` is as /proc/self/cgroup, and `mount` as /sys/fs/cgroup.
CgroupLimits cgroup_read(const char *membership, const char *mount);
