#!/usr/bin/env python3
"""Writes docs/vuids.md from Vulkan's list of VUIDs, the rules' declarations and their fixtures."""

import json
import lzma
import re
from dataclasses import dataclass
from pathlib import Path

from grammar.output import run_generator
from vulkan.needs import read_needs, read_vuids
from vulkan.runtime_page import runtime_section, unchecked_table

PREFIX = "VUID-StandaloneSpirv-"

# The VUIDs that no rule can check, each with the reason.
UNDECIDABLE: dict[str, str] = {}

NO_BRANCHES = "Follows operands, calls and simple variables, but not the conditions of branches."
TWIN_OF_OVERLAP = "Below location 4096 and within one patch or stream, it is refused by default, as OpEntryPoint-{}."
TWIN_OF_GROUPS = "With a plain size, `workgroup-size-derivatives` refuses it by default, as {}."
ALSO_BY_DEFAULT = "Such a module is refused by default too, without this VUID."

# What a reader should know about the reach of a check.
REMARKS = {
    "MeshEXT-07106": "Reports a write that no path reaches by way of the call.",
    "MeshEXT-07108": NO_BRANCHES,
    "MeshEXT-07109": NO_BRANCHES,
    "MeshEXT-07110": NO_BRANCHES,
    "MeshEXT-07111": NO_BRANCHES,
    "Output-10586": TWIN_OF_OVERLAP.format("08722"),
    "Output-10587": TWIN_OF_OVERLAP.format("08722"),
    "Input-10588": TWIN_OF_OVERLAP.format("08721"),
    "DerivativeGroupQuadsNV-04684": TWIN_OF_GROUPS.format("DerivativeGroupQuadsKHR-10151"),
    "DerivativeGroupLinearNV-04778": TWIN_OF_GROUPS.format("DerivativeGroupLinearKHR-10152"),
    "ViewportMaskNV-04674": "Checked for each entry point, since a module does not say which ones share a pipeline.",
    "PhysicalStorageBuffer64-04709": "A further access chain counts as part of the same access.",
    "OpTypeSampledImage-06671": ALSO_BY_DEFAULT,
    "Offset-04865": ALSO_BY_DEFAULT,
    "OpFConvert-12467": ALSO_BY_DEFAULT,
    "TileAttachmentQCOM-10689": ALSO_BY_DEFAULT,
    "NonCoherentTileAttachmentReadQCOM-10690": ALSO_BY_DEFAULT,
    "TileShadingRateQCOM-10691": ALSO_BY_DEFAULT,
}

# The structures that create a shader. Those of their VUIDs that speak of the code are listed.
CREATION = ["VkShaderModuleCreateInfo", "VkPipelineShaderStageCreateInfo", "VkShaderCreateInfoEXT"]
ABOUT_CODE = re.compile(r"pCode|entry point|shader code")
BUILT_IN_PAGES = ["chapters/interfaces.html", "chapters/descriptorheaps.html"]

# Why a VUID of a built-in or of shader creation has no rule, and the numbers that end such VUIDs.
OTHERS = {
    "It is checked under the VUID of the built-in's other name.": "04226 04227 04228 04260 04261 04262",
    "Such a module is refused by default, without this VUID.": "04335 08735 08736 08737 08738 08739",
    "`val --spec` checks the module as it is specialized.": "06849 08460",
    "The SPIR-V grammar does not have the built-in.": "07797 07798 07799 07800 07801 07802 07803 07804 07805 07806"
    " 07807 07808 07809 07810 07811 07812 09172 09173 09174 09448 09449",
    "Vulkan asks for three components, and the extension that defines the built-in for two.": "04165",
    "It asks for a variable, where WorkgroupSize-04426 asks for a constant.": "10635",
    "It depends on the other stages of a pipeline, or on being a shader object.": "04331 04332 08872 12226",
    "`val --device` checks it.": "00711 08740 08741 08742",
    "It depends on the device.": "04235 08451 12275",
    "It depends on what the application passes.": "01379 04416 07912 08440 08492 08493 08751 11006",
    "It depends on values at run time.": "02596 02597 08456 08457 08750",
}

HEADING = """\
# Vulkan's VUIDs

<!-- Written by tools/generate_vuid_table.py; do not edit. -->

## Standalone rules

Vulkan {version} has {total} `VUID-StandaloneSpirv-` rules, which hold for a module on any device. In a Vulkan
environment spvkit checks {default} by default and {strict} more under `--strict`; {undecidable} cannot be decided
from a module. Each that is checked fires in a fixture under `tests/rules/`.

`spvkit explain RULE` or `spvkit explain VUID` describes a rule. Where a row has both a default rule and a strict
one, the strict one covers cases that the default lets through.

| VUID | Status | Default rules | Strict rules | Remarks |
|---|---|---|---|---|
"""

OTHERS_HEADING = """
## Built-ins and shader creation

Vulkan has {built_ins} VUIDs for built-in variables, and {creation} on the code that a shader is created from. `val` has
rules for {checked} of them, which `spvkit explain VUID` names.

- By default a built-in's stage, direction and mesh form are checked where it is accessed. `--strict` checks them for
  every variable that an entry point lists.
- Rules on values, such as a mesh's indices, see only constants. Where a rule asks for a count between 1 and a
  device's limit, the lower bound is checked.
- A mesh shader may pick a view at run time, as SPV_NV_mesh_shader has it.
- For the writes of FragDepth and FragStencilRefEXT, any way through the branches is a path, unless a constant rules it
  out. A module that asks whether it runs as a helper invocation is not checked.

These have no rule in `val`:

| Why | VUIDs |
|---|---|
"""


