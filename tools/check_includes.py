#!/usr/bin/env python3
"""Checks that includes point only the way that docs/architecture.md describes."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)

# The folders of src/, lowest first. Each may include itself and the rows before its own.
LAYERS = [
    ["base"],
    ["grammar"],
    ["binary", "fold"],
    ["module"],
    ["analysis"],
    ["text"],
    ["specialize"],
    ["report"],
    ["validate", "reflect", "lint", "sources", "ir"],
    ["rewrite"],
    ["build", "edit", "optimize", "link", "reduce", "diff", "device"],
]
LEVELS = {name: level for level, names in enumerate(LAYERS) for name in names}
PUBLIC_ONLY = ["include", "cli", "compat", "examples"]


def fault(layer: str | None, included: str) -> str | None:
    """Why a file of that layer, or one outside src/ for None, may not have this include."""
    target = included.split("/")[0]
    if ".." in included.split("/"):
        return "an include names its file from the top of an include folder"
    if layer is None:
        is_private = (ROOT / "src" / included).exists()
        return "only the public headers may be included here" if is_private else None
    if target == layer or not (ROOT / "src" / target).is_dir():
        return None
    return None if LEVELS.get(target, len(LAYERS)) < LEVELS[layer] else f"src/{layer} may not depend on src/{target}"


def faults_in(folder: Path, layer: str | None) -> Iterator[str]:
    for path in sorted(folder.rglob("*")):
        if path.suffix in (".c", ".h", ".def"):
            for included in INCLUDE.findall(path.read_text(encoding="utf-8")):
                if reason := fault(layer, included):
                    yield f"{path.relative_to(ROOT)}: {included}: {reason}"


def all_faults() -> Iterator[str]:
    for folder in sorted((ROOT / "src").iterdir()):
        if folder.name in LEVELS:
            yield from faults_in(folder, folder.name)
        else:
            yield f"src/{folder.name} has no place among the layers in {Path(__file__).name}"
    for name in PUBLIC_ONLY:
        yield from faults_in(ROOT / name, None)


def main() -> int:
    faults = list(all_faults())
    for line in faults:
        print(line, file=sys.stderr)
    return int(bool(faults))


if __name__ == "__main__":
    raise SystemExit(main())
