#!/usr/bin/env python3
"""compare_link.py BUILD REFERENCE FOLDER [SETS]: our spirv-link beside the reference's.

It links random sets of the folder's modules, and kernels that are compiled apart if llvm-spirv is installed. The
verdicts must agree, but for the refusals that docs/linking.md lists. The reference's validator judges our results.
"""

import random
import shutil
import struct
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

MEMORY_MODEL, ENTRY_POINT = 14, 15
FLAGS = ["--use-highest-version", "--allow-partial-linkage", "--create-library"]
# The reference links these, into a module that is invalid or that runs workgroups of the wrong size.
IMPROVEMENTS = ["error[link-workgroup-size]", "linked module: error"]


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)


def instructions(words):
    at = 5
    while at < len(words) and words[at] >> 16:
        yield at, words[at] & 0xFFFF
        at += words[at] >> 16


def read_words(path):
    data = path.read_bytes()
    return list(struct.unpack_from(f"<{len(data) // 4}I", data))


def by_models(folder):
    """The modules that can go together, with and without regard to their versions."""
    groups = defaultdict(list)
    for path in sorted(folder.rglob("*.spv")):
        words = read_words(path)
        models = next((tuple(words[at + 1 : at + 3]) for at, op in instructions(words) if op == MEMORY_MODEL), None)
        for key in ((), (models,), (models, *words[1:2])):
            groups[key].append(path)
    return groups


def renamed(path, number, target):
    """A copy whose entry points start with a letter of their own, as nearly all are called main."""
    words = read_words(path)
    for at, opcode in instructions(words):
        if opcode == ENTRY_POINT and words[at + 3] & 0xFF:
            words[at + 3] = words[at + 3] & ~0xFF | ord("A") + number
    target.write_bytes(struct.pack(f"<{len(words)}I", *words))
    return target


def judge(build, reference, flags, paths, scratch):
    ours, theirs = scratch / "ours.spv", scratch / "theirs.spv"
    linked = run(build / "compat/spirv-link", *flags, *paths, "-o", ours)
    they_link = run(reference / "bin/spirv-link", *flags, *paths, "-o", theirs).returncode == 0

    def is_valid(path, env="spv1.6"):
        return run(reference / "bin/spirv-val", "--target-env", env, path).returncode == 0

    if linked.returncode == 0 and they_link:
        if not is_valid(ours):
            return "WRONG: invalid result" if all(map(is_valid, paths)) else "both link invalid inputs"
        return "both link" if is_valid(theirs) else "both link, and only ours is valid"
    if linked.returncode == 1 and not they_link:
        return "both refuse"
    if linked.returncode == 1 and IMPROVEMENTS[0] in linked.stderr:
        return "only we refuse: a workgroup size would change"
    if linked.returncode == 1 and IMPROVEMENTS[1] in linked.stderr and not is_valid(theirs):
        return "only we refuse: theirs is invalid"
    return f"WRONG: we give {linked.returncode}: {linked.stderr[:300]}"


def random_sets(folder, count, scratch):
    chance = random.Random(1)
    groups = by_models(folder)
    keys = list(groups)
    for _ in range(count):
        group = groups[chance.choices(keys, [len(groups[key]) * (1 + 2 * len(key)) for key in keys])[0]]
        chosen = chance.choices(group, k=chance.randint(2, 5))
        flags = [flag for flag in FLAGS if chance.random() < 0.7]
        keeps_names = chance.random() < 0.1
        yield chosen, flags, [p if keeps_names else renamed(p, i, scratch / f"{i}.spv") for i, p in enumerate(chosen)]


def kernel_sets(scratch):
    translator = next(filter(None, map(shutil.which, ["llvm-spirv", "llvm-spirv-14"])), None)
    if not translator:
        print("llvm-spirv is not installed, so no kernels are linked")
        return
    for options in (["-O0"], ["-O2"], ["-O0", "-g"]):
        parts = {}
        for source in sorted((Path(__file__).parent / "kernels").glob("*.cl*")):
            bitcode, parts[source.stem] = scratch / "part.bc", scratch / f"{source.stem}.spv"
            standard = "-cl-std=CLC++" if source.suffix == ".clcpp" else "-cl-std=CL2.0"
            compiler = ["clang", "-c", "-emit-llvm", "-target", "spir64", standard, *options]
            subprocess.run([*compiler, source, "-o", bitcode], check=True)
            extensions = "--spirv-ext=+SPV_KHR_linkonce_odr"
            subprocess.run([translator, extensions, bitcode, "-o", parts[source.stem]], check=True)
        for names in (
            "main lists",
            "lists main",
            "main",
            "main lists lists",
            "first second",
            "main lists first second",
        ):
            for flags in (FLAGS[:1], [*FLAGS, "--allow-pointer-mismatch"]):
                yield [*options, names], flags, [parts[name] for name in names.split()]


def main(build, reference, folder, count="500"):
    verdicts = Counter()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for kind, sets in (("real", random_sets(Path(folder), int(count), scratch)), ("kernels", kernel_sets(scratch))):
            for origin, flags, paths in sets:
                verdict = judge(Path(build), Path(reference), flags, paths, scratch)
                if verdict.startswith("WRONG"):
                    print(verdict, *flags, *origin)
                verdicts[f"{kind}: {verdict[:60]}"] += 1
    for verdict, times in sorted(verdicts.items()):
        print(f"{times:5} {verdict}")
    return int(any("WRONG" in verdict for verdict in verdicts) or not verdicts["real: both link"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
