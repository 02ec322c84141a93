#include "gradfall/weights/module_owners.h"

#include "gradfall/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { NO_OWNER = -1 };

static const char digits[] = "0123456789";

static bool are_of_one_kind(const FileModule *a, const FileModule *b) {
    return !module_is_linear(a) && !module_is_linear(b) && module_is_prelu(a) == module_is_prelu(b);
}

// In an nn.Sequential a module belongs to the Linear numbered before it.
static int owner_in_sequence(const StateDict *dict, const FileModule *module) {
    const FileModule *before = module;
    while (before > dict->modules && !module_is_linear(before))
        before--;
    for (int i = 0; i < dict->layer_count; i++)
        if (dict->layers[i].linear == before && names_of_one_family(before->name, module->name))
            return i;
    return NO_OWNER;
}

// Of bn1, bn2 and so on, the nth belongs to the nth layer.
static int owner_by_number(const StateDict *dict, const FileModule *module) {
    int earlier = 0;
    FOR_EACH (const FileModule, other, dict->modules, dict->module_count) {
        if (are_of_one_kind(module, other) && !names_of_one_family(module->name, other->name))
            return NO_OWNER;
        earlier += other < module && are_of_one_kind(module, other);
    }
    return earlier;
}

// A word is a run of digits, or of other characters up to a dot or an underscore.
static size_t word_length(const char *text) {
    size_t number = strspn(text, digits);
    return number ? number : MAX(strcspn(text, "._0123456789"), 1);
}

static int words_in_common(const char *a, const char *b) {
    int count = 0;
    for (; *a; a += word_length(a))
        for (const char *word = b; *word && !strchr("._", *a); word += word_length(word))
            count += word_length(word) == word_length(a) && strncmp(word, a, word_length(a)) == 0;
    return count;
}

// hidden_bn belongs to hidden, and bn_in to fc_in.
static int owner_by_name(const StateDict *dict, const FileModule *module) {
    int owner = NO_OWNER;
    for (int i = 0, most = -1; i < dict->layer_count - 1; i++) {
        const FileModule *linear = dict->layers[i].linear;
        if (!module_is_prelu(module) && module_units(module) != module_units(linear))
            continue;
        int common = words_in_common(module->name, linear->name);
        owner = common > most ? i : common == most ? NO_OWNER : owner;
        most = MAX(most, common);
    }
    return owner;
}

static long last_number(const char *name) {
    const char *start = name + strlen(name);
    while (start > name && strchr(digits, start[-1]))
        start--;
    return strtol(start, NULL, 10);
}

// NULL, or why it has none.
static const char *find_owner(const StateDict *dict, const FileModule *module, int *owner) {
    *owner = owner_in_sequence(dict, module);
    if (*owner != NO_OWNER && *owner < dict->layer_count - 1 && !module_is_prelu(module) &&
        last_number(module->name) - 1 > last_number(dict->layers[*owner].linear->name))
        return "another module stands between it and its Linear layer, and here a norm comes "
               "before the activation";
    if (*owner == NO_OWNER && !names_of_one_family(dict->layers[0].linear->name, module->name)) {
        *owner = owner_by_number(dict, module);
        *owner = *owner == NO_OWNER ? owner_by_name(dict, module) : *owner;
        if (*owner == NO_OWNER)
            return "its name does not say which layer it follows; number them, as in bn1 and bn2";
    }
    return *owner == NO_OWNER || *owner >= dict->layer_count - 1 ? "it follows no hidden layer"
                                                                 : NULL;
}

static const char *attach(StateDict *dict, const FileModule *module) {
    int owner = NO_OWNER;
    const char *obstacle = find_owner(dict, module, &owner);
    if (obstacle)
        return obstacle;
    StackLayer *layer = &dict->layers[owner];
    bool is_norm = !module_is_prelu(module);
    const FileModule **slot = is_norm ? &layer->norm : &layer->prelu;
    if (*slot || (is_norm && module_units(module) != module_units(layer->linear)))
        return "it does not fit the layer before it";
    if (is_norm && !module->bias && !module->running_mean)
        return "it may be a PReLU with a slope for each unit, or a norm with no bias";
    *slot = module;
    return NULL;
}

bool attach_norms_and_prelus(StateDict *dict, Error *error) {
    int norms = 0;
    int prelus = 0;
    FOR_EACH (const FileModule, module, dict->modules, dict->module_count) {
        if (module_is_linear(module))
            continue;
        const char *obstacle = attach(dict, module);
        if (obstacle)
            return tensor_has_no_place(module_tensor(module), obstacle, error);
        *(module_is_prelu(module) ? &prelus : &norms) += 1;
    }
    const StackLayer *first = dict->layers;
    // One PReLU with no number, as self.act, serves every layer.
    bool shared = prelus == 1 && first->prelu && !strpbrk(first->prelu->name, digits);
    FOR_EACH (StackLayer, layer, dict->layers, dict->layer_count - 1) {
        layer->prelu = shared ? first->prelu : layer->prelu;
        if (norms > 0 && (!layer->norm || !layer->norm->running_mean != !first->norm->running_mean))
            return tensor_has_no_place(
                layer->linear->weight,
                "every hidden layer must have the same kind of norm, or none", error);
    }
    return true;
}
