#include "gradfall/base/cgroup.h"
#include "support/program.h"

static const struct {
    const char *membership, *files;
    double bytes, cores;
} machines[] = {
    {"0::/job/step\n",
     "mkdir -p job/step; echo 5000 >job/memory.max; echo max >job/step/memory.max; "
     "echo max 100000 >job/cpu.max; echo 150000 100000 >job/step/cpu.max",
     5000, 1.5},
    {"4:memory:/docker/1\n2:cpu,cpuacct:/docker/1\n",
     "mkdir memory cpu,cpuacct; echo 7000 >memory/memory.limit_in_bytes; cd cpu,cpuacct; "
     "echo 200000 >cpu.cfs_quota_us; echo 100000 >cpu.cfs_period_us",
     7000, 2},
    {"1:cpu:/\n0::/\n",
     "mkdir cpu; echo -1 >cpu/cpu.cfs_quota_us; echo 100000 >cpu/cpu.cfs_period_us", HUGE_VAL,
     HUGE_VAL},
};

TEST_EACH(the_tightest_cgroup_limit_holds, COUNT(machines)) {
    write_text("membership", machines[i].membership);
    ck_assert_int_eq(shell("%s", machines[i].files).status, 0);
    CgroupLimits limits = cgroup_read("membership", ".");
    ck_assert(limits.bytes == machines[i].bytes);
    ck_assert(limits.cores == machines[i].cores);
}
