"""Prints the table of reference cases in test_recurrent.c, from PyTorch in float64."""

import torch
from torch import nn

SYMBOLS, WIDTH, STEPS, EXAMPLES = 3, 5, 7, 4


def wave(rows, columns, phase):
    return 0.6 * torch.sin(phase + 1.3 * torch.arange(rows * columns, dtype=torch.float64) ** 1.1).reshape(rows, columns)


for kind in (nn.RNN, nn.LSTM):
    for every_step in (False, True):
        cell, head = kind(SYMBOLS, WIDTH).double(), nn.Linear(WIDTH, SYMBOLS).double()
        joined = wave(len(cell.weight_hh_l0), WIDTH + SYMBOLS, 0)
        cell.weight_hh_l0.data, cell.weight_ih_l0.data = joined[:, :WIDTH].clone(), joined[:, WIDTH:].clone()
        cell.bias_ih_l0.data, cell.bias_hh_l0.data = wave(1, len(joined), 1)[0], 0 * cell.bias_hh_l0
        head.weight.data, head.bias.data = wave(SYMBOLS, WIDTH, 2), wave(1, SYMBOLS, 3)[0]
        symbols = torch.tensor([[(t * t + e * (t + 1)) % SYMBOLS for e in range(EXAMPLES)] for t in range(STEPS + 1)])
        scores = head(cell(nn.functional.one_hot(symbols[:-1]).double())[0])
        first = 0 if every_step else STEPS - 1
        loss = nn.functional.cross_entropy(scores[first:].flatten(0, 1), symbols[first + 1:].flatten())
        loss.backward()
        gradients = [torch.cat([cell.weight_hh_l0.grad, cell.weight_ih_l0.grad], 1), cell.bias_ih_l0.grad[None],
                     head.weight.grad, head.bias.grad[None]]
        figures = [f"{{{g.norm():.7g}, {(g * wave(*g.shape, 4)).sum():.7g}}}" for g in gradients]
        print(f"    {{MODEL_{kind.__name__}, {str(every_step).lower()}, {loss:.7g}, {{{', '.join(figures)}}}}},")
