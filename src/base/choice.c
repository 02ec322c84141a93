#include "gradfall/base/choice.h"

#include "gradfall/base/memory.h"
#include "gradfall/base/text.h"

#include <string.h>

enum { LONGEST_NAME = 40 };

// What other libraries and textbooks call things. These are suggested, and never accepted.
static const struct {
    const char *theirs, *ours;
} other_names[] = {
    {"kaiming", "he"},
    {"kaiming-normal", "he"},
    {"he-normal", "he"},
    {"glorot", "xavier"},
    {"glorot-normal", "xavier"},
    {"xavier-normal", "xavier"},
    {"lecun-normal", "lecun"},
    {"normal", "gaussian"},
    {"logistic", "sigmoid"},
    {"swish", "silu"},
    {"identity", "linear"},
    {"heaviside", "step"},
    {"bce", "binary-cross-entropy"},
    {"nll", "cross-entropy"},
    {"log-loss", "cross-entropy"},
    {"batchnorm", "batch"},
    {"layernorm", "layer"},
    {"batch-size", "batch"},
    {"minibatch", "batch"},
    {"learning-rate", "lr"},
    {"learning", "lr"},
    {"eta", "lr"},
    {"weight-decay", "l2"},
    {"epochs", "steps"},
    {"iterations", "steps"},
    {"hidden-size", "width"},
    {"units", "width"},
    {"num-layers", "depth"},
    {"nonlinearity", "activation"},
    {"initializer", "init"},
    {"dataset", "data"},
    {"random-state", "seed"},
    {"test-size", "test-split"},
    {"clip-norm", "clip"},
    {"seq-len", "length"},
    {"skip", "residual"},
    {"criterion", "loss"},
};

// Not tolower, by which a Turkish I is no i.
static int fold(char letter) {
    if (letter >= 'A' && letter <= 'Z')
        return letter - 'A' + 'a';
    return letter == '_' || letter == ' ' ? '-' : letter;
}

// The fewest insertions, deletions, changes and swaps of neighbours that turn one into the other.
static int edit_distance(const char *a, const char *b) {
    int a_length = (int)strnlen(a, LONGEST_NAME);
    int b_length = (int)strnlen(b, LONGEST_NAME);
    int cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int best = cost[i - 1][j - 1] + (fold(a[i - 1]) != fold(b[j - 1]));
            best = MIN(best, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

static bool same_name(const char *a, const char *b) {
    while (*a && fold(*a) == fold(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

int choice_count(ChoiceAt *choices) {
    int count = 0;
    while (choices(count))
        count++;
    return count;
}

int choice_find(ChoiceAt *choices, const char *name) {
    for (int i = 0; choices(i); i++)
        if (same_name(choices(i)->name, name))
            return i;
    return -1;
}

const char *choice_nearest(ChoiceAt *choices, const char *typed) {
    for (int i = 0; i < COUNT(other_names); i++)
        if (same_name(other_names[i].theirs, typed) &&
            choice_find(choices, other_names[i].ours) >= 0)
            return other_names[i].ours;
    const char *nearest = NULL;
    size_t length = strlen(typed);
    int least = length < 5 ? 2 : 3;
    for (int i = 0; choices(i); i++) {
        const Choice *choice = choices(i);
        int distance = MIN(edit_distance(choice->name, typed), edit_distance(choice->title, typed));
        if (length >= 3 && strncmp(choice->name, typed, length) == 0)
            distance = MIN(distance, 1);
        if (distance < least) {
            least = distance;
            nearest = choice->name;
        }
    }
    return nearest;
}

void choice_list(ChoiceAt *choices, const char *separator, char *buffer, size_t size) {
    buffer[0] = '\0';
    for (int i = 0; choices(i); i++)
        append(buffer, size, "%s%s", i ? separator : "", choices(i)->name);
}

bool choice_parse(ChoiceAt *choices, const char *what, const char *name, int *index, Error *error) {
    int found = choice_find(choices, name);
    if (found >= 0) {
        *index = found;
        return true;
    }
    char names[480];
    choice_list(choices, " ", names, sizeof names);
    const char *nearest = choice_nearest(choices, name);
    return FAIL_USAGE(error, "unknown %s '%.40s'%s Choose from: %s", what, name,
                      nearest ? label("; did you mean '%s'?", nearest).text : ".", names);
}

bool choice_starts_group(ChoiceAt *choices, int index) {
    return index == 0 || strcmp(choices(index)->title, choices(index - 1)->title) != 0;
}
