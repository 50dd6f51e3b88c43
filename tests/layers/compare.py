#!/usr/bin/env python3
"""Compares the check against a device with the validation layers, on Mesa's software device and the real modules.

It fails if the layers find a feature or limit lacking that spvkit does not, if spvkit finds one that is neither
theirs nor explained below, or if `spvkit requires` passes a module for a version that `spvkit val` refuses it for.
"""

import argparse
import json
import lzma
import os
import re
import subprocess
import sys
import tarfile
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

HERE = Path(__file__).resolve().parent
PACKAGES = ["vulkan-validation-layers=1.4.341", "mesa-lavapipe=26.2.3", "libvulkan-loader", "libvulkan-headers"]

# What the layers say about features and limits, as opposed to the made-up rest of the pipeline.
ABOUT_DEVICES = re.compile(
    r"RuntimeSpirv|pCode-087|StageCreateInfo-(stage-0(2091|2092|071[345])|maxSample)|PushConstantRange-(size|offset)"
    r"|PipelineLayoutCreateInfo-descriptorType|layout-0168[78]"
)
# These match a stage with the empty ones around it.
ABOUT_NEIGHBOURS = {"08743", "07754", "08746", "06817", "10883"}
# The layers give this for all that their validator refuses, under the flags that the features set.
INVALID = "08737"
BY_FLAGS = {"06434", "10213", "10824"}

# Findings of ours that the layers may lack, each with the reason why it holds.
BEYOND_LAYERS = {
    r"which this one implies": "SPIR-V counts an implied capability as declared",
    r"^00286": "a set number is beyond the limit, and the judge's layouts stop at the limit",
    r"^11162": "a 16-bit input or output needs its feature, and these layers name only the capability",
    r"^(06278|06328|11161)": "the feature covers physical pointers and BufferBlocks too",
    r"^06(29[3-9]|30[0-7])": "the device lacks a float control for that width, or its extension is not enabled",
    r"^08742 SPV_KHR_non_semantic_info": "before Vulkan 1.3, the registry asks for an extension",
    r"the ray flags of": "constant ray flags exclude each other",
}
# Findings of the layers that we do not repeat: a pattern for theirs, one for ours, and the reason.
NOT_REPEATED = [
    (r"of 0 by|\(0\)", r"08742", "they take each limit of a missing extension as 0, and we name the extension"),
    (r"^06(329|332)", r"06328|11161", "these VUIDs are for a Block, and we take a BufferBlock as a storage buffer"),
    (r"memory object declaration", r"", "their older validator refuses what SPIRV-Tools 2026.4 accepts"),
]


def install() -> Path:
    prefix = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "spvkit-layers"
    if not (prefix / "lib/libVkLayer_khronos_validation.so").exists():
        subprocess.check_call(["micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", *PACKAGES])
    return prefix


def unpack(corpus: Path, every: int, folder: Path) -> list[str]:
    """The valid Vulkan modules are those that the corpus has a reflection for."""
    with lzma.open(corpus / "reflect.jsonl.xz") as cases:
        names = set(sorted({json.loads(line)["file"] for line in cases})[::every])
    with tarfile.open(corpus / "real.tar.xz", "r|xz") as archive:
        for member in archive:
            if member.name in names:
                (folder / member.name).parent.mkdir(exist_ok=True)
                (folder / member.name).write_bytes(archive.extractfile(member).read())
    return sorted(names)


def keys_of(vuid: str, message: str) -> str:
    named = re.search(r"(?:[Cc]apability|[Ee]xtension) \(?(\w+)", message) if "pCode-0874" in vuid else None
    return f"{vuid[-5:]} {re.sub(r'(EXT|KHR|NV)$', '', named[1])}" if named else vuid[-5:]


