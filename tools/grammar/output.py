"""What every table generator shares: its command line, and writing or checking its files."""

import argparse
import sys
import textwrap
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def wrapped(items: Iterable[object]) -> str:
    """The items of a C initializer, filled into lines."""
    return textwrap.fill(" ".join(f"{item}," for item in items), 110, initial_indent="  ", subsequent_indent="  ")


def run_generator(description: str | None, generate: Callable[[Path, Path], dict[str, str]]) -> int:
    """`generate` takes the registry folder and the project's root, and gives each file's text by its path."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("registry", type=Path)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if a file is out of date")
    options = parser.parse_args()
    stale = False
    for name, text in generate(options.registry, ROOT).items():
        path = ROOT / name
        if path.exists() and path.read_text() == text:
            continue
        if options.check:
            print(f"{name} is out of date", file=sys.stderr)
            stale = True
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
    return int(stale)