@dataclass(frozen=True)
class Rule:
    name: str
    is_strict: bool
    vuids: list[str]


def read_rules(root: Path) -> list[Rule]:
    """The validator's rules, with their VUIDs in the short form that src/report/rule.h describes."""
    pattern = re.compile(r'^RULE\(\s*\w+,\s*(\w+),\s*"([^"]+)",((?:\s*"[^"]*")+),', re.MULTILINE)
    rules = []
    for path in sorted(root.glob("src/validate/**/*.def")):
        text = path.read_text().replace("\\\n", "")
        for name, strings in re.findall(r"^#define (\w+)(.*)", text, re.MULTILINE):
            text = text.replace(name + ",", strings + ",")
        for sort, name, vuids in pattern.findall(text):
            rules.append(Rule(name, sort == "STRICT", "".join(re.findall(r'"([^"]*)"', vuids)).split()))
    return rules


def read_marked(root: Path) -> set[str]:
    pattern = re.compile(r"; error(?:\[[^\]]*\])?: [a-z0-9-]+ " + PREFIX + r"(\S+)")
    return {vuid for path in root.glob("tests/rules/**/*.spvasm") for vuid in pattern.findall(path.read_text())}


def read_registry(registry: Path) -> tuple[str, dict[str, list[dict[str, str]]]]:
    """The version, and the VUIDs by their subject. `registry` is the whole registry, or its Vulkan folder."""
    folder = registry / "vulkan" if (registry / "vulkan").is_dir() else registry
    document = json.loads(lzma.decompress((folder / "validusage.json.xz").read_bytes()))
    return document["version info"]["api version"], {
        subject: groups["core"] for subject, groups in document["validation"].items() if "core" in groups
    }


def faults_in(vuids: list[str], declared: set[str], marked: set[str]) -> list[str]:
    known = set(vuids)
    faults = {
        "has no rule, and no reason why not": known - declared - UNDECIDABLE.keys(),
        "is named in no fixture's mark": declared - marked,
        "is not in the registry": (declared | UNDECIDABLE.keys() | REMARKS.keys()) - known,
        "has a rule, but is listed as not decidable": declared & UNDECIDABLE.keys(),
    }
    return [f"{PREFIX}{vuid} {fault}" for fault, found in faults.items() for vuid in sorted(found)]


def status_of(rules: list[Rule]) -> str:
    if not rules:
        return "not decidable"
    return "checked under strict" if all(rule.is_strict for rule in rules) else "checked"


def row(vuid: str, rules: list[Rule]) -> str:
    default = ", ".join(f"`{rule.name}`" for rule in rules if not rule.is_strict)
    strict = ", ".join(f"`{rule.name}`" for rule in rules if rule.is_strict)
    remark = UNDECIDABLE.get(vuid) or REMARKS.get(vuid, "")
    return f"| {vuid} | {status_of(rules)} | {default} | {strict} | {remark} |\n"


def others_section(subjects: dict[str, list[dict[str, str]]], rules: list[Rule]) -> str:
    built_ins = [
        entry["vuid"]
        for subject, entries in subjects.items()
        for entry in entries
        if entry["page"] in BUILT_IN_PAGES and not subject.lower().startswith("vk")
    ]
    creation = [
        entry["vuid"]
        for subject in CREATION
        for entry in subjects[subject]
        if ABOUT_CODE.search(entry["text"]) and entry["vuid"][-1].isdigit()
    ]
    declared = {vuid[-5:] for rule in rules for vuid in rule.vuids}
    unchecked = {vuid[-5:] for vuid in built_ins + creation} - declared
    if faults := unchecked ^ set(" ".join(OTHERS.values()).split()):
        raise SystemExit(f"these VUIDs need either a rule or a reason, and not both: {' '.join(sorted(faults))}")
    checked = sum(vuid[-5:] in declared for vuid in built_ins + creation)
    heading = OTHERS_HEADING.format(built_ins=len(built_ins), creation=len(creation), checked=checked)
    return heading + "".join(f"| {reason} | {numbers} |\n" for reason, numbers in OTHERS.items())


def generate(registry: Path, root: Path) -> dict[str, str]:
    version, subjects = read_registry(registry)
    vuids = [entry["vuid"].removeprefix(PREFIX) for entry in subjects["StandaloneSpirv"]]
    rules = read_rules(root)
    standalone = {vuid for rule in rules for vuid in rule.vuids if vuid.count("-") == 1}
    if faults := faults_in(vuids, standalone, read_marked(root)):
        raise SystemExit("\n".join(faults))
    by_vuid = {vuid: [rule for rule in rules if vuid in rule.vuids] for vuid in vuids}
    statuses = [status_of(found) for found in by_vuid.values()]
    heading = HEADING.format(
        version=version,
        total=len(vuids),
        default=statuses.count("checked"),
        strict=statuses.count("checked under strict"),
        undecidable=statuses.count("not decidable"),
    )
    by_number = sorted(vuids, key=lambda vuid: vuid[-5:])
    rows = "".join(row(vuid, by_vuid[vuid]) for vuid in by_number)
    _, pages = read_vuids(registry / "vulkan" if (registry / "vulkan").is_dir() else registry)
    runtime = runtime_section(root, pages["RuntimeSpirv"], read_needs(root, pages))
    return {
        "docs/vuids.md": heading + rows + others_section(subjects, rules) + runtime,
        "cli/commands/generated/unchecked_vuids.h": unchecked_table(pages["RuntimeSpirv"]),
    }


if __name__ == "__main__":
    raise SystemExit(run_generator(__doc__, generate))
