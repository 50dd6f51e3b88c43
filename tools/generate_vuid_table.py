#!/usr/bin/env python3
"""Writes docs/vuids.md from Vulkan's list of VUIDs, the rules' declarations and their fixtures."""

import json
import lzma
import re
from dataclasses import dataclass
from pathlib import Path

from grammar.output import run_generator

PREFIX = "VUID-StandaloneSpirv-"

# The VUIDs that no rule can check, each with the reason.
UNDECIDABLE: dict[str, str] = {}

NO_BRANCHES = "Follows operands, calls and simple variables, but not the conditions of branches."
TWIN_OF_OVERLAP = "Below location 4096, `location-overlap` refuses it by default, as OpEntryPoint-{}."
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

HEADING = """\
# Vulkan's standalone VUIDs

<!-- Written by tools/generate_vuid_table.py; do not edit. -->

Vulkan {version} has {total} `VUID-StandaloneSpirv-` rules, which hold for a module on any device. In a Vulkan
environment spvkit checks {default} by default and {strict} more under `--strict`; {undecidable} cannot be decided
from a module. Each that is checked fires in a fixture under `tests/rules/`.

`spvkit explain RULE` or `spvkit explain VUID` describes a rule. Where a row has both a default rule and a strict
one, the strict one covers cases that the default lets through.

| VUID | Status | Default rules | Strict rules | Remarks |
|---|---|---|---|---|
"""


@dataclass(frozen=True)
class Rule:
    name: str
    is_strict: bool
    vuids: list[str]


def short_vuids(text: str) -> list[str]:
    """The StandaloneSpirv ones in a rule's list, which src/report/rule.h describes."""
    return [vuid for vuid in "".join(re.findall(r'"([^"]*)"', text)).split() if vuid.count("-") == 1]


def read_rules(root: Path) -> list[Rule]:
    pattern = re.compile(r'^RULE\(\s*\w+,\s*(\w+),\s*"([^"]+)",((?:\s*"[^"]*")+),', re.MULTILINE)
    return [
        Rule(name, sort == "STRICT", short_vuids(vuids))
        for path in sorted(root.glob("src/**/*.def"))
        for sort, name, vuids in pattern.findall(path.read_text())
    ]


def read_marked(root: Path) -> set[str]:
    pattern = re.compile(r"; error(?:\[[^\]]*\])?: [a-z0-9-]+ " + PREFIX + r"(\S+)")
    return {vuid for path in root.glob("tests/rules/**/*.spvasm") for vuid in pattern.findall(path.read_text())}


def read_registry(registry: Path) -> tuple[str, list[str]]:
    """The version and the VUIDs. `registry` is the whole registry, or its Vulkan folder."""
    folder = registry / "vulkan" if (registry / "vulkan").is_dir() else registry
    document = json.loads(lzma.decompress((folder / "validusage.json.xz").read_bytes()))
    entries = document["validation"]["StandaloneSpirv"]["core"]
    return document["version info"]["api version"], [entry["vuid"].removeprefix(PREFIX) for entry in entries]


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


def generate(registry: Path, root: Path) -> dict[str, str]:
    version, vuids = read_registry(registry)
    rules = read_rules(root)
    if faults := faults_in(vuids, {vuid for rule in rules for vuid in rule.vuids}, read_marked(root)):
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
    return {"docs/vuids.md": heading + "".join(row(vuid, by_vuid[vuid]) for vuid in by_number)}


if __name__ == "__main__":
    raise SystemExit(run_generator(__doc__, generate))
