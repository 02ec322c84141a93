#include "gradfall/net/model.h"

#include "gradfall/net/mlp.h"

const Model *const models[] = {[MODEL_MLP] = &mlp_model};

const Choice *model_choice(int index) {
    return index < COUNT(models) ? &models[index]->choice : NULL;
}
