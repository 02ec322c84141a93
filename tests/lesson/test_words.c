#include "support/program.h"

TEST(false_means_none_also_where_that_is_not_the_default) {
    write_text("mine.csv", "a,y\n100,p\n200,q\n500,p\n700,q\n");
    write_text("run.yaml", "settings: {data: mine.csv, scale: false}\n");
    assert_has(shell("gradfall export data --config run.yaml").out, "\n500,");
}
