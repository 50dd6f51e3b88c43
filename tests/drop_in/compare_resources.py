#!/usr/bin/env python3
"""Checks that the flags which change resources give the interface that SPIRV-Tools gives."""

import argparse
import json
import re
import struct
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

OP_NAME, OP_DECORATE, BLOCK, BINDING = 5, 71, 2, 33
MATRIX, IMAGE, SAMPLED_IMAGE, ARRAY, RUNTIME_ARRAY = 24, 25, 27, 28, 29

# Flags, and an opcode without which they have nothing to do. BLOCK stands for the name of a block.
RUNS = [
    (["--descriptor-scalar-replacement"], ARRAY),
    (["--descriptor-array-scalar-replacement"], ARRAY),
    (["--descriptor-composite-scalar-replacement"], ARRAY),
    (["--legalize-multidim-array"], ARRAY),
    (["--split-combined-image-sampler"], SAMPLED_IMAGE),
    (["--split-combined-image-sampler", "--resolve-binding-conflicts"], SAMPLED_IMAGE),
    (["--resolve-binding-conflicts"], OP_DECORATE),
    (["--convert-to-sampled-image=0:0 0:1 1:0"], IMAGE),
    (["--struct-packing=BLOCK:std140"], OP_NAME),
]


def instructions(path):
    data = path.read_bytes()
    words, at = struct.unpack(f"<{len(data) // 4}I", data[: len(data) // 4 * 4]), 5
    while at < len(words) and words[at] >> 16:
        yield words[at] & 0xFFFF, words[at + 1 : at + (words[at] >> 16)]
        at += words[at] >> 16


def survey(path):
    """The opcodes of a module that has bindings, and the name of a block to pack."""
    found = list(instructions(path))
    opcodes = {opcode for opcode, _ in found}
    decorations = [operands[:2] for opcode, operands in found if opcode == OP_DECORATE]
    if all(decoration[1:] != (BINDING,) for decoration in decorations):
        return set(), ""
    names = [o[1:] for opcode, o in found if opcode == OP_NAME and (o[0], BLOCK) in decorations]
    # SPIRV-Tools stops packing at a matrix, and does not align a runtime array.
    if not names or opcodes & {MATRIX, RUNTIME_ARRAY}:
        return opcodes, ""
    return opcodes, struct.pack(f"<{len(names[-1])}I", *names[-1]).split(b"\0")[0].decode(errors="replace")


def describe(binding):
    offsets = [member["offset"] for member in binding.get("block", {}).get("members", [])]
    return [binding[key] for key in ("set", "binding", "name", "type", "count")] + offsets


def interfaces(build, folder):
    """By file name: the bindings, and the locations of each entry point."""
    command = [build / "spvkit", "reflect", "--format", "json", folder]
    found = {}
    for line in subprocess.run(command, capture_output=True, check=False).stdout.splitlines():
        module = json.loads(line)
        if "bindings" not in module:
            continue
        locations = [
            sorted(str(variable.get("location")) for variable in entry[side])
            for entry in module["entry_points"]
            for side in ("inputs", "outputs")
        ]
        found[Path(module["file"]).name] = sorted(str(describe(b)) for b in module["bindings"]), locations
    return found


def succeeds(*command):
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def compare(build, reference, flags, modules, scratch):
    """Gives the number of faults. Only a valid output of SPIRV-Tools is held against ours."""
    ours, theirs = scratch / "ours", scratch / "theirs"
    ours.mkdir()
    theirs.mkdir()

    def run_both(index):
        path, block = modules[index]
        own_flags, name = [flag.replace("BLOCK", block) for flag in flags], f"{index}.spv"
        if succeeds(reference / "bin/spirv-opt", *own_flags, path, "-o", theirs / name):
            succeeds(build / "compat/spirv-opt", *own_flags, path, "-o", ours / name)
        else:
            (theirs / name).unlink(missing_ok=True)  # it writes its input

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(run_both, range(len(modules))))
    expected, actual, faults = interfaces(build, theirs), interfaces(build, ours), 0
    for name, interface in expected.items():
        if actual.get(name) != interface and succeeds(reference / "bin/spirv-val", theirs / name):
            print(f"{modules[int(Path(name).stem)][0]}:\n  ours   {actual.get(name)}\n  theirs {interface}")
            faults += 1
    print(f"{' '.join(flags)}: {len(expected)} modules, {faults} differ", flush=True)
    return faults + (not expected)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("reference", type=Path, help="where SPIRV-Tools is installed")
    parser.add_argument("folder", type=Path, help="of modules")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth module")
    parser.add_argument("--only", default="", help="a pattern for the flags to try")
    options = parser.parse_args()
    surveys = [(path, *survey(path)) for path in sorted(options.folder.rglob("*.spv"))[:: options.every]]
    faults = 0
    for flags, needed in RUNS:
        if not re.search(options.only, " ".join(flags)):
            continue
        packs = "BLOCK" in flags[0]
        modules = [(path, block) for path, opcodes, block in surveys if needed in opcodes and (block or not packs)]
        with tempfile.TemporaryDirectory() as scratch:
            faults += compare(options.build, options.reference, flags, modules, Path(scratch))
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
