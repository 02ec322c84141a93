#include "gradfall/lesson/claim.h"

#include "gradfall/settings/settings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum { AS_SIZE, AS_LOG10, AS_SHARE, AS_COUNT, AS_SIGNED } Form;

#define OF_LAYER(field) true, offsetof(LayerStats, field), NULL
#define OF_RUN(field) false, offsetof(Stats, field), NULL
#define WORKED_OUT(per_layer, function) per_layer, 0, function

typedef double Derive(const Facts *facts, int layer);

static double gradient(const Facts *facts, int layer) {
    return bars_of(facts->stats, layer, facts->exact)->gradient;
}

static double error_size(const Facts *facts, int layer) {
    return bars_of(facts->stats, layer, facts->exact)->error;
}

// The batch's error is a mean over examples, whose parts add as squares.
static double example_error(const Facts *facts, int layer) {
    return error_size(facts, layer) + log10(facts->stats->batch) / 2;
}

static double signal_size(const Facts *facts, int layer) {
    return bars_of(facts->stats, layer, facts->exact)->signal;
}

static double distinct(const Facts *facts, int layer) {
    return facts->stats->layers[layer].distinct_units;
}

static double factor(const Facts *facts, int layer) {
    Evidence evidence = evidence_of(facts->stats, facts->exact);
    return evidence.error_tilt / MAX(evidence.last_hidden, 1);
}

static double step(const Facts *facts, int layer) {
    return (double)facts->step;
}

static double underflow(const Facts *facts, int layer) {
    return facts->stats->underflow_layer + 1;
}

static const struct {
    Choice choice;
    Form form;
    bool per_layer;
    size_t offset; // of a double, unless it is worked out
    Derive *derive;
} measures[] = {
    {{"grad", "grad[N]", "the size of layer N's weight gradient"},
     AS_LOG10,
     WORKED_OUT(true, gradient)},
    {{"error", "error[N]", "the size of its error"}, AS_LOG10, WORKED_OUT(true, error_size)},
    {{"example_error", "example_error[N]", "the same, for a typical example by itself"},
     AS_LOG10,
     WORKED_OUT(true, example_error)},
    {{"signal", "signal[N]", "the spread of its output"}, AS_LOG10, WORKED_OUT(true, signal_size)},
    {{"mean", "mean[N]", "the mean of its output"}, AS_SIGNED, OF_LAYER(activations.mean)},
    {{"slope", "slope[N]", "the root mean square of its slopes"}, AS_SIZE, OF_LAYER(slope)},
    {{"weights", "weights[N]", "the spread of its weights"}, AS_SIZE, OF_LAYER(weight_deviation)},
    {{"bias", "bias[N]", "the mean of its biases"}, AS_SIGNED, OF_LAYER(mean_bias)},
    {{"dead", "dead[N]", "the share of its units that are dead"}, AS_SHARE, OF_LAYER(dead)},
    {{"flat", "flat[N]", "the share of its values whose slope is exactly 0"},
     AS_SHARE,
     OF_LAYER(flat)},
    {{"saturated", "saturated[N]", "the share of its values that are saturated"},
     AS_SHARE,
     OF_LAYER(saturated)},
    {{"distinct", "distinct[N]", "how many distinct units it has"},
     AS_COUNT,
     WORKED_OUT(true, distinct)},
    {{"update", "update[N]", "its next update beside its weights"},
     AS_LOG10,
     OF_LAYER(update_ratio)},
    {{"lost", "lost[N]", "the share of its updates that rounding loses"}, AS_SHARE, OF_LAYER(lost)},
    {{"factor", "factor", "what a layer multiplies the error by, on average"},
     AS_LOG10,
     WORKED_OUT(false, factor)},
    {{"loss", "loss", "the loss on this step's batch"}, AS_SIZE, OF_RUN(loss)},
    {{"train_loss", "train_loss", "the loss on the training rows"}, AS_SIZE, OF_RUN(train.loss)},
    {{"test_loss", "test_loss", "the loss on the test rows"}, AS_SIZE, OF_RUN(test.loss)},
    {{"chance", "chance", "the loss of guessing"}, AS_SIZE, OF_RUN(chance_loss)},
    {{"accuracy", "accuracy", "the share of test rows that are right"},
     AS_SHARE,
     OF_RUN(test.accuracy)},
    {{"train_accuracy", "train_accuracy", "the same, of training rows"},
     AS_SHARE,
     OF_RUN(train.accuracy)},
    {{"guessing", "guessing", "the share that naming the commonest class gets"},
     AS_SHARE,
     OF_RUN(chance_accuracy)},
    {{"r2", "r2", "a regression's R² on the test rows"}, AS_SIGNED, OF_RUN(test.r2)},
    {{"clipped", "clipped", "the share of recent steps that clipping cut"},
     AS_SHARE,
     OF_RUN(clipped_share)},
    {{"radius", "radius", "an RNN's spectral radius"}, AS_SIZE, OF_RUN(spectral_radius)},
    {{"forget", "forget", "the mean of an LSTM's forget gates"}, AS_SIZE, OF_RUN(forget_gate)},
    {{"underflow", "underflow", "the layer where the signal underflows, or 0"},
     AS_COUNT,
     WORKED_OUT(false, underflow)},
    {{"step", "step", "the step"}, AS_COUNT, WORKED_OUT(false, step)},
};

