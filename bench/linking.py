"""linking.py BUILD speed [REFERENCE] | linking.py BUILD growth: links a shader that comes in parts.

REFERENCE is the library of SPIRV-Tools; its spirv-link is looked for in ../bin, or else on the path.
"""

import random
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from growth import MOST_GROWTH
from shaders import function, prologue

# How many parts, and how many functions in each.
PROGRAMS = [(2, 3), (2, 400), (500, 3)]
GROWING = [(100, 1), (1000, 1)]
ROUNDS = 5
LEAST_SECONDS = 0.1  # of one timing


def part(index: int, function_count: int, chance: random.Random) -> str:
    """It exports a function that calls its own ones, and the export of the next lower part. Part 0 is the last."""
    names = [f"shade{i}" for i in range(function_count)]
    head = prologue(names).replace("OpCapability Shader\n", "OpCapability Shader\nOpCapability Linkage\n")
    linkage = f'OpDecorate %export LinkageAttributes "part{index}" Export\n'
    code = ""
    if index:
        linkage += f'OpDecorate %import LinkageAttributes "part{index - 1}" Import\n'
        code = "%import = OpFunction %vec4 None %shade_type\n%passed = OpFunctionParameter %vec4\nOpFunctionEnd\n"
    called = ["import", *names] if index else names
    code += "%export = OpFunction %vec4 None %shade_type\n%step0 = OpFunctionParameter %vec4\n%top = OpLabel\n"
    code += "".join(f"%step{i + 1} = OpFunctionCall %vec4 %{name} %step{i}\n" for i, name in enumerate(called))
    code += f"OpReturnValue %step{len(called)}\nOpFunctionEnd\n"
    code += "%main = OpFunction %void None %main_type\n%start = OpLabel\n%color = OpLoad %vec4 %input\n"
    code += "%shaded = OpFunctionCall %vec4 %export %color\nOpStore %output %shaded\nOpReturn\nOpFunctionEnd\n"
    text = head.replace("OpDecorate", linkage + "OpDecorate", 1) + code
    return text + "".join(function(name, chance) for name in names)


def write_parts(build: Path, folder: Path, part_count: int, function_count: int) -> list[Path]:
    chance = random.Random(1)
    paths = [folder / f"{index}.spv" for index in range(part_count)]
    for index, path in enumerate(paths):
        lines = part(index, function_count, chance).splitlines()
        if index < part_count - 1:
            lines = [line for line in lines if not line.startswith(("OpEntryPoint", "OpExecutionMode"))]
        command = [str(build / "spvkit"), "as", "--target-env", "vulkan1.1", "-o", str(path)]
        subprocess.run(command, input="\n".join(lines), text=True, check=True)
    return paths


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds(program: Path, paths: list[Path]) -> float:
    start, runs = children_seconds(), 0
    while children_seconds() - start < LEAST_SECONDS:
        subprocess.run([program, *paths, "-o", "-"], stdout=subprocess.DEVNULL, check=True)
        runs += 1
    return (children_seconds() - start) / runs


def speed(build: Path, folder: Path, library: str = "") -> int:
    theirs = shutil.which("spirv-link", path=Path(library).resolve().parents[1] / "bin" if library else None)
    print("\n| Link | spvkit, ms | SPIRV-Tools, ms | Ratio |\n|---|---:|---:|---:|")
    for part_count, function_count in PROGRAMS:
        paths = write_parts(build, folder, part_count, function_count)
        programs = [build / "compat/spirv-link", *([Path(theirs)] if theirs else [])]
        rounds = [[seconds(program, paths) for program in programs] for _ in range(ROUNDS)]
        best = [min(times) for times in zip(*rounds, strict=True)]
        size = sum(path.stat().st_size for path in paths) / part_count
        beside = f"{best[1] * 1e3:.1f} | {best[1] / best[0]:.1f}x" if theirs else " | "
        print(f"| {part_count} modules of {size / 1e3:.0f} KB | {best[0] * 1e3:.1f} | {beside} |", flush=True)
    return 0


def growth(build: Path, folder: Path) -> int:
    small, large = (seconds(build / "compat/spirv-link", write_parts(build, folder, *size)) for size in GROWING)
    holds = large / small <= MOST_GROWTH
    print(f"{'many_linked_modules':40} {large / small:6.1f}x  {'ok' if holds else 'FAILED'}")
    return not holds


def main(build: str, job: str, *rest: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        return speed(Path(build), Path(folder), *rest) if job == "speed" else growth(Path(build), Path(folder))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
