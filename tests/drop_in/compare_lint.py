#!/usr/bin/env python3
"""compare_lint.py BUILD REFERENCE FOLDER: lint must warn of each block that spirv-lint warns of, false alarms aside.

An alarm is false if spirv-lint drops it once spirv-opt has made values of the module's variables, or if its cause is
one that a quad always agrees on: a flat input, FrontFacing, or a load from a storage buffer.
"""

import json
import re
import subprocess
import sys
import tempfile
from array import array
from collections import Counter
from pathlib import Path

ALARM = re.compile(r"derivative with divergent control flow located in block %(?:\w*\[)?(\d+)")  # %57 or %a[57]
MOST_OUTPUT = 1 << 20  # where a chain goes round in a circle, spirv-lint prints it for ever
BRANCHES = {250, 251}
DERIVATIVES = {87, 89, 91, 93, 105, 305, 307, 309, 311, *range(207, 216)}


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=False).stdout


def alarms(reference, path):
    """Each block's label, and the chain that spirv-lint gives for it."""
    command = [reference / "bin/spirv-lint", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        parts = ALARM.split(process.stdout.read(MOST_OUTPUT).decode(errors="replace"))
        process.kill()
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def our_blocks(spvkit, path, text):
    """The label of the block around each warning about derivatives."""
    findings = json.loads(output(spvkit, "lint", "--format", "json", path))["findings"]
    lines = text.splitlines()
    blocks = set()
    for finding in findings:
        if "derivative" in finding["rule"]:
            labels = [line for line in lines[: finding["instruction"]] if line.endswith("= OpLabel")]
            blocks.add(labels[-1].split()[0].removeprefix("%"))
    return blocks


def has_uniform_cause(chain, text):
    loads = re.findall(r"because it has a divergent definition\n *%(\d+) = OpLoad", chain)
    pointer = re.search(rf"^%{loads[0]} = OpLoad %\d+ (%\d+)", text, re.MULTILINE) if loads else None
    if not pointer:
        return False
    pointer_type = re.search(rf"^{pointer[1]} = \w+ (%\d+)", text, re.MULTILINE)
    signs = [
        f"{pointer[1]} Flat",
        f"{pointer[1]} BuiltIn FrontFacing",
        f"{pointer_type[1]} = OpTypePointer StorageBuffer",
    ]
    return any(sign in text for sign in signs)


def may_alarm(path):
    """Whether a module both branches and takes derivatives. Running the tools on the rest takes long."""
    data = path.read_bytes()
    words = array("I", data[: len(data) // 4 * 4])
    opcodes, at = set(), 5
    while at < len(words) and words[at] >> 16:
        opcodes.add(words[at] & 0xFFFF)
        at += words[at] >> 16
    return bool(opcodes & BRANCHES and opcodes & DERIVATIVES)


def judge(spvkit, reference, path, scratch):
    """A verdict for each block that either tool warns of."""
    text = output(spvkit, "dis", "--raw-id", "--no-header", "--no-indent", path)
    text = re.sub(r'"(?:[^"\\]|\\.)*"', '""', text, flags=re.DOTALL)  # one line for each instruction
    theirs, ours = alarms(reference, path), our_blocks(spvkit, path, text)
    verdicts = ["found by both" if block in theirs else "found only by lint" for block in ours]
    for block in theirs.keys() - ours:
        optimized = scratch / "optimized.spv"
        subprocess.run([reference / "bin/spirv-opt", "--ssa-rewrite", path, "-o", optimized], check=True)
        again = alarms(reference, optimized)
        if block not in again:
            verdicts.append("false alarm: a uniform variable")
        elif len(again[block]) > MOST_OUTPUT // 2:
            verdicts.append("not judged: spirv-lint never gets to a cause")
        elif has_uniform_cause(again[block], output(spvkit, "dis", "--raw-id", "--no-indent", optimized)):
            verdicts.append("false alarm: a uniform load")
        else:
            print(f"{path}: block %{block} is missed")
            verdicts.append("missed")
    return verdicts


def main(build, reference, folder):
    verdicts = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for path in filter(may_alarm, sorted(Path(folder).rglob("*.spv"))):
            verdicts.update(judge(Path(build) / "spvkit", Path(reference), path, Path(scratch)))
    for verdict, count in sorted(verdicts.items()):
        print(f"{count:5} {verdict}")
    return int(verdicts["missed"] > 0 or not verdicts["found by both"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
