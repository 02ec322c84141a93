#include "gradfall/weights/file_module.h"

#include "gradfall/base/memory.h"

#include <string.h>

bool names_of_one_family(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, "0123456789");
        b += strspn(b, "0123456789");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

bool tensor_has_no_place(const Tensor *tensor, const char *why, Error *error) {
    return FAIL_FILE(error, "tensor '%.80s' cannot be placed: %s", tensor->name, why);
}

bool module_is_linear(const FileModule *module) {
    return module->weight && module->weight->rank == 2;
}

bool module_is_prelu(const FileModule *module) {
    return module->weight && !module_is_linear(module) && module->weight->columns == 1 &&
           !module->bias && !module->running_mean;
}

const Tensor *module_tensor(const FileModule *module) {
    const Tensor *parts[] = {module->weight, module->running_mean, module->running_variance};
    for (int i = 0; i < COUNT(parts); i++)
        if (parts[i])
            return parts[i];
    return module->bias;
}

int module_units(const FileModule *module) {
    return module_is_linear(module) ? module->weight->rows : module_tensor(module)->columns;
}

const Tensor *stack_layer_tensor(const StackLayer *from, Role role) {
    static const FileModule none = {0};
    const FileModule *norm = from->norm ? from->norm : &none;
    const Tensor *const tensors[] = {
        [ROLE_WEIGHTS] = from->linear->weight,
        [ROLE_BIAS] = from->linear->bias,
        [ROLE_SCALE] = norm->weight,
        [ROLE_SHIFT] = norm->bias,
        [ROLE_LEAK] = from->prelu ? from->prelu->weight : NULL,
        [ROLE_RUNNING_MEAN] = norm->running_mean,
        [ROLE_RUNNING_VARIANCE] = norm->running_variance,
    };
    return tensors[role];
}
