"""What is compared with PyTorch. A case is one row."""

from collections.abc import Callable
from typing import NamedTuple

# Every case starts from these. Of two values for one option, the last wins.
COMMON = "--batch all --samples 200 --steps 8 --every 2"
MLP = "--layers 8,8,6 --activation tanh --lr 0.1 --bias-sigma 0.2"
RECURRENT = "--width 8 --length 6 --lr 0.3"

# With no activation, the first loss goes as the product of the layers' variances.
WIDE = "--data wide.csv --layers 384,192 --activation linear --gain 3 --steps 0"


class Case(NamedTuple):
    options: str
    same_start: bool = True  # or the script draws its own weights
    same_score: bool = True  # with the same start, the test scores agree too
    tolerance: float = 1e-4  # of each loss, relative


def all_cases(choices: Callable[[str], list[str]]) -> list[Case]:
    """`choices` gives the names that the program accepts for a setting."""
    recurrent = [model for model in choices("model") if model != "mlp"]
    return [
        *(Case(f"{MLP} --optimizer {name} --lr 0.02") for name in choices("optimizer")),
        *(Case(f"{MLP} --activation {name}") for name in choices("activation")),
        *(Case(f"{MLP} --loss {name}") for name in choices("loss")),
        *(Case(f"{MLP} --norm {name}") for name in choices("norm")),
        *(Case(f"{MLP} --init {name} --sigma 0.5") for name in choices("init")),
        *(Case(f"{WIDE} --init {name}", same_start=False, tolerance=0.35) for name in choices("init")),
        Case(f"{MLP} --activation leaky-relu --slope 0.3"),
        Case(f"{MLP} --layer-activation 2:relu"),
        Case(f"{MLP} --residual on"),
        Case(f"{MLP} --residual on --branch-scale 0.3 --norm layer"),
        Case(f"{MLP} --freeze 1,out"),
        Case(f"{MLP} --freeze 2 --norm batch --optimizer momentum --l2 0.1"),
        Case(f"{MLP} --clip 0.05"),
        Case(f"{MLP} --l1 0.02"),
        Case(f"{MLP} --l2 0.2"),
        Case(f"{MLP} --l1 0.02 --l2 0.2 --clip 0.05 --optimizer nesterov"),
        Case(f"{MLP} --data wave"),
        Case(f"{MLP} --data plane --optimizer momentum"),
        Case(f"{MLP} --pretrain 10"),
        # An init with no chance in it lets the script's own pre-training be compared.
        Case(f"{MLP} --pretrain 10 --init constant --bias-sigma 0 --data plane", same_start=False),
        Case(f"{MLP} --pretrain 10 --init constant --bias-sigma 0 --data plane --activation sigmoid", same_start=False),
        *(Case(f"{RECURRENT} --model {model} --data recall") for model in recurrent),
        # On text a script scores every time step, and gradfall the last. At length 1 they are the same.
        *(Case(f"{RECURRENT} --model {model} --data text", same_score=False) for model in recurrent),
        *(Case(f"{RECURRENT} --model {model} --data text --length 1") for model in recurrent),
        *(Case(f"{RECURRENT} --model {model} --optimizer adam --lr 0.02 --clip 0.1 --l2 0.01") for model in recurrent),
        Case(f"{MLP} --data table.csv --target kind"),
        Case(f"{MLP} --data table.csv --target size"),
        Case(f"{MLP} --data wide.csv --lr 0.01"),
        # A script splits images in its own way, so none are held back.
        Case(f"{MLP} --data images --test-split 0", same_score=False),
        Case("--weights foreign.safetensors --activation relu --lr 0.1"),
    ]
