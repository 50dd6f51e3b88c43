#!/usr/bin/env python3
"""Sums up gcov's counts for the library, and fails if the tests reach too few of its lines."""

import argparse
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

LEAST_PERCENT = 90
SOURCES = Path(__file__).resolve().parent.parent / "src"


def reached_lines(gcov: str, build: Path) -> dict[Path, dict[int, bool]]:
    """For each line of code, whether it ran. A header's lines count once, however often it is included."""
    notes = sorted(build.glob("CMakeFiles/spvkit_objects.dir/**/*.gcno"))
    output = subprocess.run([gcov, "--json-format", "--stdout", *notes], check=True, capture_output=True, text=True)
    files: dict[Path, dict[int, bool]] = defaultdict(lambda: defaultdict(bool))
    for unit in map(json.loads, output.stdout.splitlines()):
        for file in unit["files"]:
            path = (Path(unit["current_working_directory"]) / file["file"]).resolve()
            if SOURCES in path.parents:
                for line in file["lines"]:
                    files[path][line["line_number"]] |= line["count"] > 0
    return files


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build with --coverage, whose tests have run")
    parser.add_argument("--gcov", default="gcov")
    parser.add_argument("--lines", action="store_true", help="list the lines that did not run")
    arguments = parser.parse_args()
    files = reached_lines(arguments.gcov, arguments.build)
    for path, lines in sorted(files.items()):
        missed = [number for number, ran in sorted(lines.items()) if not ran]
        share = 100 * (1 - len(missed) / len(lines))
        if share < LEAST_PERCENT or (arguments.lines and missed):
            print(f"{share:5.1f}%  {path.relative_to(SOURCES.parent)}", *(missed if arguments.lines else ()))
    total = sum(map(len, files.values()))
    percent = 100 * sum(sum(lines.values()) for lines in files.values()) / max(total, 1)
    print(f"{percent:5.1f}%  of the library's {total} lines; at least {LEAST_PERCENT}% is required")
    return percent < LEAST_PERCENT


if __name__ == "__main__":
    sys.exit(main())
