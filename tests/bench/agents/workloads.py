"""Battle through the Python package, beside MAgent2's."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from measure import Bench, Row

HERE = Path(__file__).parent
UNIT = "thousand agent-steps/CPU s"


def python_of(bench: Bench) -> Path:
    return Path(os.environ.get("TICKFIELD_PYTHON", bench.build / "venv/bin/python"))


def has(bench: Bench, module: str) -> bool:
    python = python_of(bench)
    command = [python, "-c", f"import {module}"]
    if python.exists() and subprocess.run(command, capture_output=True).returncode == 0:
        return True
    print(f"battle: rows are left out, since {python} lacks {module}", file=sys.stderr)
    return False


def trial(bench: Bench, steps: int, *words: object) -> float:
    setup = ["env", f"PYTHONPATH={bench.build / 'python'}", "OPENBLAS_NUM_THREADS=1"]
    setup.append("OMP_NUM_THREADS=1")  # or MAgent2 takes every core
    steps = 3 if bench.quick else steps
    return float(bench.run(*setup, python_of(bench), HERE / "battle.py", steps, *words).output)


def battle(bench: Bench) -> Iterator[Row]:
    if not has(bench, "pettingzoo"):
        return
    if has(bench, "magent2"):
        for way, name in {"dicts": "parallel_env", "arrays": "vector_env"}.items():
            c, lua, rival = bench.in_turn(
                *(partial(trial, bench, 500, way, kinds) for kinds in ("c", "lua", "magent2"))
            )
            yield Row(f"Battle, {name}, C kinds", UNIT, c, rival, at_least=2)
            yield Row(f"Battle, {name}, Lua kinds", UNIT, lua, rival, at_least=1)
    two, one = bench.in_turn(*(partial(trial, bench, 1000, "threads", count) for count in (2, 1)))
    yield Row("Battle, two threads against one", "thousand agent-steps/s", two, one, at_least=1.7)
    (times,) = bench.in_turn(partial(trial, bench, 1000, "clone", "lua"))
    yield Row("Battle, clone()", "CPU ms", times, at_most=0.5)


WORKLOADS = [battle]
