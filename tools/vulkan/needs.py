"""Reads src/device/needs.txt, and Vulkan's list of VUIDs."""

import json
import lzma
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Need:
    id: str
    rule: str
    vuid: str  # without "VUID-"; may be ""
    condition: str
    ways: list[str]


@dataclass
class NeedTable:
    summaries: dict[str, str] = field(default_factory=dict)  # by rule
    needs: list[Need] = field(default_factory=list)
    read: list[str] = field(default_factory=list)


def read_vuids(folder: Path) -> tuple[str, dict[str, list[str]]]:
    """The registry's version, and the VUIDs of each page without their "VUID-"."""
    document = json.loads(lzma.decompress((folder / "validusage.json.xz").read_bytes()))
    pages = {
        page: [entry["vuid"].removeprefix("VUID-") for entries in groups.values() for entry in entries]
        for page, groups in document["validation"].items()
    }
    return document["version info"]["api version"], pages


def read_needs(root: Path, pages: dict[str, list[str]]) -> NeedTable:
    spelt = {vuid: vuid for vuids in pages.values() for vuid in vuids}
    spelt |= {vuid[-5:]: vuid for vuid in pages["RuntimeSpirv"]} | {"-": ""}
    table, rule = NeedTable(), ""
    for line in (root / "src/device/needs.txt").read_text().splitlines():
        if line.startswith("rule "):
            rule, summary = line.removeprefix("rule ").split(" | ")
            table.summaries[rule] = summary
        elif line.startswith("read "):
            table.read += line.split()[1:]
        elif line and not line.startswith("#"):
            name, vuid, condition, ways = line.split(" | ")
            table.needs.append(Need(name, rule, spelt[vuid], condition, [] if ways == "none" else ways.split()))
    return table
