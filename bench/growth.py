"""growth.py BUILD [SHAPE...]: runs every command on each shape at two sizes, and fails on what is not linear."""

import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import optimizer_shapes  # noqa: F401 (it adds to VALID)
from shapes import INVALID, VALID

SIZES = (4_000, 40_000)
MOST_GROWTH = 25  # ten is linear, a hundred is quadratic, and the rest is room for caches
NOISE_SECONDS = 0.004  # a shorter run counts as this long
BASE_BYTES, BYTES_PER_BYTE = 16 << 20, 16

FRAGMENT = Path(__file__).parents[1] / "tests/modules/wasteful.spvasm"

# MODULE and TEXT stand for the shape's two forms, and OTHER and OTHER_TEXT for those of a smaller one.
COMMANDS = [
    "as --preserve-numeric-ids TEXT -o MODULE",
    "val --target-env vulkan1.3 MODULE",
    "val --target-env vulkan1.3 --strict MODULE",
    "val --target-env vulkan1.3 --spec 0=2 MODULE",
    "val --target-env vulkan1.3 --strict --max-errors 0 MODULE",
    "val --target-env vulkan1.3 --max-errors 0 --format sarif TEXT",
    "val --target-env auto MODULE",
    "val --before-hlsl-legalization --relax-struct-store MODULE",
    "dis MODULE",
    "dis --comment --nested-indent --reorder-blocks MODULE",
    "reflect MODULE",
    "reflect --format json MODULE",
    "specialize MODULE -o -",
    "pipeline MODULE",
    "pipeline --all-bindings --format json MODULE",
    "requires MODULE",
    "val --device vulkan1.3 --max-errors 0 MODULE",
    "pipeline --device vulkan1.3 MODULE",
    "cfg --instructions MODULE",
    "edit --no-validate --strip all --trim-capabilities --canonical-ids MODULE -o -",
    "edit --ignore-missing --shift-set 0=1 --rebind b=9:9 --relocate in:0=1 --relocate out:0=1 MODULE -o -",
    "edit --keep-entry main --rename-entry main=other MODULE -o -",
    "edit --apply flatten-decorations --apply remove-duplicates --apply trim-interfaces MODULE -o -",
    "edit --apply drop-output-stores=1: --apply shorten-inputs --apply shorten-outputs MODULE -o -",
    "edit --apply split-interface --apply relax-floats --apply relaxed-to-half --apply amd-to-khr MODULE -o -",
    "edit --apply upgrade-memory-model --apply spread-volatile --apply untyped-pointers MODULE -o -",
    "edit --apply maximal-reconvergence=add --apply wrap-kills --apply allow-inlining"
    " --apply reduce-strength MODULE -o -",
    "opt -Os --pipeline MODULE FRAGMENT -o FOLDER",
    "edit --apply switch-on-indexes --apply split-resources MODULE -o -",
    "edit --apply split-samplers --apply resolve-binding-conflicts --apply combine-samplers=0:1 MODULE -o -",
    "edit --apply clamp-indexes --apply split-resource-structs --apply pack-struct=b:scalar MODULE -o -",
    "edit --apply flatten-resource-arrays --apply mend-pointer-types --apply copy-pointer-arguments MODULE -o -",
    "edit --apply mend-interpolants --apply place-interlocks --apply mend-forward-references"
    " --apply replace-invalid-opcodes --apply split-resource-arrays MODULE -o -",
    "link --create-library --allow-partial-linkage MODULE -o -",
    "link --allow-pointer-mismatch MODULE MODULE -o -",
    "reduce --test true --jobs 1 --max-tests 3 MODULE -o -",
    "opt MODULE -o -",
    "opt -Os --freeze --report --no-validate MODULE -o -",
    "sources MODULE",
    "lint MODULE",
    "as OTHER_TEXT -o OTHER",
    "diff MODULE MODULE",
    "diff OTHER MODULE",
    "diff --interface OTHER MODULE",
]


@dataclass
class Run:
    code: int
    seconds: float
    peak_bytes: int
    input_bytes: int


def measure(build: Path, command: str, stem: Path) -> Run:
    files = {"MODULE": stem.with_suffix(".spv"), "TEXT": stem.with_suffix(".spvasm")}
    files |= {"FRAGMENT": FRAGMENT, "FOLDER": stem.with_suffix(".out")}
    files |= {"OTHER": stem.with_suffix(".other.spv"), "OTHER_TEXT": stem.with_suffix(".other.spvasm")}
    words = [str(files.get(word, word)) for word in command.split()]
    code, seconds, peak = subprocess.check_output([build / "bench/measure", build / "spvkit", *words]).split()
    inputs = [files[word] for word in command.partition(" -o ")[0].split() if word in files]
    return Run(int(code), float(seconds), int(peak), sum(path.stat().st_size for path in inputs))


def growth(small: Run, large: Run) -> float:
    return large.seconds / max(small.seconds, NOISE_SECONDS)


def fault(name: str, command: str, small: Run, large: Run) -> str:
    """What is wrong with a pair of runs, or nothing."""
    allowed = (BASE_BYTES + BYTES_PER_BYTE * large.input_bytes) * (2 if command.startswith("opt") else 1)
    codes: tuple[int, ...] = (int(name in INVALID),) if command == COMMANDS[1] else (0, 1)
    if "--spec" in command:
        codes += (2,)  # the shape has no such constant
    if "--interface" in command or (command.startswith("diff") and name in INVALID):
        codes += (2,)  # diff's code for a module that is past a limit
    if growth(small, large) > MOST_GROWTH:
        return f"{small.seconds:.3f} s grows to {large.seconds:.3f} s"
    if large.code not in codes:
        return f"exit code {large.code}"
    if large.peak_bytes > allowed:
        return f"takes {large.peak_bytes / 1e6:.0f} MB, and may take {allowed / 1e6:.0f}"
    return ""


def try_shape(build: Path, name: str, folder: Path) -> bool:
    stems = [folder / str(size) for size in SIZES]
    for size in SIZES:
        (folder / f"{size}.spvasm").write_text({**VALID, **INVALID}[name](size))
        (folder / f"{size}.other.spvasm").write_text({**VALID, **INVALID}[name](size * 3 // 4))
    faults, worst = [], 0.0
    for command in COMMANDS:
        small, large = (measure(build, command, stem) for stem in stems)
        if large.code >= 0 and growth(small, large) > MOST_GROWTH:  # once more, in case it was the machine
            small, large = (measure(build, command, stem) for stem in stems)
        worst = max(worst, growth(small, large))
        if problem := fault(name, command, small, large):
            faults.append(f"  {command}: {problem}")
    print(f"{name:40} {worst:6.1f}x  {'FAILED' if faults else 'ok'}", *faults, sep="\n", flush=True)
    return not faults


def main(build: str, *names: str) -> int:
    print(f"{'Shape':40} Worst growth of CPU time at ten times the size")
    with tempfile.TemporaryDirectory() as folder:
        results = [try_shape(Path(build).resolve(), name, Path(folder)) for name in names or [*VALID, *INVALID]]
    return not all(results)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
