#include "gradfall/search/candidates.h"

#include "gradfall/net/learn/optimizer.h"
#include "gradfall/net/model/kind.h"
#include "gradfall/settings/value.h"

#include <string.h>

// Settings whose default does no harm, so that one which is off it is a suspect.
static const char *const suspects[] = {
    "l2",           "l1",        "bias",        "bias-sigma", "gain",
    "scale",        "loss",      "dropout",     "freeze",     "layer-activation",
    "branch-scale", "slope",     "forget-bias", "clip",       "norm",
    "batch",        "optimizer", "pretrain",
};

// After the suspects, from the likeliest root to the merest cover for one.
static const char *const blame_order[] = {"model", "init", "activation", "lr", "depth", "width"};

// Adds the assignments, less those that would change nothing.
static void offer(Candidates *all, const Settings *settings, const char *assignments) {
    Changes changes = {0};
    Label text = {""};
    Settings changed = *settings;
    changes_parse(&changes, 0, assignments, &(Error){0});
    FOR_EACH (const Change, change, changes.items, changes.count) {
        Settings before = changed;
        settings_set(&changed, change->setting, change->value, &(Error){0});
        if (setting_differs(change->setting, &before, &changed))
            append(text.text, sizeof text.text, "%s%s=%s", *text.text ? " " : "",
                   change->setting->choice.name, change->value);
    }
    changes_free(&changes);
    bool fresh = *text.text && all->count < MOST_CANDIDATES;
    for (int i = 0; i < all->count; i++)
        fresh &= strcmp(all->texts[i].text, text.text) != 0;
    if (fresh)
        all->texts[all->count++] = text;
}

static Label put_back(const char *name) {
    return label("%s=%s", name, setting_named(name)->fallback);
}

static double usual_rate(const Settings *settings) {
    return optimizers[settings->update.optimizer].usual_rate;
}

static void offer_rates(Candidates *all, const Settings *settings) {
    static const double factors[] = {0.1, 0.01, 10};
    offer(all, settings, label("lr=%g", usual_rate(settings)).text);
    for (int i = 0; i < COUNT(factors); i++)
        offer(all, settings, label("lr=%.2g", settings->update.rate * factors[i]).text);
}

static void offer_shapes(Candidates *all, const Settings *settings) {
    if (spec_is_recurrent(&settings->net)) {
        offer(all, settings, "model=lstm");
        offer(all, settings, "init=orthogonal");
        offer(all, settings, "model=lstm optimizer=adam lr=0.003");
        offer(all, settings, label("width=%d", MAX(settings->net.width, 32)).text);
        return;
    }
    int depth = settings->net.depth;
    if (depth > 10)
        offer(all, settings, "depth=10");
    if (depth > 4 || depth < 2)
        offer(all, settings, "depth=3");
    if (settings->net.width < 16)
        offer(all, settings, "width=32");
    if (depth > 4) {
        offer(all, settings, "residual=on");
        offer(all, settings, "norm=batch");
    }
}

Candidates simple_candidates(const Settings *settings, Verdict verdict, bool redraw) {
    Candidates all = {0};
    for (int i = 0; i < COUNT(suspects); i++)
        offer(&all, settings, put_back(suspects[i]).text);
    if (redraw)
        all.texts[all.count++] =
            label("init=%s", value_label(settings, setting_named("init")).text);
    offer(&all, settings, label("init=%s", suited_init(settings)).text);
    offer(&all, settings, "init=xavier");
    offer(&all, settings, "activation=relu");
    offer(&all, settings, "activation=tanh");
    offer(&all, settings, "activation=relu init=he");
    offer_rates(&all, settings);
    offer_shapes(&all, settings);
    offer(&all, settings, "optimizer=adam lr=0.003");
    if (verdict == VERDICT_DIVERGED || verdict == VERDICT_EXPLODING)
        offer(&all, settings, "clip=1");
    if (verdict == VERDICT_OVERFITTING) {
        offer(&all, settings, "l2=0.01");
        offer(&all, settings, "dropout=0.2");
        offer(&all, settings, "depth=2 width=8");
    }
    return all;
}

Candidates sweeping_candidates(const Settings *settings) {
    static const char *const recipes[] = {"activation=relu init=he lr=0.03",
                                          "activation=tanh init=xavier lr=0.03",
                                          "activation=relu init=he optimizer=adam lr=0.003"};
    static const char recurrent_recipe[] =
        "model=lstm activation=tanh init=xavier optimizer=adam lr=0.003 clip=1";
    bool recurrent = spec_is_recurrent(&settings->net);
    Candidates all = {0};
    for (int recipe = 0; recipe < (recurrent ? 1 : COUNT(recipes)); recipe++) {
        const char *own = recurrent ? recurrent_recipe : recipes[recipe];
        char text[600] = "";
        for (int i = 0; i < COUNT(suspects); i++)
            if (!strstr(own, label(" %s=", suspects[i]).text))
                append(text, sizeof text, "%s ", put_back(suspects[i]).text);
        append(text, sizeof text, "%s depth=%d width=%d", own,
               recurrent ? settings->net.depth : CLAMP(settings->net.depth, 4, 10),
               MAX(settings->net.width, 32));
        offer(&all, settings, text);
    }
    return all;
}

int suspicion_rank(const Change *change, const Settings *settings) {
    const char *name = change->setting->choice.name;
    double oddness = settings->update.rate / usual_rate(settings);
    // The last few suspects are often chosen with good reason.
    int plain_suspects = COUNT(suspects) - 4;
    for (int i = 0; i < COUNT(suspects); i++)
        if (strcmp(name, suspects[i]) == 0 && strcmp(change->value, change->setting->fallback) == 0)
            return i < plain_suspects ? 0 : 2 + COUNT(blame_order);
    if ((strcmp(name, "lr") == 0 && (oddness > 12 || oddness < 0.05)) ||
        (strcmp(name, "depth") == 0 && settings->net.depth == 0) ||
        (strcmp(name, "width") == 0 && settings->net.width < 4))
        return 1;
    for (int i = 0; i < COUNT(blame_order); i++)
        if (strcmp(name, blame_order[i]) == 0)
            return 2 + i;
    return 3 + COUNT(blame_order);
}
