#include "gradfall/search/candidates.h"

#include "gradfall/base/memory.h"
#include "gradfall/net/learn/init.h"
#include "gradfall/net/model/model.h"
#include "gradfall/settings/shape.h"
#include "gradfall/settings/value.h"

#include <stdlib.h>
#include <string.h>

// Settings whose default does no harm, so that one which is off it is a suspect.
static const struct {
    const char *name;
    bool often_meant; // it is often chosen with good reason
} suspects[] = {
    {"l2", false},           {"l1", false},
    {"bias", false},         {"bias-sigma", false},
    {"gain", false},         {"scale", false},
    {"loss", false},         {"dropout", false},
    {"freeze", false},       {"layer-activation", false},
    {"branch-scale", false}, {"slope", false},
    {"forget-bias", false},  {"clip", false},
    {"norm", true},          {"batch", true},
    {"optimizer", true},     {"pretrain", true},
};

// After the suspects, from the likeliest root to the merest cover for one.
static const char *const blame_order[] = {"model", "init", "activation", "lr", "depth", "width"};

static bool would_change(const Change *change, const Settings *settings) {
    Settings changed = *settings;
    settings_set(&changed, change->setting, change->value, &(Error){0});
    return setting_differs(change->setting, settings, &changed);
}

// Adds the assignments, less those that would change nothing, unless one is locked.
static void offer(Candidates *all, const Patient *patient, const char *assignments) {
    Changes changes = {0};
    Label text = {""};
    bool allowed = all->count < MOST_CANDIDATES;
    changes_parse(&changes, 0, assignments, &(Error){0});
    FOR_EACH (const Change, change, changes.items, changes.count) {
        bool redraws = patient->may_redraw && change->setting == setting_named("init");
        if (!redraws && (!would_change(change, &patient->settings) ||
                         (patient->later && !would_change(change, patient->later))))
            continue;
        if (patient->locked >> (change->setting - setting_table) & 1)
            continue;
        append(text.text, sizeof text.text, "%s%s=%s", *text.text ? " " : "",
               change->setting->choice.name, change->value);
    }
    changes_free(&changes);
    for (int i = 0; i < all->count; i++)
        allowed &= strcmp(all->texts[i].text, text.text) != 0;
    if (allowed && *text.text)
        all->texts[all->count++] = text;
}

static void offer_each(Candidates *all, const Patient *patient, const char *const *texts) {
    for (; *texts; texts++)
        offer(all, patient, *texts);
}

#define OFFER(...) offer_each(all, patient, (const char *const[]){__VA_ARGS__, NULL})

static Label put_back(const char *name) {
    return label("%s=%s", name, setting_named(name)->fallback);
}

static void offer_suspects(Candidates *all, const Patient *patient, bool often_meant) {
    for (int i = 0; i < COUNT(suspects); i++)
        if (suspects[i].often_meant == often_meant)
            offer(all, patient, put_back(suspects[i].name).text);
}

// The init that keeps a signal's size through the activation.
static Label suited_init(const Settings *settings) {
    return label("init=%s", activations[settings->net.activation].rectifies ? "he" : "xavier");
}

static double rate_oddness(const Settings *settings) {
    return settings->update.rate / settings_usual_rate(settings);
}

static bool rate_is_far_off(const Settings *settings) {
    return rate_oddness(settings) > 12 || rate_oddness(settings) < 0.05;
}

static Label usual_rate(const Settings *settings) {
    return label("lr=%g", settings_usual_rate(settings));
}

// One press of a key, and then further.
static void offer_rates(Candidates *all, const Patient *patient) {
    const Settings *settings = &patient->settings;
    bool too_large =
        verdict_flow(patient->verdict) == FLOW_TOO_LARGE || patient->verdict == VERDICT_UNSTABLE;
    int likelier = too_large || rate_oddness(settings) > 2 ? -1 : 1;
    for (int direction = likelier, turn = 0; turn < 2; direction = -direction, turn++) {
        Label next = value_neighbour(settings, setting_named("lr"), direction);
        if (*next.text)
            offer(all, patient, label("lr=%s", next.text).text);
        offer(all, patient, usual_rate(settings).text);
        offer(all, patient,
              label("lr=%.2g", settings->update.rate * (direction > 0 ? 10 : 0.1)).text);
    }
    double usual = settings_usual_rate(settings);
    if (rate_is_far_off(settings))
        OFFER(label("lr=%.1g", usual * 3.3).text, label("lr=%.1g", usual / 3).text);
}