def run_judge(command: list[str], prefix: Path, folder: Path, names: list[str]):
    """Yields each module's name, the layers' findings, ours, and whether the driver lived to the end."""
    settings = {
        "VK_DRIVER_FILES": str(next(prefix.glob("share/vulkan/icd.d/lvp*"))),
        "VK_LAYER_PATH": str(prefix / "share/vulkan/explicit_layer.d"),
        "VK_LOADER_LAYERS_DISABLE": "~implicit~",
        "VK_LAYER_ENABLE_MESSAGE_LIMIT": "0",
        "VK_LAYER_CHECK_SHADERS_CACHING": "0",
        "VK_LAYER_DEBUG_ACTION": "VK_DBG_LAYER_ACTION_IGNORE",
        "LD_LIBRARY_PATH": str(prefix / "lib"),
        "MESA_SHADER_CACHE_DISABLE": "1",
    }
    while names:
        done = subprocess.run(
            command, input="\n".join(names) + "\n", env=settings, cwd=folder, capture_output=True, errors="replace"
        )
        records = done.stdout.split("\nfile ") if (done.stdout.startswith("file ")) else []
        if not records:
            raise SystemExit(f"the judge did not start: {done.stdout}{done.stderr}")
        for name, record in zip(names, records, strict=False):
            theirs = {
                keys_of(*found): found[1]
                for found in re.findall(r"^layers (\S+) (.*)", record, re.M)
                if ABOUT_DEVICES.search(found[0]) and found[0][-5:] not in ABOUT_NEIGHBOURS
            }
            ours = {
                keys_of(vuid, text) if rule.startswith("device-") and vuid != "-" else INVALID: text
                for vuid, rule, text in re.findall(r"^ours (\S+) (\S+) (.*)", record, re.M)
            }
            yield name, theirs, ours, record.rstrip().endswith("\nend")
        names = names[len(records) :]


def compare(results, shows: bool) -> int:
    counts, faults = Counter(), defaultdict(list)
    for name, theirs, ours, lived in results:
        counts["modules"] += 1
        if not lived:
            counts["crashed the driver, after the layers had spoken"] += 1
        if INVALID in theirs and BY_FLAGS & ours.keys():
            theirs |= {key: ours[key] for key in BY_FLAGS & ours.keys()}
            ours.setdefault(INVALID, "")
        counts["findings of the layers"] += len(theirs)
        for key in theirs.keys() - ours.keys():
            found, own = f"{key} {theirs[key]}", " ".join(ours)
            reasons = [why for first, second, why in NOT_REPEATED if re.search(first, found) and re.search(second, own)]
            if reasons:
                counts[f"not repeated: {reasons[0]}"] += 1
            else:
                faults[f"missed {key}"].append(f"{name}: {theirs[key]}")
        for key in ours.keys() - theirs.keys():
            reason = next(
                (BEYOND_LAYERS[known] for known in BEYOND_LAYERS if re.search(known, f"{key} {ours[key]}")), None
            )
            if reason:
                counts[f"further: {reason}"] += 1
            else:
                faults[f"unexplained {key}"].append(f"{name}: {ours[key]}")
    for what, count in counts.items():
        print(f"  {count:5} {what}")
    for what, cases in sorted(faults.items()):
        print(
            f"  {len(cases):5} {what}", *(f"          {case[:330]}" for case in cases[: None if shows else 2]), sep="\n"
        )
    return len(faults) + (not counts["findings of the layers"])


def check_versions(spvkit: Path, folder: Path, names: list[str]) -> int:
    """With all that `requires` lists for a module, it must be valid on the version that it names."""
    faults = 0
    for name in names:
        profile = subprocess.run([spvkit, "requires", "--profile", "VP_OWN", name], cwd=folder, capture_output=True)
        if profile.returncode == 0:
            done = subprocess.run(
                [spvkit, "val", "--allow", "ray-flags-exclusive", "--device", "-", name],
                cwd=folder,
                input=profile.stdout,
                capture_output=True,
            )
            faults += done.returncode != 0
            if done.returncode:
                print(done.stderr.decode())
    print(f"{faults} of {len(names)} modules are refused on the device that requires asks for")
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth module")
    parser.add_argument("--list", action="store_true", help="show every difference")
    options = parser.parse_args()
    prefix, build = install(), options.build.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        names = unpack(options.corpus, options.every, folder)
        includes = [f"-I{HERE.parents[1]}/include", f"-I{prefix}/include"]
        libraries = [build / "libspvkit.a", prefix / "lib/libvulkan.so"]
        subprocess.check_call(
            ["cc", "-O1", "-Wall", "-Werror", *includes, HERE / "judge.c", *libraries, "-o", folder / "judge"]
        )
        faults = check_versions(build / "spvkit", folder, names)
        for minor, features in [("1", "none"), ("4", "none"), ("4", "all")]:
            print(f"Vulkan 1.{minor} with {features} of the optional features")
            faults += compare(run_judge([str(folder / "judge"), minor, features], prefix, folder, names), options.list)
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
