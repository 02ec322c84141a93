#include "gradfall/weights/wiring.h"

#include "gradfall/base/memory.h"

#include <string.h>
#include <strings.h>

static bool names_a_skip(const char *name) {
    static const char *const words[] = {"res",      "resblock", "resblocks", "resnet",
                                        "residual", "skip",     "shortcut",  "downsample"};
    for (const char *word = name; *word; word += *word != '\0') {
        size_t length = strcspn(word, "._0123456789");
        for (int i = 0; i < COUNT(words); i++)
            if (length == strlen(words[i]) && strncasecmp(word, words[i], length) == 0)
                return true;
        word += length;
    }
    return false;
}

// The length of "blocks.3." or "block3." at the start of a name, or 0.
static size_t block_length(const char *name) {
    for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.'))
        if (dot > name && dot[-1] >= '0' && dot[-1] <= '9')
            return (size_t)(dot + 1 - name);
    return 0;
}

// A numbered block of several layers that gives as many values as it takes is how ResNets are made.
static const FileModule *end_of_block(const StateDict *dict, int first) {
    const FileModule *start = dict->layers[first].linear;
    size_t length = block_length(start->name);
    for (int i = first + 1; length > 0 && i < dict->layer_count - 1 &&
                            strncmp(dict->layers[i].linear->name, start->name, length) == 0;
         i++)
        if (dict->layers[i].linear->weight->rows == start->weight->columns)
            return dict->layers[i].linear;
    return NULL;
}

bool wiring_check_no_skips(const StateDict *dict, Error *error) {
    static const char ways[] =
        "and weights do not hold the wiring. Give --residual off if it is a plain stack. "
        "--residual on puts a skip round each single layer, which may not be your network";
    for (int i = 0; i < dict->layer_count; i++) {
        const char *name = dict->layers[i].linear->name;
        const FileModule *end = end_of_block(dict, i);
        if (end)
            return FAIL_USAGE(error,
                              "'%.60s' and '%.60s' look like a block with a skip round it, %s",
                              name, end->name, ways);
        if (names_a_skip(name))
            return FAIL_USAGE(error, "the name '%.60s' suggests a skip, %s", name, ways);
    }
    return true;
}

// safetensors' save_model keeps one of each tied pair, and notes the other's name in the metadata.
bool wiring_check_untied(const TensorList *tensors, Error *error) {
    for (void *entry = json_object_iter(tensors->metadata); entry;
         entry = json_object_iter_next(tensors->metadata, entry)) {
        const char *kept = json_string_value(json_object_iter_value(entry));
        FOR_EACH (const Tensor, tensor, tensors->tensors, tensors->count)
            if (kept && strcmp(kept, tensor->name) == 0)
                return FAIL_FILE(error,
                                 "'%.60s' is tied to '%.60s', and gradfall's layers share no "
                                 "weights. To try it untied, save a clone of each tensor",
                                 json_object_iter_key(entry), kept);
    }
    return true;
}
