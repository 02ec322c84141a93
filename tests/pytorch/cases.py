"""What is compared with PyTorch. A case is one row."""

from collections.abc import Callable
from typing import NamedTuple

from fixtures import ODD_NAME

# Every case starts from these. Of two values for one option, the last wins.
COMMON = "--batch all --samples 200 --steps 8 --every 2"
MLP = "--layers 8,8,6 --activation tanh --lr 0.1 --bias-sigma 0.2"
RECURRENT = "--width 8 --length 6 --lr 0.3"

# With no activation, the first loss goes as the product of the layers' variances.
WIDE = "--data wide.csv --layers 384,192 --activation linear --gain 3 --steps 0"

# A start with no chance in it, so that the script's own can be compared.
FIXED = "--layers 4,4,4 --activation tanh --lr 0.1 --init identity --bias 0.1"

# Files that gradfall saves for the cases.
SAVED = {"own.safetensors": f"{MLP} --norm batch --residual on --activation prelu --dropout 0.2"}

CHANGES = [
    "--at 0:activation=relu",
    "--at 0:data=moons",
    "--at 3:activation=relu",
    "--at 8:activation=relu",
    "--at 3:lr=0.5 --optimizer momentum",
    "--at 3:optimizer=adam --at 5:optimizer=adam",
    "--at 2:loss=mse --at 4:clip=0.01 --at 6:l2=0.3",
    "--at 2:residual=on --at 5:nudge=2,out",
    "--at 2:norm=batch --at 4:norm=none --at 5:norm=layer --at 7:norm=batch --optimizer adam --lr 0.02 --loss mse",
    "--at 2:set-weight=2:3:1=2.5,out:2:bias=-1 --at 4:set-weight=1:1:1=3 --at 4:nudge=1 --residual on",
    "--at 2:freeze=1 --at 5:freeze=2 --optimizer adam --lr 0.02",
    "--at 3:weights=foreign.safetensors --at 3:activation=relu",
    "--at 3:init=identity --at 3:bias-sigma=0 --at 3:depth=2 --optimizer momentum",
]


class Case(NamedTuple):
    options: str
    same_start: bool = True  # or the script draws its own weights
    same_score: bool = False  # the test scores agree even so, as there is no chance in the start
    tolerance: float = 1e-4  # of each loss, relative
    compare: str = "all"  # or only the "last" loss, the sum over an "epoch", or the "outcome"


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
        Case(f"{MLP} --features x1,x2^2,x1*x2,sin-x2"),
        Case(f"{MLP} --add-point 2,-1:2 --at 0:add-point=-3,3:1"),
        *(Case(f"{RECURRENT} --model {model} --at 3:set-weight=1:2:3=2,1:2:10=-2,1:4:bias=1,out:1:2=1") for model in recurrent),
        Case(f"{MLP} --pretrain 10"),
        # An init with no chance in it lets the script's own pre-training be compared.
        Case(f"{MLP} --pretrain 10 --init constant --bias-sigma 0 --data plane", same_start=False),
        Case(f"{MLP} --pretrain 10 --init constant --bias-sigma 0 --data plane --activation sigmoid", same_start=False),
        *(Case(f"{RECURRENT} --model {model} --data recall") for model in recurrent),
        *(Case(f"{RECURRENT} --model {model} --data text") for model in recurrent),
        *(Case(f"{RECURRENT} --model {model} --data text --length 1") for model in recurrent),
        *(Case(f"{RECURRENT} --model {model} --optimizer adam --lr 0.02 --clip 0.1 --l2 0.01") for model in recurrent),
        Case(f"{MLP} --data table.csv --target kind"),
        Case(f"{MLP} --data table.csv --target size"),
        Case(f"{MLP} --data wide.csv --lr 0.01"),
        Case(f"{MLP} --data images --test-split 0"),
        Case("--weights foreign.safetensors --activation relu --lr 0.1"),
        Case(f"{MLP} --steps 7 --lr 1 --norm batch --freeze 1-3"),
        Case(f"{MLP} --freeze 1-3,out"),
        Case(f"{MLP} --data images"),
        Case(f"{MLP} --data images --samples 220 --seed 5 --scale unit"),
        Case(f"{MLP} --data letters --samples 230"),
        Case(f"{MLP} --data table.csv --target size --drop a --scale inputs --lr 0.01"),
        Case(f"{MLP} --data large.csv --samples 1000 --drop c1,c2 --keep c3 --scale inputs --lr 0.01"),
        Case(f"{MLP} --data {ODD_NAME} --target kind"),
        *(Case(f"{MLP} {changes}") for changes in CHANGES),
        *(Case(f"{MLP} --optimizer {name} --lr 0.02 --at 3:activation=prelu") for name in choices("optimizer")),
        *(Case(f"{RECURRENT} --model {model} --at 3:activation=prelu --at 5:freeze=1") for model in recurrent),
        *(Case(f"{RECURRENT} --model {model} --activation step --data text") for model in recurrent),
        Case(f"{RECURRENT} --model rnn --at 3:model=lstm --at 3:init=identity"),
        Case(f"{MLP} --lr 0 --batch 10 --test-split 0.5 --steps 9 --every 1", compare="epoch"),
        Case("--samples 1000 --batch 32 --steps 2000 --every 100 --at 300:activation=relu", tolerance=0.05, compare="outcome"),
        *(
            Case(options, same_start=False, same_score=True)
            for options in [
                f"{FIXED} --nudge 1,1,out --gain 1.5",
                f"{FIXED} --set-weight 1:3:2=0.7,2:1:bias=-1 --pretrain 3",
                f"{FIXED} --norm batch --pretrain 3 --freeze 1-3",
                *(f"{RECURRENT} --model {model} --init identity --gain 0.9 --nudge 1,out" for model in recurrent),
                "--weights foreign.safetensors --activation relu --lr 0.1 --nudge 1 --norm layer",
                "--weights logit.safetensors --activation tanh --lr 0.1",
                "--weights foreign-lstm.safetensors --activation tanh --length 6 --lr 0.3",
                "--weights own.safetensors --dropout 0",
                "--weights own.safetensors --dropout 0 --norm none --activation relu",
            ]
        ),
        # Dropout is off in pre-training, so chance has no part in the last loss.
        Case(f"{FIXED} --pretrain 20 --dropout 0.5 --lr 0 --steps 1 --at 1:dropout=0", same_start=False, compare="last"),
        # With no activation, the first loss follows the variance that LSUV gives z.
        Case("--model rnn --width 96 --length 2 --data text --scale none --activation linear --init lsuv --steps 0", same_start=False, tolerance=0.04),
    ]
