"""The files that the cases name, written into the working folder."""

import gzip
import random
import struct
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import nn

ODD_NAME = 'é"$run\\.csv'


def write_csv(path: str, rows: list[list]) -> None:
    Path(path).write_text("".join(",".join(map(str, row)) + "\n" for row in rows))


def write_tables(chance: random.Random) -> None:
    def numbers(count: int) -> list[float]:
        return [round(chance.gauss(0, 1), 3) for _ in range(count)]

    rows = [
        [a, 100 + 10 * b, chance.choice(["red", "green"]), round(a - b, 3), ["ash", "elm", "oak"][(a > 0) + (b > 0)]]
        for a, b in (numbers(2) for _ in range(200))
    ]
    write_csv("table.csv", [["a", "b", "colour", "size", "kind"], *rows])
    Path(ODD_NAME).write_text(Path("table.csv").read_text())
    write_csv("large.csv", [[f"c{i}" for i in range(129)], *(numbers(129) for _ in range(1100))])
    write_csv("wide.csv", [[f"c{i}" for i in range(129)], *(numbers(129) for _ in range(200))])


def write_images(chance: random.Random) -> None:
    folder = Path("images")
    folder.mkdir()
    for part, count in (("train", 200), ("t10k", 40)):
        pixels, labels = chance.randbytes(count * 12), bytes(chance.choices(range(3), k=count))
        (folder / f"{part}-images-idx3-ubyte").write_bytes(struct.pack(">4I", 0x803, count, 3, 4) + pixels)
        (folder / f"{part}-labels-idx1-ubyte").write_bytes(struct.pack(">2I", 0x801, count) + labels)
    # The same under EMNIST's names.
    Path("letters").mkdir()
    for path in folder.iterdir():
        name = f"letters/emnist-letters-{path.name.replace('t10k', 'test')}.gz"
        Path(name).write_bytes(gzip.compress(path.read_bytes()))


def write_foreign_weights() -> None:
    torch.manual_seed(1)
    model = nn.ModuleDict({"fc1": nn.Linear(2, 7), "fc2": nn.Linear(7, 5), "head": nn.Linear(5, 2)})
    save_file(model.state_dict(), "foreign.safetensors")
    model = nn.ModuleDict({"fc1": nn.Linear(2, 7, bias=False), "out": nn.Linear(7, 1)})
    save_file(model.state_dict(), "logit.safetensors")
    model = nn.ModuleDict({"encoder": nn.LSTM(4, 5), "fc": nn.Linear(5, 4)})
    save_file(model.state_dict(), "foreign-lstm.safetensors")


def write_fixtures() -> None:
    write_tables(random.Random(1))
    write_images(random.Random(2))
    write_foreign_weights()