static const Choice *measure_choice(int index) {
    return index < COUNT(measures) ? &measures[index].choice : NULL;
}

// Kept as a logarithm, since a gradient can be far below a double's range.
typedef struct {
    double log10;
    bool negative;
    Label shown;
} Value;

typedef struct {
    const char *at;
    const Facts *facts;
    Error *error;
} Parser;

static bool accept(Parser *parser, const char *token) {
    parser->at += strspn(parser->at, " ");
    bool found = strncmp(parser->at, token, strlen(token)) == 0;
    parser->at += found ? strlen(token) : 0;
    return found;
}

static Label take_word(Parser *parser) {
    accept(parser, "");
    int length =
        (int)strspn(parser->at, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    parser->at += length;
    return label("%.*s", MIN(length, 60), parser->at - length);
}

static bool parse_layer(Parser *parser, const char *name, int *layer) {
    Label word = accept(parser, "[") ? take_word(parser) : (Label){""};
    char *end = NULL;
    long number = strtol(word.text, &end, 10);
    bool is_output = strcmp(word.text, "out") == 0;
    if (!accept(parser, "]") || (!is_output && (*end || number < 1 || number > MAX_DEPTH)))
        return FAIL_FILE(parser->error, "%s needs a layer, as in %s[1] or %s[out]", name, name,
                         name);
    int count = parser->facts ? parser->facts->stats->count : MAX_LAYERS;
    *layer = is_output ? count - 1 : (int)number - 1;
    return is_output || number < count ||
           FAIL_FILE(parser->error, "there is no hidden layer %ld", number);
}

static Value value_in(double number, Form form) {
    if (form == AS_LOG10)
        return (Value){number, false, format_log10(number)};
    Label shown = form == AS_SHARE   ? format_percent(number)
                  : form == AS_COUNT ? format_count((int64_t)number)
                                     : format_number(number);
    return (Value){log10(fabs(number)), number < 0, isnan(number) ? label("-") : shown};
}

static bool parse_term(Parser *parser, Value *value) {
    accept(parser, "");
    const char *start = parser->at;
    if (*start && strchr("0123456789.-", *start)) {
        char *end = NULL;
        double number = strtod(start, &end);
        parser->at = end;
        *value = value_in(number / (accept(parser, "%") ? 100 : 1), AS_SIZE);
        value->shown = label("%.*s", (int)MIN(end - start + (*end == '%'), 40), start);
        return end > start || FAIL_FILE(parser->error, "'%.20s' is not a number", start);
    }
    int index = 0;
    int layer = 0;
    if (!choice_parse(measure_choice, "measure", take_word(parser).text, &index, parser->error) ||
        (measures[index].per_layer && !parse_layer(parser, measures[index].choice.name, &layer)))
        return false;
    const Facts *facts = parser->facts;
    double number = 1;
    if (facts && measures[index].derive)
        number = measures[index].derive(facts, layer);
    else if (facts)
        memcpy(&number,
               (measures[index].per_layer ? (const char *)&facts->stats->layers[layer]
                                          : (const char *)facts->stats) +
                   measures[index].offset,
               sizeof number);
    *value = value_in(number, measures[index].form);
    return true;
}

static bool parse_product(Parser *parser, Value *value) {
    bool valid = parse_term(parser, value);
    for (bool divides = false; valid && ((divides = accept(parser, "/")) || accept(parser, "*"));) {
        Value next = {0};
        valid = parse_term(parser, &next);
        value->log10 += divides ? -next.log10 : next.log10;
        value->negative ^= next.negative;
        value->shown = isnan(value->log10) ? label("-")
                                           : label("%s%s", value->negative ? "-" : "",
                                                   format_times(value->log10).text);
    }
    return valid;
}

// Below 0 if the left is less, and NAN if either has no value. Equal means to six figures.
static double compare(Value left, Value right) {
    if (isnan(left.log10) || isnan(right.log10))
        return NAN;
    if (left.log10 == right.log10 && left.log10 == -HUGE_VAL)
        return 0;
    if (left.negative != right.negative)
        return left.negative ? -1 : 1;
    double gap = left.log10 == right.log10 ? 0 : left.log10 - right.log10;
    return fabs(gap) < 4e-7 ? 0 : left.negative ? -gap : gap;
}

typedef struct {
    const char *token;
    bool if_less, if_equal, if_greater;
} Relation;

static const Relation *parse_relation(Parser *parser) {
    static const Relation relations[] = {
        {"<=", true, true, false},  {">=", false, true, true}, {"!=", true, false, true},
        {"==", false, true, false}, {"<", true, false, false}, {">", false, false, true},
        {"=", false, true, false},
    };
    for (int i = 0; i < COUNT(relations); i++)
        if (accept(parser, relations[i].token))
            return &relations[i];
    error_set(parser->error, STATUS_BAD_FILE,
              "a claim needs one of < <= > >= = !=, as in accuracy > 90%%");
    return NULL;
}

static bool judge_verdict(Parser *parser, Finding *finding) {
    const Relation *relation = parse_relation(parser);
    int wanted = 0;
    if (!relation ||
        !choice_parse(verdict_choice, "verdict", take_word(parser).text, &wanted, parser->error))
        return false;
    int verdict = parser->facts ? (int)parser->facts->verdict : wanted;
    *finding = (Finding){verdict == wanted ? relation->if_equal : relation->if_less,
                         label("%s", verdict_choice(verdict)->name)};
    return relation->if_less == relation->if_greater ||
           FAIL_FILE(parser->error, "a verdict is compared with = or !=");
}

static bool judge_numbers(Parser *parser, Finding *finding) {
    Value left;
    Value right;
    const Relation *relation = parse_product(parser, &left) ? parse_relation(parser) : NULL;
    if (!relation || !parse_product(parser, &right))
        return false;
    double order = compare(left, right);
    *finding = (Finding){(order < 0 && relation->if_less) || (order == 0 && relation->if_equal) ||
                             (order > 0 && relation->if_greater),
                         label("%s %s %s", left.shown.text, relation->token, right.shown.text)};
    return true;
}

bool claim_judge(const char *claim, const Facts *facts, Finding *finding, Error *error) {
    Parser parser = {claim, facts, error};
    if (!(accept(&parser, "verdict") ? judge_verdict : judge_numbers)(&parser, finding))
        return false;
    return !parser.at[strspn(parser.at, " \n")] ||
           FAIL_FILE(error, "what is '%.20s' for? Terms are joined by * and /", parser.at);
}

char *text_fill(const char *text, const Facts *facts, Error *error) {
    char *filled = NULL;
    size_t size = 0;
    FILE *out = string_stream(&filled, &size);
    Parser parser = {text, facts, error};
    bool valid = true;
    while (*parser.at && valid) {
        char letter = *parser.at++;
        Value value;
        if (letter != '{' || *parser.at == '{') {
            parser.at += letter == '{';
            fputc(letter, out);
        } else if ((valid = parse_product(&parser, &value) &&
                            (accept(&parser, "}") ||
                             FAIL_FILE(error, "a { has no }; write {{ for a brace")))) {
            fputs(value.shown.text, out);
        }
    }
    fclose(out);
    if (valid)
        return filled;
    free(filled);
    return NULL;
}
