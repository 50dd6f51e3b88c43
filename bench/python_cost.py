"""python_cost.py LOOP FOLDER: what validating from Python costs, beside the C library.

LOOP is python_cost.c as a shared library. The package spvkit must be installed.
"""

import ctypes
import functools
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import spvkit

ROUNDS = 15
LARGE = 64 << 10
MOST_RATIO = 2

Module = tuple[bytes, str]  # with its environment


class CModule(ctypes.Structure):
    _fields_ = (("data", ctypes.c_char_p), ("size", ctypes.c_size_t), ("env", ctypes.c_size_t))


def validate_all(modules: list[Module]) -> int:
    return sum(spvkit.validate(data, env=env).valid for data, env in modules)


def best_seconds(clock: Callable[[], float], *sides: Callable[[], int]) -> list[float]:
    """The sides take turns, and must agree."""
    best = [float("inf")] * len(sides)
    for _ in range(ROUNDS):
        answers = set()
        for index, side in enumerate(sides):
            start = clock()
            answers.add(side())
            best[index] = min(best[index], clock() - start)
        if len(answers) > 1:
            raise SystemExit("the sides disagree on how many modules are valid")
    return best


def compare(title: str, modules: list[Module], loop: ctypes.CDLL) -> float:
    listed = (CModule * len(modules))(
        *(CModule(data, len(data), spvkit.ENVIRONMENTS.index(env)) for data, env in modules)
    )
    in_c = functools.partial(loop.validate_all, listed, ctypes.c_size_t(len(modules)))
    c, python = best_seconds(time.process_time, in_c, lambda: validate_all(modules))
    print(f"| {title} | {len(modules)} | {1e3 * c:.1f} | {1e3 * python:.1f} | {python / c:.2f} |")
    return python / c


def compare_threads(job: str, work: Callable[[Module], int], modules: list[Module]) -> None:
    cores = os.cpu_count() or 1
    with ThreadPoolExecutor(cores) as pool:
        alone, pooled = best_seconds(
            time.perf_counter, lambda: sum(map(work, modules)), lambda: sum(pool.map(work, modules))
        )
    print(f"{job}, larger modules: {cores} threads are {alone / pooled:.2f} times as fast as one")


def main() -> int:
    loop = ctypes.CDLL(sys.argv[1])
    files = [path.read_bytes() for path in sorted(Path(sys.argv[2]).rglob("*.spv"))]
    modules = [(data, spvkit.validate(data, env="auto").chosen_env or "spv1.6") for data in files]
    valid = [module for module in modules if validate_all([module])]
    larger = [module for module in valid if len(module[0]) >= LARGE]
    print("| Modules | Count | C, ms | Python, ms | Ratio |\n|---|---:|---:|---:|---:|")
    ratio = compare("all", modules, loop)
    for title, part in (
        ("valid, under 64 KiB", [module for module in valid if len(module[0]) < LARGE]),
        ("valid, larger", larger),
        ("invalid", [module for module in modules if not validate_all([module])]),
    ):
        if part:
            compare(title, part, loop)
    if larger:
        compare_threads("validate", lambda module: validate_all([module]), larger)
        compare_threads("optimize", lambda module: len(spvkit.optimize(module[0], env=module[1]).module), larger)
    return int(ratio > MOST_RATIO)


if __name__ == "__main__":
    raise SystemExit(main())
