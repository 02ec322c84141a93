#include "gradfall/judge/hint.h"

#include "gradfall/base/memory.h"

#include <string.h>

// How a change reads after "Try". The rest give their name and value.
static const struct {
    const char *setting, *before, *after;
} phrases[] = {
    {"activation", "", ""}, {"init", "new ", " weights"}, {"optimizer", "", ""},
    {"norm", "", ""},       {"model", "an ", ""},         {"lr", "a rate of ", ""},
};

static Label phrase_for(const Change *change) {
    const Setting *setting = change->setting;
    const char *value = setting->choices
                            ? setting->choices(choice_find(setting->choices, change->value))->title
                            : change->value;
    for (int i = 0; i < COUNT(phrases); i++)
        if (setting == setting_named(phrases[i].setting))
            return label("%s%s%s", phrases[i].before, value, phrases[i].after);
    return label("%s %s", setting->choice.name, change->value);
}

Changes hint_changes(const Hint *hint) {
    Changes changes = {0};
    if (hint_has_changes(hint))
        changes_parse(&changes, 0, hint->changes, &(Error){0});
    return changes;
}

static Label what_to_try(const Hint *hint, const char *key) {
    Changes changes = hint_changes(hint);
    Label text = key ? label("Try `%s` for ", key) : label("Try ");
    for (int i = 0; i < changes.count; i++)
        append(text.text, sizeof text.text, "%s%s",
               i == 0                  ? ""
               : i + 1 < changes.count ? ", "
                                       : " and ",
               phrase_for(&changes.items[i]).text);
    changes_free(&changes);
    return text;
}

Label hint_sentence(const Hint *hint, const char *key) {
    switch (hint->kind) {
    case HINT_TRYING:
        return label("Trying fixes…");
    case HINT_TRIED:
        return label("%s: %s in a trial.", what_to_try(hint, key).text, hint->score);
    case HINT_UNTRIED:
        return label("%s (untried: too large for a trial).", what_to_try(hint, key).text);
    case HINT_WAIT:
        return label("Waiting does as well as any change: %s after %s more steps.", hint->score,
                     format_count(hint->steps).text);
    case HINT_NOTHING_HELPS:
        return label("None of %d changes helped in a trial.", hint->tried);
    default:
        return (Label){""};
    }
}
