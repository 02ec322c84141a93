#include "gradfall/weights/state_dict.h"

#include "gradfall/base/memory.h"
#include "gradfall/net/spec.h"
#include "gradfall/weights/module_owners.h"
#include "gradfall/weights/recurrent_file.h"
#include "gradfall/weights/wiring.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MODULES = 3 * MAX_LAYERS };

// Digits count as numbers, so that fc10 comes after fc9.
static int compare_naturally(const char *a, const char *b) {
    while (*a && *b) {
        if (isdigit((unsigned char)*a) && isdigit((unsigned char)*b)) {
            char *a_end = NULL;
            char *b_end = NULL;
            unsigned long left = strtoul(a, &a_end, 10);
            unsigned long right = strtoul(b, &b_end, 10);
            if (left != right)
                return left < right ? -1 : 1;
            a = a_end;
            b = b_end;
        } else if (*a++ != *b++) {
            return a[-1] - b[-1];
        }
    }
    return *a - *b;
}

static int compare_modules(const void *a, const void *b) {
    return compare_naturally(((const FileModule *)a)->name, ((const FileModule *)b)->name);
}

static FileModule *module_named(StateDict *dict, const char *name, size_t length) {
    FOR_EACH (FileModule, module, dict->modules, dict->module_count)
        if (strlen(module->name) == length && strncmp(module->name, name, length) == 0)
            return module;
    FileModule *module = &dict->modules[dict->module_count++];
    module->name = NEW(char, length + 1);
    memcpy(module->name, name, length);
    return module;
}

static const Tensor **slot_of(FileModule *module, const char *role) {
    const char *const roles[] = {"weight", "bias", "running_mean", "running_var"};
    const Tensor **slots[] = {&module->weight, &module->bias, &module->running_mean,
                              &module->running_variance};
    for (int i = 0; i < COUNT(roles); i++)
        if (strcmp(role, roles[i]) == 0)
            return slots[i];
    return NULL;
}

static bool check_module(const FileModule *module, Error *error) {
    const Tensor *vectors[] = {module->bias, module->running_mean, module->running_variance};
    if (!module->weight && !module->running_mean)
        return tensor_has_no_place(module_tensor(module), "its module has no weight", error);
    if (!module->running_mean != !module->running_variance ||
        (module_is_linear(module) && module->running_mean))
        return tensor_has_no_place(module->running_mean ? module->running_mean
                                                        : module->running_variance,
                                   "it is not part of a whole batch norm", error);
    for (int i = 0; i < COUNT(vectors); i++)
        if (vectors[i] && (vectors[i]->rank == 2 || vectors[i]->columns != module_units(module)))
            return tensor_has_no_place(vectors[i], "its size does not match its module's weight",
                                       error);
    return true;
}

static bool find_modules(StateDict *dict, Error *error) {
    if (dict->file->tensors.count > 4 * MOST_MODULES)
        return FAIL_FILE(error, "it has more tensors than 1,000 layers have");
    dict->modules = NEW(FileModule, dict->file->tensors.count);
    FOR_EACH (const Tensor, t, dict->file->tensors.tensors, dict->file->tensors.count) {
        const char *dot = strrchr(t->name, '.');
        const Tensor **slot =
            slot_of(module_named(dict, t->name, dot ? (size_t)(dot - t->name) : 0),
                    dot ? dot + 1 : t->name);
        if (!slot || *slot)
            return tensor_has_no_place(t, "it is no part of a Linear layer, a norm or a PReLU",
                                       error);
        *slot = t;
    }
    qsort(dict->modules, (size_t)dict->module_count, sizeof(FileModule), compare_modules);
    for (int i = 0; i < dict->module_count; i++)
        if (!check_module(&dict->modules[i], error))
            return false;
    return true;
}

// The search for an order in which each layer takes what the one before it gives.
typedef struct {
    const FileModule **linears; // in the order of their names
    int *earlier;               // for each, the one before it in its family, or -1
    int count;
    bool *used;
    int *path, *found;
    int orders;
    int fork[2];  // two layers that could each come at one place
    int stuck_at; // how far the best failed attempt came
    int stuck[2]; // its last layer, and one that could not follow
    long budget;
    int inputs;       // that the first layer must take, or 0
    bool trust_words; // such as "head", for the last layer
} Search;

static void note_order(Search *search) {
    if (search->orders++ == 0)
        memcpy(search->found, search->path, (size_t)search->count * sizeof(int));
    for (int i = search->count - 1; i >= 0; i--) {
        if (search->found[i] != search->path[i]) {
            search->fork[0] = search->found[i];
            search->fork[1] = search->path[i];
        }
    }
}

static bool is_called(const FileModule *module, const char *const *words, int count) {
    const char *dot = strrchr(module->name, '.');
    for (int i = 0; i < count; i++)
        if (strcmp(dot ? dot + 1 : module->name, words[i]) == 0)
            return true;
    return false;
}

