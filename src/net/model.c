#include "gradfall/net/model.h"

#include "gradfall/net/mlp.h"
#include "gradfall/net/recurrent.h"

const Model *const models[] = {
    [MODEL_MLP] = &mlp_model, [MODEL_RNN] = &rnn_model, [MODEL_LSTM] = &lstm_model};

const Choice *model_choice(int index) {
    return index < COUNT(models) ? &models[index]->choice : NULL;
}
