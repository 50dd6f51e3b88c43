#!/usr/bin/env python3
"""Compiles random programs with glslang and glslc, as they are and on the drop-in's libraries.

Each output must be valid, and must compute what the stock tool's does.
"""

import argparse
import importlib
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GLSLANG = ["glslang", "--quiet", "--target-env", "vulkan1.3", "-S", "comp"]
GLSLC = ["glslc", "--target-env=vulkan1.3", "-fshader-stage=comp"]
GLSLANG_HLSL = [*GLSLANG, "-D", "-e", "main"]
WAYS = {
    "glsl": [
        [*GLSLANG, "-Os", "--spirv-val"],
        [*GLSLC, "-O"],
        [*GLSLANG, "-Os", "-g0", "--spirv-dis"],
        [*GLSLC, "-Os"],
        [*GLSLC, "-O", "-S"],
    ],
    "hlsl": [
        [*GLSLANG_HLSL, "--spirv-val"],
        [*GLSLC, "-x", "hlsl", "-O"],
        [*GLSLANG_HLSL, "-Os", "-g0", "--spirv-dis"],
        [*GLSLC, "-x", "hlsl", "-Os", "-S"],
    ],
}


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout


def compile_with(prefix, stock, way, text, output):
    source = output.with_suffix(".txt")
    source.write_text(text)
    printed = run(prefix / "bin" / way[0], *way[1:], source, "-o", output)
    assert "--spirv-dis" not in way or "OpEntryPoint" in printed
    if "-S" in way and way[0] == "glslc":
        run(stock / "bin/spirv-as", "--target-env", "vulkan1.3", output, "-o", output)
    run(stock / "bin/spirv-val", "--target-env", "vulkan1.3", output)
    return output


def compare(options, swapped, language, number, way, name):
    """What went wrong, or None."""
    if language == "hlsl":  # SPIRV-Tools leaves most of these illegal, so it gets a legal twin
        text, stock_text = importlib.import_module("lib.hlsl").twins(str(number), options.size)
    else:
        text = stock_text = importlib.import_module("lib.programs").program(str(number), options.size)
    try:
        theirs = compile_with(options.stock, options.stock, way, stock_text, swapped / f"theirs-{name}.spv")
        ours = compile_with(swapped, options.stock, way, text, swapped / f"ours-{name}.spv")
        assert theirs.read_bytes() != ours.read_bytes(), "the drop-in did not run"
        run(options.tools / "behave", "--pair", theirs, ours, "--exact")
    except subprocess.CalledProcessError as error:
        return f"{language} program {number}, {' '.join(way)}: {Path(error.cmd[0]).name}: {error.output.strip()}"
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("stock", type=Path, help="a prefix with glslang, shaderc and SPIRV-Tools")
    parser.add_argument("tools", type=Path, help="the folder with behave and its generators of programs")
    parser.add_argument("--glsl", type=int, default=50, help="how many programs")
    parser.add_argument("--hlsl", type=int, default=8)
    parser.add_argument("--size", type=int, default=2)
    parser.add_argument("--every-way", action="store_true", help="otherwise the programs take the ways in turn")
    options = parser.parse_args()
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(options.tools))
    cases = [
        (language, number, way, f"{language}-{number}-{index}")
        for language, ways in WAYS.items()
        for number in range(getattr(options, language))
        for index, way in enumerate(ways)
        if options.every_way or index == number % len(ways)
    ]
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        swapped = Path(folder) / "swapped"
        run(ROOT / "tools/swap_libraries.sh", options.build, options.stock, swapped)
        faults = [compare(options, swapped, *cases[0])]  # alone, as behave installs its driver on first use
        faults += pool.map(lambda case: compare(options, swapped, *case), cases[1:])
    faults = list(filter(None, faults))
    # Mesa crashes on about one random program in a hundred, whoever compiled it, and behave excuses as many.
    crashes = [fault for fault in faults if "behave: the driver failed" in fault][: len(cases) // 100 + 1]
    print(
        *faults,
        f"{len(cases) - len(faults)} of {len(cases)} outputs are valid and agree with the stock tools'",
        sep="\n",
    )
    return int(len(faults) > len(crashes))


if __name__ == "__main__":
    raise SystemExit(main())