static bool may_stand_at(const Search *search, const FileModule *module, int place) {
    static const char *const firsts[] = {"input", "input_layer", "fc_in", "stem", "embed", "first"};
    static const char *const lasts[] = {"head",       "out",   "output", "output_layer", "fc_out",
                                        "classifier", "final", "last",   "logits"};
    if (place == 0 && search->inputs > 0 && module->weight->columns != search->inputs)
        return false;
    return !search->trust_words ||
           !((place > 0 && is_called(module, firsts, COUNT(firsts))) ||
             (place < search->count - 1 && is_called(module, lasts, COUNT(lasts))));
}

static void extend(Search *search, int placed) { // NOLINT(misc-no-recursion): one level a layer
    if (placed == search->count)
        note_order(search);
    for (int i = 0; i < search->count && search->orders < 2 && search->budget-- > 0; i++) {
        if (search->used[i] || !may_stand_at(search, search->linears[i], placed) ||
            (search->earlier[i] >= 0 && !search->used[search->earlier[i]]))
            continue;
        int last = placed > 0 ? search->path[placed - 1] : 0;
        if (placed > 0 &&
            search->linears[i]->weight->columns != search->linears[last]->weight->rows) {
            if (placed > search->stuck_at) {
                search->stuck_at = placed;
                search->stuck[0] = last;
                search->stuck[1] = i;
            }
            continue;
        }
        search->used[i] = true;
        search->path[placed] = i;
        extend(search, placed + 1);
        search->used[i] = false;
    }
}

static bool report_search(const Search *search, Error *error) {
    const FileModule *const *linears = search->linears;
    if (search->count == 0 || search->count > MAX_LAYERS)
        return FAIL_FILE(error, "it must hold from 1 to 1,001 Linear layers");
    if (search->orders > 1 || search->budget <= 0)
        return FAIL_FILE(error,
                         "which comes first, '%.60s' or '%.60s'? Names and shapes allow both; "
                         "number the layers, as in fc1 and fc2",
                         linears[search->fork[0]]->name, linears[search->fork[1]]->name);
    const Tensor *from = linears[search->stuck[0]]->weight;
    const Tensor *to = linears[search->stuck[1]]->weight;
    return search->orders == 1 ||
           FAIL_FILE(error,
                     "tensor '%.60s' cannot be placed: it takes %d inputs, but '%.60s' gives %d",
                     to->name, to->columns, from->name, from->rows);
}

// Where the data rules every order out, one is still found, so that the misfit can be named.
static void search_orders(Search *search, int inputs) {
    for (int leniency = 0; leniency < 3 && search->orders == 0 && search->count <= MAX_LAYERS;
         leniency++) {
        search->trust_words = leniency == 0;
        search->inputs = leniency < 2 ? inputs : 0;
        search->budget = 20000000;
        extend(search, 0);
    }
}

static bool order_linears(StateDict *dict, int inputs, Error *error) {
    int most = dict->module_count;
    Search search = {NEW(const FileModule *, most), NEW(int, most), .used = NEW(bool, most),
                     .path = NEW(int, most), .found = NEW(int, most)};
    FOR_EACH (const FileModule, module, dict->modules, most) {
        if (!module_is_linear(module))
            continue;
        int earlier = search.count - 1;
        while (earlier >= 0 && !names_of_one_family(search.linears[earlier]->name, module->name))
            earlier--;
        search.earlier[search.count] = earlier;
        search.linears[search.count++] = module;
    }
    search_orders(&search, inputs);
    bool ordered = report_search(&search, error);
    dict->layers = NEW(StackLayer, search.count);
    for (; ordered && dict->layer_count < search.count; dict->layer_count++)
        dict->layers[dict->layer_count].linear = search.linears[search.found[dict->layer_count]];
    free((void *)search.linears);
    free(search.earlier);
    free(search.used);
    free(search.path);
    free(search.found);
    return ordered;
}

bool state_dict_open(StateDict *dict, const char *path, int inputs, Error *error) {
    *dict = (StateDict){.file = weights_file_open(path, error)};
    if (!dict->file)
        return false;
    return (wiring_check_untied(&dict->file->tensors, error) &&
            (holds_recurrent_weights(&dict->file->tensors) ||
             (find_modules(dict, error) && order_linears(dict, inputs, error) &&
              attach_norms_and_prelus(dict, error)))) ||
           state_dict_close(dict, false, error);
}

bool state_dict_close(StateDict *dict, bool worked, Error *error) {
    if (!worked)
        error_prefix(error, "%s", dict->file->path);
    for (int i = 0; i < dict->module_count; i++)
        free(dict->modules[i].name);
    free(dict->modules);
    free(dict->layers);
    weights_file_release(dict->file);
    return worked;
}

int state_dict_outputs(const StateDict *dict) {
    return dict->layer_count ? dict->layers[dict->layer_count - 1].linear->weight->rows : 0;
}
