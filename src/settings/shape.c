#include "gradfall/settings/shape.h"

#include "gradfall/net/learn/optimizer.h"
#include "gradfall/net/model/kind.h"
#include "gradfall/net/model/model.h"
#include "gradfall/net/op/activations.h"
#include "gradfall/settings/value.h"

const Setting *depth_setting(const Settings *settings) {
    return setting_named(spec_is_recurrent(&settings->net) ? "length" : "depth");
}

int settings_row_slot(const Settings *settings, int row) {
    const NetSpec *net = &settings->net;
    return row >= spec_hidden_rows(net) ? MAX_DEPTH : MIN(row, spec_hidden_layers(net) - 1);
}

void settings_next_own_activation(Settings *settings, int slot) {
    NetSpec *net = &settings->net;
    int now = (int)(activation_of_layer(net, slot) - activations);
    int next = (now + 1) % choice_count(activation_choice);
    net->own_activation[slot] = (uint16_t)(next == net->activation ? 0 : next + 1);
}

char *uneven_widths_moved(const Settings *settings, int direction) {
    const NetSpec *net = &settings->net;
    if (spec_is_recurrent(net) || !net->widths[0])
        return NULL;
    Settings one = *settings;
    char *text = NULL;
    size_t size = 0;
    FILE *out = string_stream(&text, &size);
    for (int layer = 0; layer < net->depth; layer++) {
        one.net.width = spec_width(net, layer);
        Label next = value_neighbour(&one, setting_named("width"), direction);
        fprintf(out, "%s%s", layer ? "," : "",
                *next.text ? next.text : label("%d", one.net.width).text);
    }
    fclose(out);
    return text;
}

Label shape_label(const Settings *settings) {
    enum { MOST_LISTED = 4 };
    const NetSpec *net = &settings->net;
    if (spec_is_recurrent(net))
        return label("%s of %s, %s", model_choice(net->model)->title,
                     format_counted(net->width, "unit").text,
                     format_counted(net->length, "time step").text);
    if (net->depth == 0)
        return label("no hidden layer");
    int least = spec_width(net, 0);
    int most = least;
    for (int layer = 1; layer < net->depth; layer++) {
        least = MIN(least, spec_width(net, layer));
        most = MAX(most, spec_width(net, layer));
    }
    Label shape = format_counted(net->depth, "layer");
    if (least == most)
        return label("%s of %d", shape.text, most);
    if (net->depth > MOST_LISTED)
        return label("%s of %d to %d", shape.text, least, most);
    for (int layer = 0; layer < net->depth; layer++)
        append(shape.text, sizeof shape.text, "%s%d",
               layer == 0               ? " of "
               : layer + 1 < net->depth ? ", "
                                        : " and ",
               spec_width(net, layer));
    return shape;
}

Changes changes_for_key(const Settings *settings, const Setting *setting, const char *value) {
    Changes changes = {0};
    changes_add(&changes, 0, setting, value, false);
    if (setting == setting_named("init") && settings->net.gain != 1)
        changes_add(&changes, 0, setting_named("gain"), "1", true);
    if (setting == setting_named("model") && choice_find(setting->choices, value) != MODEL_MLP &&
        setting_is_given(settings, setting_named("activation")))
        changes_add(&changes, 0, setting_named("activation"), "tanh", true);
    return changes;
}

double settings_usual_rate(const Settings *settings) {
    return optimizers[settings->update.optimizer].usual_rate;
}
