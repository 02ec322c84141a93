#include "gradfall/net/learn/init.h"
#include "gradfall/net/model/kind.h"
#include "gradfall/net/op/norm.h"
#include "gradfall/report/python.h"
#include "gradfall/weights/state_dict.h"

#include <math.h>
#include <string.h>

// Escapes every byte that is not plain ASCII, as the bytes of a path.
void write_python_string(FILE *out, const char *text) {
    bool ascii = true;
    for (const char *at = text; *at; at++)
        ascii &= (unsigned char)*at < 128;
    fputs(ascii ? "\"" : "os.fsdecode(b\"", out);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        fprintf(out, *at < ' ' || *at > '~' || *at == '"' || *at == '\\' ? "\\x%02x" : "%c", *at);
    fputs(ascii ? "\"" : "\")", out);
}

static Label module_of(const NetSpec *spec, const Activation *activation) {
    return label("%s(%s)", activation->torch,
                 strstr(activation->torch, "Leaky") ? format_exact(spec->slope).text : "");
}

static void write_step_module(FILE *out, const NetSpec *spec) {
    bool used = false;
    for (int layer = 0; layer < spec_hidden_layers(spec); layer++)
        used |= activation_of_layer(spec, layer)->steepest == 0;
    if (used)
        fputs("class Step(nn.Module):\n"
              "    def forward(self, z: Tensor) -> Tensor:\n"
              "        return (z >= 0) + 0 * z\n\n\n",
              out);
}

static void write_widths(FILE *out, const NetSpec *spec, Problem problem) {
    fprintf(out, "SIZES = [%d]", problem.inputs);
    for (int layer = 0, repeats = 1; layer < spec->depth; layer++, repeats++) {
        if (layer + 1 < spec->depth && spec_width(spec, layer + 1) == spec_width(spec, layer))
            continue;
        fprintf(out, repeats > 1 ? " + [%d] * %d" : " + [%d]", spec_width(spec, layer), repeats);
        repeats = 0;
    }
    fputs("\nblocks = [[nn.Linear(a, b), ", out);
}

static void write_mlp(FILE *out, const NetSpec *spec, Problem problem) {
    write_widths(out, spec, problem);
    fputs(spec->norm == NORM_BATCH   ? "nn.BatchNorm1d(b), "
          : spec->norm == NORM_LAYER ? "nn.LayerNorm(b), "
                                     : "",
          out);
    fputs(module_of(spec, &activations[spec->activation]).text, out);
    if (spec->dropout > 0)
        fprintf(out, ", nn.Dropout(%s)", format_exact(spec->dropout).text);
    fputs("] for a, b in zip(SIZES, SIZES[1:])]\n", out);
    for (int layer = 0; layer < spec->depth; layer++)
        if (spec->own_activation[layer])
            fprintf(out, "blocks[%d][%d] = %s\n", layer, spec->norm ? 2 : 1,
                    module_of(spec, activation_of_layer(spec, layer)).text);
    fprintf(out, "blocks.append([nn.Linear(SIZES[-1], %d)])\n", problem.outputs);
    fputs("model = nn.Sequential(*(module for block in blocks for module in block))\n\n\n"
          "def forward(x: Tensor, layers: int = len(blocks)) -> Tensor:\n",
          out);
    if (!spec->residual) {
        fputs("    return model[:sum(map(len, blocks[:layers]))](x)\n", out);
        return;
    }
    fprintf(out,
            "    for index, block in enumerate(blocks[:layers]):\n"
            "        h = nn.Sequential(*block)(x)\n"
            "        skips = 0 < index < len(blocks) - 1 and h.shape == x.shape\n"
            "        x = x + %.8g * h if skips else h\n"
            "    return x\n",
            isnan(spec->branch_scale) ? 1 / sqrt(MAX(spec->depth, 1)) : spec->branch_scale);
}

// nn.RNN and nn.LSTM hold the weights, and run them too unless the activation is another than
// theirs.
static void write_recurrent(FILE *out, const NetSpec *spec, Problem problem) {
    const Activation *activation = &activations[spec->activation];
    bool lstm = spec->model == MODEL_LSTM;
    bool native = strcmp(activation->choice.name, "tanh") == 0;
    fprintf(out,
            "WIDTH = %d\nmodel = nn.ModuleDict({\"rnn\": nn.%s(%d, WIDTH, batch_first=True), "
            "\"head\": nn.Linear(WIDTH, %d)",
            spec->width, lstm ? "LSTM" : "RNN", problem.inputs, problem.outputs);
    fprintf(out, native ? "})\n" : ",\n                       \"activation\": %s})\n",
            module_of(spec, activation).text);
    fputs("rnn = model.rnn\nrnn.bias_hh_l0.requires_grad_(False)  # gradfall has one bias, where "
          "PyTorch has two\n\n\n"
          "def forward(x: Tensor) -> Tensor:\n",
          out);
    if (native) {
        fputs("    states = rnn(x)[0]\n", out);
    } else {
        fputs("    h = c = torch.zeros(len(x), WIDTH)\n    each = []\n    for symbol in "
              "x.unbind(1):\n"
              "        z = F.linear(symbol, rnn.weight_ih_l0, rnn.bias_ih_l0) + F.linear(h, "
              "rnn.weight_hh_l0, rnn.bias_hh_l0)\n",
              out);
        fputs(lstm
                  ? "        i, f, g, o = z.chunk(4, 1)\n        c = f.sigmoid() * c + i.sigmoid() "
                    "* model.activation(g)\n        h = o.sigmoid() * model.activation(c)\n"
                  : "        h = model.activation(z)\n",
              out);
        fputs("        each.append(h)\n    states = torch.stack(each, 1)\n", out);
    }
    fprintf(out, "    return model.head(states%s)\n",
            problem.every_step ? ".flatten(0, 1)" : "[:, -1]");
}

