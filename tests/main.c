#include "support/test.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_TESTS = 1000, SECONDS_ALLOWED = 120 };

static struct {
    const char *tags;
    const TTest *test;
    int cases;
} tests[MOST_TESTS];
static int test_count;

static struct Kept {
    void *memory;
    void (*release)(void *);
} * kept;
static int kept_count;

static char root[] = "/tmp/gradfall-test-XXXXXX";

void test_register(const TTest *test, int cases, const char *tags) {
    tests[test_count].tags = tags;
    tests[test_count].test = test;
    tests[test_count++].cases = cases;
}

void *until_the_end(void *memory, void (*release)(void *)) {
    RESIZE(kept, struct Kept, kept_count + 1);
    kept[kept_count++] = (struct Kept){memory, release};
    return memory;
}

static void enter_folder(void) {
    Label folder = label("%s/XXXXXX", root);
    ck_assert(mkdtemp(folder.text) && chdir(folder.text) == 0);
}

static void release_kept(void) {
    while (kept_count-- > 0)
        kept[kept_count].release(kept[kept_count].memory);
    kept_count = 0;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place) {
    return remove(path);
}

// CK_RUN_CASE=name runs one test.
int main(void) {
    setenv("LC_ALL", "C.UTF-8", 1);
    unsetenv("NO_COLOR");
    text_use_utf8();
    if (!mkdtemp(root))
        return EXIT_FAILURE;
    Suite *suite = suite_create("gradfall");
    for (int i = 0; i < test_count; i++) {
        TCase *test_case = tcase_create(tests[i].test->name);
        tcase_set_timeout(test_case, SECONDS_ALLOWED);
        tcase_set_tags(test_case, tests[i].tags);
        tcase_add_checked_fixture(test_case, enter_folder, release_kept);
        tcase_add_loop_test(test_case, tests[i].test, 0, tests[i].cases);
        suite_add_tcase(suite, test_case);
    }
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
