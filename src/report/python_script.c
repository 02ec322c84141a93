#include "gradfall/data/generate.h"
#include "gradfall/data/idx.h"
#include "gradfall/net/learn/optimizer.h"
#include "gradfall/net/model/kind.h"
#include "gradfall/report/export.h"
#include "gradfall/report/python.h"
#include "gradfall/settings/value.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_NUMBERS_INLINE = 120000 };

static void write_loss(FILE *out, const Run *run) {
    const Loss *loss = run->graph->loss;
    fputs("\n\ndef loss_of(z: Tensor, y: Tensor) -> Tensor:\n", out);
    if (!run->graph->problem.regression)
        fputs("    y = F.one_hot(y.long().flatten(), z.shape[1]).float()\n", out);
    fprintf(out, "    return %s\n", loss->torch);
}

static void write_pretraining(FILE *out, const Run *run) {
    if (run->settings.pretrain == 0)
        return;
    fprintf(out,
            "\n\ndef pretrain(x: Tensor) -> None:\n"
            "    for index, block in enumerate(blocks[:-1]):\n"
            "        with torch.no_grad():\n"
            "            inputs = forward(x, index)\n"
            "        binary = inputs.min() >= 0 and inputs.max() <= 1\n"
            "        encoder, c = nn.Sequential(*block), torch.zeros(inputs.shape[1], "
            "requires_grad=True)\n"
            "        adam = torch.optim.Adam([*encoder.parameters(), c], 0.01)\n"
            "        for _ in range(%d):\n"
            "            a = inputs[torch.randperm(len(x))[:BATCH]]\n"
            "            z = encoder(a) @ block[0].weight + c\n"
            "            each = F.binary_cross_entropy_with_logits(z, a, reduction=\"none\") if "
            "binary else (z - a) ** 2 / 2\n"
            "            adam.zero_grad()\n"
            "            each.sum(1).mean().backward()\n"
            "            adam.step()\n",
            run->settings.pretrain);
}

static void write_inputs_and_targets(FILE *out, const Dataset *dataset) {
    const Table *table = dataset->table;
    if (!table->symbols) {
        fputs("    x, y = rows[:, :-1], rows[:, -1:]\n", out);
        return;
    }
    fprintf(out,
            "    x = (F.one_hot(rows[:, :-1].long(), %d).float() - %.8g) * %.8g\n    y = rows[:, "
            "%s:]\n",
            table->features, (double)dataset->symbol.offset, (double)dataset->symbol.factor,
            table->is_text ? "1" : "-1");
}

static Label module_name(const NetSpec *spec, int layer) {
    return !spec_is_recurrent(spec) ? label("nn.Sequential(*blocks[%d])", layer)
                                    : label(layer ? "model.head" : "rnn");
}

static void write_nudges(FILE *out, const NetSpec *spec, int layer) {
    int units = layer < spec_hidden_layers(spec) ? spec_width(spec, layer) : 1;
    for (int count = 0; count < spec->nudges[layer == spec_hidden_layers(spec) ? MAX_DEPTH : layer];
         count++)
        fprintf(out, "        %s.data[%d, 0] += 0.1\n",
                !spec_is_recurrent(spec) ? label("blocks[%d][0].weight", layer).text
                : layer                  ? "model.head.weight"
                                         : "rnn.weight_hh_l0",
                count % units);
}

// Weights that were saved at step 0 have had their nudges and their pre-training.
static void write_start(FILE *out, const Settings *settings) {
    const NetSpec *spec = &settings->net;
    for (int layer = 0; layer <= spec_hidden_layers(spec); layer++)
        if (spec->frozen[layer == spec_hidden_layers(spec) ? MAX_DEPTH : layer])
            fprintf(out, "    %s.requires_grad_(False)\n", module_name(spec, layer).text);
    fputs("    if weights:\n        load_weights(weights)\n    else:\n        ", out);
    fputs(*settings->weights ? "load_weights(" : "draw_weights(x[:TRAIN_ROWS]", out);
    if (*settings->weights)
        write_python_string(out, settings->weights);
    fputs(")\n", out);
    for (int layer = 0; layer <= spec_hidden_layers(spec); layer++)
        write_nudges(out, spec, layer);
    fputs(settings->pretrain ? "        pretrain(x[:TRAIN_ROWS])\n" : "", out);
}

static void write_update(FILE *out, const UpdateSpec *update) {
    fputs("        optimizer.zero_grad()\n        if loss.requires_grad:\n            "
          "loss.backward()\n",
          out);
    if (update->clip > 0)
        fprintf(out, "        nn.utils.clip_grad_norm_(model.parameters(), %s)\n",
                format_exact(update->clip).text);
    if (update->l1 > 0 || update->l2 > 0)
        fprintf(out,
                "        for w in model.parameters():\n            if w.dim() == 2 and w.grad is "
                "not None:\n                w.grad += %s * w.detach() + %s * w.detach().sign()\n",
                format_exact(update->l2).text, format_exact(update->l1).text);
    fputs("        optimizer.step()\n", out);
}

