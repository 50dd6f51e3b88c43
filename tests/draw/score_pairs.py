#!/usr/bin/env python3
"""score_pairs.py BUILD FOLDER [--draw N]: optimizes each NAME.vert.spv and NAME.frag.spv as a pipeline.

A pair that fitted together must still do so. With --draw, every Nth pair is also drawn before and after.
"""

import argparse
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path


def run(*words: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(words, capture_output=True, text=True, check=False)


def compare_pictures(build: Path, before: list[Path], after: list[Path]) -> str:
    old = run(build / "tests/draw/draw", *before)
    if old.returncode:  # it needs more than the driver has, or than the program supplies
        return "cannot be drawn here"
    if run(build / "tests/draw/draw", *after).stdout != old.stdout:
        return "FAILED with other pixels"
    return "same pixels" if len(set(old.stdout.split())) > 1 else "same, but blank"


def try_pair(build: Path, pair: list[Path], out: Path, *, draws: bool, sizes: Counter[str]) -> str:
    spvkit = build / "spvkit"
    if run(spvkit, "pipeline", "--maintenance4", *pair).returncode:
        return "did not fit before"
    results = [out / path.name for path in pair]
    for name, flags in (("alone", []), ("together", ["--pipeline"])):
        if run(spvkit, "opt", *flags, "--target-env", "auto", *pair, "-o", out).returncode:
            return "FAILED to optimize"
        sizes[name] += sum(path.stat().st_size for path in results)
    if run(spvkit, "val", "--target-env", "auto", *results).returncode:
        return "FAILED to validate"
    for flags in (["--maintenance4"], []):
        if run(spvkit, "pipeline", *flags, *results).returncode > run(spvkit, "pipeline", *flags, *pair).returncode:
            return "FAILED to fit"
    return compare_pictures(build, pair, results) if draws else "still fits"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--draw", type=int, default=0, metavar="N")
    options = parser.parse_args()
    pairs = [
        [path, path.with_name(path.name.replace(".vert.", ".frag."))] for path in options.folder.rglob("*.vert.spv")
    ]
    outcomes: Counter[str] = Counter()
    sizes: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as out:
        for number, pair in enumerate(sorted(pair for pair in pairs if pair[1].exists())):
            draws = options.draw > 0 and number % options.draw == 0
            outcome = try_pair(options.build, pair, Path(out), draws=draws, sizes=sizes)
            outcomes[outcome] += 1
            if outcome.startswith("FAILED"):
                print(f"{pair[0]}: {outcome}", flush=True)
    for outcome, count in outcomes.most_common():
        print(f"{count:6} {outcome}")
    print(f"{sizes['alone']} bytes when optimized alone, and {sizes['together']} together")
    has_failed = any(outcome.startswith("FAILED") for outcome in outcomes)
    return int(has_failed or not outcomes["same pixels" if options.draw else "still fits"])


if __name__ == "__main__":
    sys.exit(main())
