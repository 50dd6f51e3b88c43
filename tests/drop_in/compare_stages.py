#!/usr/bin/env python3
"""Checks that the passes which change inputs, outputs and features leave the interface that SPIRV-Tools leaves.

Some of them have no flag there, so one C++ client runs on each side's libraries.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

PASSES = ["members", "inputs", "vertex-inputs", "outputs", "split", "half", "memory-model", "amd", "untyped"]


def apply_pass(client, libraries, name, modules, out):
    out.mkdir()
    done = 0
    while done < len(modules):
        lines = "".join(f"{number} {modules[number]}\n" for number in range(done, len(modules)))
        environment = {**os.environ, "LD_LIBRARY_PATH": str(libraries)}
        run = subprocess.run(
            [client, name, out], input=lines, env=environment, capture_output=True, text=True, check=False
        )
        done += max(1, len(run.stdout.split()))


def reports(build, command, folder):
    output = subprocess.run([build / "spvkit", command, "--format", "json", folder], capture_output=True, check=False)
    return {int(Path(module["file"]).stem): module for module in map(json.loads, output.stdout.splitlines())}


def interface(module):
    bindings = sorted(
        str([b.get(key) for key in ("set", "binding", "type", "count")]) for b in module.get("bindings", [])
    )
    return bindings, [
        sorted(
            str([variable.get(key) for key in ("location", "location_count", "component")]) for variable in entry[side]
        )
        for entry in module.get("entry_points", [])
        for side in ("inputs", "outputs")
    ]


def compare(options, client, name, modules, scratch):
    """Gives the number of faults. Only a valid output of SPIRV-Tools is held against ours."""
    ours, theirs = scratch / f"our-{name}", scratch / f"their-{name}"
    apply_pass(client, options.build.resolve() / "compat", name, modules, ours)
    apply_pass(client, options.reference / "lib", name, modules, theirs)
    expected, actual = reports(options.build, "reflect", theirs), reports(options.build, "reflect", ours)
    valid = [number for number, module in reports(options.build, "val", theirs).items() if module["valid"]]
    if name == "split":  # SPIRV-Tools splits a geometry shader's array of vertices too, into locations that overlap
        valid = [n for n in valid if all(entry["stage"] != "Geometry" for entry in expected[n]["entry_points"])]
    faults = [n for n in valid if n not in actual or interface(actual[n]) != interface(expected[n])]
    for number in faults:
        print(
            f"{modules[number]}:\n  ours   {interface(actual.get(number, {}))}\n  theirs {interface(expected[number])}"
        )
    print(f"{name}: {len(valid)} modules, {len(faults)} differ", flush=True)
    return len(faults) + (not valid)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("reference", type=Path, help="where SPIRV-Tools is installed")
    parser.add_argument("folder", type=Path, help="of modules")
    parser.add_argument("passes", nargs="*", default=PASSES)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth module")
    options = parser.parse_args()
    modules = sorted(options.folder.rglob("*.spv"))[:: options.every]
    with tempfile.TemporaryDirectory() as scratch:
        client, source = Path(scratch) / "apply_pass", Path(__file__).parent / "client/apply_pass.cpp"
        flags = [
            f"-I{options.reference}/include",
            f"-L{options.reference}/lib",
            f"-Wl,-rpath-link,{options.reference}/lib",
        ]
        subprocess.run(
            ["c++", "-std=c++17", source, *flags, "-lSPIRV-Tools-opt", "-lSPIRV-Tools", "-o", client], check=True
        )
        return int(sum(compare(options, client, name, modules, Path(scratch)) for name in options.passes) > 0)


if __name__ == "__main__":
    sys.exit(main())
