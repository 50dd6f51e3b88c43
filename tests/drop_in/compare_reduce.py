#!/usr/bin/env python3
"""compare_reduce.py BUILD REFERENCE FOLDER [SEED]: our spirv-reduce beside the reference's, on ten modules.

The test is that an opcode is still there. Ours must end valid and no larger, after fewer runs of the test.
"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

OPCODES = [
    "OpImageFetch",
    "OpImageSampleImplicitLod",
    "OpAtomicIAdd",
    "OpLoopMerge",
    "OpSwitch",
    "OpPhi",
    "OpKill",
    "OpControlBarrier",
    "OpMatrixTimesVector",
    "OpFunctionCall",
]
SIZES = range(3000, 12000)  # the reference takes minutes on larger ones
TEST = '#!/bin/sh\necho >>runs\n"{}" dis --raw-id "$1" | grep -qw {}\n'


def choose(spvkit, paths, opcode):
    for path in paths:
        text = subprocess.run([spvkit, "dis", path], capture_output=True, check=False).stdout
        if opcode.encode() in text.split() and not subprocess.call([spvkit, "val", path], stderr=subprocess.DEVNULL):
            return path
    sys.exit(f"no module has {opcode}")


def reduce(program, path, scratch):
    """The size of the result, and the runs of the test."""
    (scratch / "runs").write_text("")
    subprocess.run([program, path, "-o", "small.spv", "--", "./test"], cwd=scratch, capture_output=True, check=False)
    result = scratch / "small.spv"
    return (result if result.exists() else path).stat().st_size, (scratch / "runs").stat().st_size


def main(build, reference, folder, seed="1"):
    build, reference = Path(build).resolve(), Path(reference).resolve()
    paths = [path for path in sorted(Path(folder).resolve().rglob("*.spv")) if path.stat().st_size in SIZES]
    failures = 0
    print(f"{'Test':26} {'Bytes':>6} {'Ours':>6} {'Theirs':>6}  Runs of the test")
    for opcode in OPCODES:
        random.Random(seed + opcode).shuffle(paths)
        path = choose(build / "spvkit", paths, opcode)
        with tempfile.TemporaryDirectory() as name:
            scratch = Path(name)
            (scratch / "test").write_text(TEST.format(build / "spvkit", opcode))
            (scratch / "test").chmod(0o755)
            size, runs = reduce(build / "compat/spirv-reduce", path, scratch)
            is_valid = subprocess.call([reference / "bin/spirv-val", scratch / "small.spv"]) == 0
            (scratch / "small.spv").unlink()
            their_size, their_runs = reduce(reference / "bin/spirv-reduce", path, scratch)
        holds = is_valid and size <= their_size and runs < their_runs
        failures += not holds
        remark = "" if holds else f"FAILED on {path}"
        print(f"{opcode:26} {path.stat().st_size:6} {size:6} {their_size:6} {runs:5} {their_runs:5} {remark}")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
