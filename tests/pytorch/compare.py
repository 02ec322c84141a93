"""Runs exported scripts, and compares what they print with gradfall's own records.

    python compare.py GRADFALL [WORD]

WORD picks the cases whose options hold it. All scripts run in this process, so PyTorch is imported once.
"""

import contextlib
import io
import json
import math
import os
import re
import runpy
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path
from unittest import mock

import torch
from cases import COMMON, SAVED, Case, all_cases
from fixtures import write_fixtures


class Mismatch(Exception):
    pass


def gradfall(arguments: str, status: int = 0) -> subprocess.CompletedProcess:
    done = subprocess.run(["gradfall", *arguments.split()], capture_output=True, text=True, check=False)
    if done.returncode != status:
        raise Mismatch(f"gradfall {arguments}: status {done.returncode}: {done.stderr}")
    return done


def train(options: str) -> list[dict]:
    return [json.loads(line) for line in gradfall(f"train {options} --format jsonl").stdout.splitlines()]


def choices(setting: str) -> list[str]:
    return gradfall(f"train --{setting} ?", status=2).stderr.split("Choose from:")[1].split()


def run_script(source: str, arguments: list[str]) -> str:
    Path("net.py").write_text(source)
    with mock.patch("sys.argv", ["net.py", *arguments]), contextlib.redirect_stdout(io.StringIO()) as printed:
        runpy.run_path("net.py", run_name="__main__")
    return printed.getvalue()


def compare_losses(printed: str, records: list[dict], tolerance: float) -> None:
    losses = {int(step): float(loss) for step, loss in re.findall(r"^step (\d+) loss (\S+)$", printed, re.MULTILINE)}
    if list(losses) != [record["step"] for record in records]:
        raise Mismatch(f"the steps differ:\n{printed}")
    start = records[0]["loss"]
    for record in records:
        got, want = losses[record["step"]], record["loss"]
        # A slow optimizer hardly moves the loss, so how far it has moved must agree as well.
        moved_alike = record is records[0] or math.isclose(got - losses[0], want - start, rel_tol=0.01, abs_tol=1e-6 * start)
        if not (math.isclose(got, want, rel_tol=tolerance) and moved_alike):
            raise Mismatch(f"step {record['step']}: PyTorch has {got}, and gradfall {want}")


def compare_score(printed: str, record: dict) -> None:
    name, want = ("accuracy", record["test_accuracy"]) if record["test_r2"] is None else ("R2", record["test_r2"])
    if want is None:
        if "test" in printed:
            raise Mismatch(f"a score with no test rows:\n{printed}")
        return
    found = re.search(rf"^test {name} (-?\d+\.(\d+))(%?)\n\Z", printed, re.MULTILINE)
    if not found:
        raise Mismatch(f"no test {name} at the end:\n{printed}")
    want *= 100 if found[3] else 1
    if abs(float(found[1]) - want) > 0.6 * 10 ** -len(found[2]):  # what printing rounds away
        raise Mismatch(f"test {name}: PyTorch has {found[1]}, and gradfall {want}")


def compare_all(printed: str, records: list[dict], case: Case) -> None:
    compare_losses(printed, records, case.tolerance)
    if case.same_start or case.same_score:
        compare_score(printed, records[-1])


def compare_last(printed: str, records: list[dict], case: Case) -> None:
    compare_losses(printed[printed.rindex("step") :], records[-1:], case.tolerance)


def compare_epoch(printed: str, records: list[dict], case: Case) -> None:
    """Where nothing is learned, the losses of an epoch have one sum in any order."""
    got = sum(float(loss) for loss in re.findall(r"loss (\S+)", printed))
    want = sum(record["loss"] for record in records)
    if not math.isclose(got, want, rel_tol=case.tolerance):
        raise Mismatch(f"an epoch's losses: PyTorch has {got}, and gradfall {want}")


def compare_outcome(printed: str, records: list[dict], case: Case) -> None:
    got, want = float(printed.split()[-1].rstrip("%")) / 100, records[-1]["test_accuracy"]
    if abs(got - want) > case.tolerance:
        raise Mismatch(f"test accuracy: PyTorch has {got}, and gradfall {want}")


COMPARISONS = {"all": compare_all, "last": compare_last, "epoch": compare_epoch, "outcome": compare_outcome}


def check(case: Case) -> None:
    options = f"{COMMON} {case.options}"
    records = train(options)
    if case.same_start:
        gradfall(f"train {options} --steps 0 --save-weights start.safetensors")
    printed = run_script(gradfall(f"export pytorch {options}").stdout, ["start.safetensors"] if case.same_start else [])
    COMPARISONS[case.compare](printed, records, case)


def passes(case: Case) -> bool:
    try:
        check(case)
    except Mismatch as mismatch:
        print(f"FAILED {case.options}\n  {mismatch}")
    except (Exception, SystemExit):  # noqa: BLE001 - a broken script may raise anything
        print(f"FAILED {case.options}\n{traceback.format_exc(limit=-2)}")
    else:
        return True
    return False


def main(program: str, word: str = "") -> int:
    torch.set_num_threads(1)
    target = Path(program).resolve()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        # A script for a large table calls gradfall by name.
        Path("gradfall").symlink_to(target)
        os.environ["PATH"] = folder + os.pathsep + os.environ["PATH"]
        write_fixtures()
        for name, options in SAVED.items():
            gradfall(f"train {COMMON} {options} --save-weights {name}")
        results = [passes(case) for case in all_cases(choices) if word in case.options]
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
