#include "gradfall/ui/view/views.h"

extern const View overview_view, chain_view, distributions_view, activation_view, weights_view,
    history_view, race_view, sweep_view, presenter_view, network_view;

const View *const view_table[VIEW_COUNT] = {
    [VIEW_OVERVIEW] = &overview_view,
    [VIEW_CHAIN] = &chain_view,
    [VIEW_DISTRIBUTIONS] = &distributions_view,
    [VIEW_ACTIVATION] = &activation_view,
    [VIEW_WEIGHTS] = &weights_view,
    [VIEW_HISTORY] = &history_view,
    [VIEW_RACE] = &race_view,
    [VIEW_SWEEP] = &sweep_view,
    [VIEW_PRESENTER] = &presenter_view,
    [VIEW_NETWORK] = &network_view,
};

const Choice *view_choice(int index) {
    return index < VIEW_COUNT ? &view_table[index]->choice : NULL;
}
