#include "gradfall/cli/options.h"
#include "support/program.h"

TEST(the_manual_and_the_completions_name_every_argument) {
    const char *page = shell("gradfall manual | sed 's/\\\\-/-/g'").out;
    const char *help = shell("gradfall --help").out;
    const char *zsh = shell("gradfall manual zsh").out;
    const char *fish = shell("gradfall manual fish").out;
    for (int i = 0; argument_choice(i); i++) {
        assert_has(page, label("--%s", argument_choice(i)->name).text);
        assert_has(help, label("--%s", argument_choice(i)->name).text);
        assert_has(zsh, label("*--%s", argument_choice(i)->name).text);
        assert_has(fish, label("-l %s ", argument_choice(i)->name).text);
    }
}

TEST(bash_completes_commands_options_and_values) {
    const char *words =
        shell("gradfall manual bash >c; bash -c '. ./c; try() { COMP_WORDS=(gradfall \"$@\"); "
              "COMP_CWORD=$#; _gradfall; echo \"${COMPREPLY[*]}\"; };"
              " try dia; try train --forg; try --init ort; try lesson van'")
            .out;
    ck_assert_str_eq(words, "diagnose\n--forget-bias\northogonal\nvanishing\n");
}

TEST(bash_completes_a_value_after_an_equals_sign) {
    const char *words =
        shell("gradfall manual bash >c; bash -c '. ./c; try() { COMP_WORDS=(gradfall \"$@\"); "
              "COMP_CWORD=$#; _gradfall; echo \"${COMPREPLY[*]}\"; };"
              " try --hints =; try train --activation = sig'")
            .out;
    ck_assert_str_eq(words, "off on\nsigmoid\n");
}