static void write_training(FILE *out, const Run *run) {
    const Settings *settings = &run->settings;
    const Optimizer *optimizer = &optimizers[settings->update.optimizer];
    fputs("\n\ndef train(rows: Tensor, weights: str | None) -> None:\n", out);
    write_inputs_and_targets(out, run->dataset);
    write_start(out, settings);
    fprintf(out, "    optimizer = torch.optim.%s, lr=%s)\n", optimizer->torch,
            format_exact(settings->update.rate).text);
    fputs("    for step in range(STEPS + 1):\n"
          "        batch = torch.randperm(TRAIN_ROWS)[:BATCH]\n"
          "        loss = loss_of(forward(x[batch]), y[batch])\n"
          "        if step % EVERY == 0:\n"
          "            print(f\"step {step} loss {loss.item():.7g}\")\n",
          out);
    write_update(out, &settings->update);
    if (run->dataset->test_rows == 0)
        return;
    fputs("    model.eval()\n    z, wanted = forward(x[TRAIN_ROWS:]).detach(), "
          "y[TRAIN_ROWS:].flatten()\n",
          out);
    fputs(run->graph->problem.regression
              ? "    print(f\"test R2 {1 - F.mse_loss(z[:, 0], wanted) / "
                "wanted.var(correction=0):.3f}\")\n"
              : "    print(f\"test accuracy {(z.argmax(1) == wanted).float().mean():.1%}\")\n",
          out);
}

static void write_image_rows(FILE *out, const Run *run) {
    const Dataset *dataset = run->dataset;
    const char *source = run->settings.data.source;
    fputs(
        "    import gzip\n    from pathlib import Path\n\n    def read(kind: str, header: int) -> "
        "Tensor:\n        files = [path for part in (\"train\", \"t10k\") for path in sorted(Path(",
        out);
    write_python_string(out, choice_find(data_choice, source) >= 0 ? fashion_folder : source);
    fprintf(out,
            ").glob(f\"{part}-{kind}*\"))[:1]]\n"
            "        raw = [gzip.decompress(path.read_bytes()) if path.suffix == \".gz\" else "
            "path.read_bytes() for path in files]\n"
            "        return torch.frombuffer(bytearray(b\"\".join(part[header:] for part in raw)), "
            "dtype=torch.uint8)\n\n"
            "    images, labels = read(\"images\", 16).view(-1, %d)[:%d], read(\"labels\", "
            "8)[:%d].unique(return_inverse=True)[1]\n"
            "    return torch.cat([(images.float() - %.8g) * %.8g, labels[:, None]], "
            "1)[torch.randperm(len(labels))]\n",
            dataset->table->features, dataset->table->rows, dataset->table->rows,
            (double)dataset->offsets[0], (double)dataset->factors[0]);
}

// Reading a table as people save them is gradfall's job, and is not written again in Python.
static void write_rows_from_gradfall(FILE *out, const Settings *settings) {
    fputs("    import subprocess\n\n    command = [\"gradfall\", \"export\", \"data\"", out);
    for (int i = 0; setting_choice(i); i++) {
        const Setting *setting = &setting_table[i];
        bool shapes_data = setting->effect == LOADS_DATA || setting == setting_named("seed") ||
                           setting == setting_named("model") || setting == setting_named("length");
        char *value = value_text(settings, setting);
        if (shapes_data && setting_is_off_default(settings, setting)) {
            fprintf(out, ", \"--%s\", ", setting->choice.name);
            write_python_string(out, value);
        }
        free(value);
    }
    fputs("]\n    lines = subprocess.run(command, stdout=subprocess.PIPE, "
          "check=True).stdout.splitlines()[1:]\n"
          "    return torch.tensor([[float(cell) for cell in line.split(b\",\")] for line in "
          "lines])\n",
          out);
}

static void write_rows(FILE *out, const Run *run) {
    const Dataset *dataset = run->dataset;
    const Table *table = dataset->table;
    fputs("\n\ndef read_rows() -> Tensor:\n    \"\"\"The scaled inputs and then the target. The "
          "training rows come first.\"\"\"\n",
          out);
    if (table->pixels) {
        write_image_rows(out, run);
    } else if ((double)table->rows * (table->symbols ? table->length : table->features) >
               MOST_NUMBERS_INLINE) {
        write_rows_from_gradfall(out, &run->settings);
    } else {
        fputs("    return torch.tensor([", out);
        for (int i = 0; i < table->rows; i++) {
            fputs(i ? ",[" : "[", out);
            write_data_row(out, dataset, dataset->rows[i]);
            fputc(']', out);
        }
        fputs("]).float()\n", out);
    }
}

void write_pytorch(FILE *out, const void *context) {
    const Exported *exported = context;
    const Run *run = exported->timeline->run;
    fputs("\"\"\"A network and its training, exported from gradfall.\n\n"
          "    python script.py [WEIGHTS.safetensors]\n\n"
          "PyTorch draws its own weights and batches. With --save-weights' file and one whole "
          "batch, the losses agree.\n",
          out);
    if (exported->timeline->applied > 0)
        fputs("The run had changes on its way. This trains from the start with the settings that "
              "it ended with.\n",
              out);
    if (run->settings.net.kink != 0)
        fputs("PyTorch has no kink setting: at a corner it uses the slope on the left.\n", out);
    fprintf(out,
            "\"\"\"\n\nimport os\nimport sys\n\nimport torch\nimport torch.nn.functional as "
            "F\nfrom torch import Tensor, nn\n\n"
            "STEPS, EVERY, BATCH, TRAIN_ROWS = %" PRId64 ", %" PRId64
            ", %d, %d\ntorch.manual_seed(%d)\n\n",
            exported->steps, exported->every, run_batch_size(run), run->dataset->train_rows,
            run->settings.seed);
    write_python_model(out, run);
    write_loss(out, run);
    write_python_init(out, run);
    write_pretraining(out, run);
    write_training(out, run);
    write_rows(out, run);
    fputs("\n\nif __name__ == \"__main__\":\n    train(read_rows(), "
          "os.path.expanduser(sys.argv[1]) if sys.argv[1:] else None)\n",
          out);
}