static void offer_shapes(Candidates *all, const Patient *patient) {
    const NetSpec *net = &patient->settings.net;
    if (net->width < 16)
        OFFER("width=32");
    if (model_of(net)->shares_weights) {
        OFFER("model=lstm", "init=orthogonal", "model=lstm optimizer=adam lr=0.003");
        return;
    }
    if (net->depth > 10)
        OFFER("depth=10");
    if (net->depth > 4 || net->depth < 3)
        OFFER("depth=3");
    if (net->depth > 4)
        OFFER("residual=on", "norm=batch");
}

Candidates simple_candidates(const Patient *patient) {
    const Settings *settings = &patient->settings;
    const Activation *activation = &activations[settings->net.activation];
    Candidates candidates = {0};
    Candidates *all = &candidates;
    offer_suspects(all, patient, false);
    if (rate_is_far_off(settings))
        OFFER(usual_rate(settings).text);
    bool cannot_learn = activation->steepest < 0.5 || activation->straight;
    if (model_of(&settings->net)->shares_weights)
        OFFER(patient->verdict == VERDICT_VANISHING ? "model=lstm" : "activation=tanh");
    else if (cannot_learn && patient->verdict != VERDICT_SYMMETRIC)
        OFFER("activation=relu");
    OFFER(suited_init(settings).text);
    if (patient->verdict == VERDICT_OVERFITTING)
        OFFER("l2=0.01", "dropout=0.2", "depth=2 width=8");
    OFFER("activation=relu", "activation=tanh", "activation=relu init=he", "init=xavier",
          "init=he");
    offer_rates(all, patient);
    offer_shapes(all, patient);
    offer_suspects(all, patient, true);
    OFFER("optimizer=adam lr=0.003");
    if (verdict_flow(patient->verdict) == FLOW_TOO_LARGE)
        OFFER("clip=1");
    return candidates;
}

Candidates sweeping_candidates(const Patient *patient) {
    static const char *const of_a_stack[] = {
        "activation=relu init=he lr=0.03", "activation=tanh init=xavier lr=0.1",
        "activation=relu init=he optimizer=adam lr=0.003",
        "activation=tanh init=xavier optimizer=adam lr=0.01", NULL};
    static const char *const of_a_sequence[] = {
        "model=lstm activation=tanh init=xavier optimizer=adam lr=0.003",
        "activation=tanh init=orthogonal optimizer=adam lr=0.003 clip=1", NULL};
    const NetSpec *net = &patient->settings.net;
    bool in_time = model_of(net)->shares_weights;
    Candidates all = {0};
    for (const char *const *recipe = in_time ? of_a_sequence : of_a_stack; *recipe; recipe++) {
        Changes own = {0};
        char text[600] = "";
        changes_parse(&own, 0, *recipe, &(Error){0});
        for (int i = 0; i < COUNT(suspects); i++)
            if (!changes_name(&own, setting_named(suspects[i].name)))
                append(text, sizeof text, "%s ", put_back(suspects[i].name).text);
        append(text, sizeof text, "%s depth=%d width=%d", *recipe,
               in_time           ? net->depth
               : net->depth > 10 ? 5
                                 : MAX(net->depth, 3),
               MAX(net->width, 32));
        offer(&all, patient, text);
        changes_free(&own);
    }
    return all;
}

int suspicion_rank(const Change *change, const Settings *settings) {
    const Setting *setting = change->setting;
    int after_the_cures = RANK_FIRST_CURE + COUNT(blame_order);
    for (int i = 0; i < COUNT(suspects); i++)
        if (setting == setting_named(suspects[i].name) &&
            strcmp(change->value, setting->fallback) == 0)
            return suspects[i].often_meant ? after_the_cures : RANK_PLAIN_SUSPECT;
    if ((setting == setting_named("lr") && rate_is_far_off(settings)) ||
        (setting == setting_named("depth") && settings->net.depth == 0) ||
        (setting == setting_named("width") && settings->net.width < 4))
        return RANK_FAR_OFF;
    // No init gets an error through a deep stack of sigmoids as well as another activation does.
    if (setting == setting_named("activation") &&
        activations[settings->net.activation].steepest < 0.5)
        return RANK_FIRST_CURE;
    for (int i = 0; i < COUNT(blame_order); i++)
        if (setting == setting_named(blame_order[i]))
            return RANK_FIRST_CURE + i;
    return after_the_cures + 1;
}
