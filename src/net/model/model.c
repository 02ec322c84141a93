#include "gradfall/net/model/model.h"

#include "gradfall/net/model/mlp.h"
#include "gradfall/net/model/recurrent.h"

const Model *const models[] = {
    [MODEL_MLP] = &mlp_model, [MODEL_RNN] = &rnn_model, [MODEL_LSTM] = &lstm_model};

const Choice *model_choice(int index) {
    return index < COUNT(models) ? &models[index]->choice : NULL;
}