void write_python_model(FILE *out, const Run *run) {
    const NetSpec *spec = &run->settings.net;
    write_step_module(out, spec);
    (spec_is_recurrent(spec) ? write_recurrent : write_mlp)(out, spec, run->graph->problem);
}

static Label or_by_fan_in(double setting, const char *formula) {
    return isnan(setting) ? label("%s", formula) : format_exact(setting);
}

// An init's line of Python names these settings in capitals.
static void write_draw(FILE *out, const NetSpec *spec) {
    const char *code = inits[spec->init].torch;
    const struct {
        const char *name;
        Label value;
    } settings[] = {
        {"SIGMA", format_exact(spec->sigma)},
        {"CONSTANT", or_by_fan_in(spec->constant, "1 / w.shape[1]")},
        {"LOW", or_by_fan_in(spec->low, "-w.shape[1] ** -0.5")},
        {"HIGH", or_by_fan_in(spec->high, "w.shape[1] ** -0.5")},
    };
    fputs("        ", out);
    while (*code) {
        int i = 0;
        while (i < COUNT(settings) &&
               strncmp(code, settings[i].name, strlen(settings[i].name)) != 0)
            i++;
        fprintf(out, "%.*s", i < COUNT(settings) ? 99 : 1,
                i < COUNT(settings) ? settings[i].value.text : code);
        code += i < COUNT(settings) ? strlen(settings[i].name) : 1;
    }
    fputc('\n', out);
}

static void write_fresh_weights(FILE *out, const NetSpec *spec) {
    bool recurrent = spec_is_recurrent(spec);
    fputs("\n\n@torch.no_grad()\ndef draw_weights(x: Tensor) -> None:\n", out);
    fputs(recurrent ? "    for w in [*rnn.weight_hh_l0.split(WIDTH), "
                      "*rnn.weight_ih_l0.split(WIDTH), model.head.weight]:\n"
                    : "    for w in [block[0].weight for block in blocks]:\n",
          out);
    write_draw(out, spec);
    fprintf(out, "    for b in %s:\n        b.normal_(%s, %s)\n",
            recurrent ? "[rnn.bias_ih_l0, model.head.bias]" : "[block[0].bias for block in blocks]",
            format_exact(spec->bias).text, format_exact(spec->bias_sigma).text);
    fputs(recurrent ? "    rnn.bias_hh_l0.zero_()\n" : "", out);
    if (spec->model == MODEL_LSTM)
        fprintf(out, "    rnn.bias_ih_l0[WIDTH:2 * WIDTH] += %s\n",
                format_exact(spec->forget_bias).text);
    if (inits[spec->init].fits_data)
        fputs(recurrent ? "    # gradfall's LSUV also scales these until z has variance 1.\n"
                        : "    for index, block in enumerate(blocks):  # LSUV\n        "
                          "block[0].weight /= block[0](forward(x[:256], index)).std()\n",
              out);
    if (spec->gain != 1)
        fprintf(out, "    for w in %s:\n        w *= %s\n",
                recurrent ? "[rnn.weight_hh_l0]" : "[block[0].weight for block in blocks]",
                format_exact(spec->gain).text);
}

static void write_rename(FILE *out, const FileModule *module, int *index) {
    if (module && strcmp(module->name, label("%d", *index).text) != 0) {
        fprintf(out, "    \"%d\": ", *index);
        write_python_string(out, module->name);
        fputs(",\n", out);
    }
    ++*index;
}

// A file's modules may have any names, and these have numbers.
static void write_loading(FILE *out, const Settings *settings, int inputs) {
    StateDict dict = {0};
    fputs(
        "\n\ndef load_weights(path: str) -> None:\n    from safetensors.torch import load_file\n\n",
        out);
    if (!*settings->weights || spec_is_recurrent(&settings->net) ||
        !state_dict_open(&dict, settings->weights, inputs, &(Error){0})) {
        fputs("    model.load_state_dict(load_file(path))\n", out);
        return;
    }
    fputs("    file, state = load_file(path), {}\n    for key in model.state_dict():\n"
          "        module, _, role = key.rpartition(\".\")\n"
          "        theirs = f\"{NAMES.get(module, module)}.{role}\".lstrip(\".\")\n"
          "        if theirs in file or key in file:\n"
          "            state[key] = file[theirs if theirs in file else key]\n"
          "    for block in blocks:\n        nn.init.zeros_(block[0].bias)  # unless the file has "
          "one\n"
          "    model.load_state_dict(state, strict=False)\n\n\nNAMES: dict[str, str] = {\n",
          out);
    for (int layer = 0, index = 0; layer < dict.layer_count; layer++) {
        write_rename(out, dict.layers[layer].linear, &index);
        if (settings->net.norm)
            write_rename(out, dict.layers[layer].norm, &index);
        write_rename(out, dict.layers[layer].prelu, &index);
        index += settings->net.dropout > 0;
    }
    fputs("}\n", out);
    state_dict_close(&dict, true, NULL);
}

void write_python_init(FILE *out, const Run *run) {
    write_fresh_weights(out, &run->settings.net);
    write_loading(out, &run->settings, run->graph->problem.inputs);
}
