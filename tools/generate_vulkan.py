#!/usr/bin/env python3
"""Writes the tables of what SPIR-V needs from a Vulkan device, from a folder that holds vk.xml."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from grammar.output import run_generator, wrapped

NO_VERSION = 0xFF


class Way(NamedTuple):
    """One way for a device to allow something. A version is the minor number of a Vulkan 1.x."""

    kind: str
    name: str
    structure: str = ""
    value: str = ""
    extension: str = ""
    version: int = NO_VERSION


# The registry leaves SPIR-V versions to the text of the specification. By minor version:
SPIRV_VERSIONS = [
    ["VK_VERSION_1_0"],
    ["VK_VERSION_1_1"],
    ["VK_VERSION_1_1"],
    ["VK_VERSION_1_1"],
    ["VK_VERSION_1_2", "VK_KHR_spirv_1_4"],
    ["VK_VERSION_1_2"],
    ["VK_VERSION_1_3"],
]


def version_of(name: str) -> int | None:
    found = re.fullmatch(r"VK_(?:[A-Z]+_)?VERSION_1_(\d+)", name)
    return int(found[1]) if found else None


def plain_way(name: str) -> Way:
    version = version_of(name)
    return Way("EXTENSION", name, extension=name) if version is None else Way("VERSION", name, version=version)


def read_way(enable: Element) -> Way:
    if name := enable.get("version") or enable.get("extension"):
        return plain_way(name)
    providers = [plain_way(name) for name in enable.attrib["requires"].split(",")]
    extensions = [way.name for way in providers if way.extension]
    if len(extensions) > 1 or "+" in enable.attrib["requires"]:
        raise ValueError(f"the tables have no room for {enable.attrib}")
    extension, version = "".join(extensions), min(way.version for way in providers)
    if feature := enable.get("feature"):
        return Way("FEATURE", feature, enable.attrib["struct"], "VK_TRUE", extension, version)
    fields = enable.attrib
    return Way("PROPERTY", fields["member"], fields["property"], fields["value"], extension, version)


class Extensions:
    """The lowest version of Vulkan on which each extension can exist."""

    def __init__(self, registry: Element) -> None:
        self.depends = {item.attrib["name"]: item.get("depends", "") for item in registry.findall("extensions/*")}

    def lowest(self, name: str) -> int:
        version = version_of(name)
        if version is not None:
            return version
        tokens = re.findall(r"[\w:]+|\S", self.depends.get(name, ""))
        return self.evaluate(tokens[::-1]) if tokens else 0

    def evaluate(self, tokens: list[str]) -> int:
        """Takes tokens from the end of the list. `+` is "and" and `,` is "or", with equal precedence."""
        result, operator = 0, "+"
        while operator != ")":
            token = tokens.pop()
            operand = self.evaluate(tokens) if token == "(" else self.lowest(token)
            result = max(result, operand) if operator == "+" else min(result, operand)
            operator = tokens.pop() if tokens else ")"
        return result


def read_capabilities(registry: Element, root: Path) -> dict[int, list[Way]]:
    """By number, so that aliases share a list. Those that the grammar lacks cannot be in a module."""
    header = (root / "src/grammar/generated/names.h").read_text()
    numbers = {name: int(number) for name, number in re.findall(r"\bCapability_(\w+) = (\d+)", header)}
    capabilities: dict[int, list[Way]] = {}
    for item in registry.findall("spirvcapabilities/*"):
        if item.attrib["name"] in numbers:
            ways = capabilities.setdefault(numbers[item.attrib["name"]], [])
            ways.extend(way for way in map(read_way, item) if way not in ways)
    return capabilities


def array(declaration: str, rows: Iterable[str]) -> str:
    return f"const {declaration}[] = {{\n" + "".join(f"  {row}\n" for row in rows) + "};\n"


class Tables:
    def __init__(self, registry: Element, root: Path) -> None:
        self.known = Extensions(registry)
        self.capabilities = read_capabilities(registry, root)
        self.extensions = {
            item.attrib["name"]: [read_way(enable) for enable in item] for item in registry.findall("spirvextensions/*")
        }
        self.versions = [[plain_way(name) for name in names] for names in SPIRV_VERSIONS]
        lists = [*self.versions, *self.capabilities.values(), *self.extensions.values()]
        spelt = {text for ways in lists for way in ways for text in (way.name, way.structure, way.value, way.extension)}
        self.offsets: dict[str, int] = {}
        size = 0
        for text in sorted({"", *spelt, *self.extensions}):
            self.offsets[text] = size
            size += len(text) + 1
        if size > 0xFFFF:
            raise ValueError("the text has outgrown 16-bit offsets")
        self.way_rows: list[str] = []
        self.runs: dict[tuple[Way, ...], int] = {}

    def way_row(self, way: Way) -> str:
        lowest = min(way.version, self.known.lowest(way.extension)) if way.extension else way.version
        texts = ", ".join(str(self.offsets[text]) for text in (way.name, way.structure, way.value, way.extension))
        return f"{{{texts}, SPVK_ENABLER_{way.kind}, {way.version}, {lowest}}}, /* {way.name} */"

    def need_row(self, key: int, ways: list[Way]) -> str:
        if tuple(ways) not in self.runs:
            self.runs[tuple(ways)] = len(self.way_rows)
            self.way_rows.extend(map(self.way_row, ways))
        return f"{{{key}, {self.runs[tuple(ways)]}, {len(ways)}}}"

    def needs(self, name: str, ways_by_key: dict[int, list[Way]]) -> str:
        rows = wrapped(self.need_row(key, ways) for key, ways in sorted(ways_by_key.items()))
        return f"const VulkanNeed vulkan_{name}_needs[] = {{\n{rows}\n}};\n" + (
            f"const uint32_t vulkan_{name}_need_count = {len(ways_by_key)};\n"
        )

    def source(self) -> str:
        needs = [
            self.needs("version", dict(enumerate(self.versions))),
            self.needs("capability", self.capabilities),
            self.needs("extension", {self.offsets[name]: ways for name, ways in self.extensions.items()}),
        ]
        return "\n".join(
            [
                "/* Generated by tools/generate_vulkan.py from the Vulkan registry. Do not edit. */\n"
                '#include "reflect/requirements/tables.h"\n',
                array("char vulkan_text", ("".join(f"'{letter}'," for letter in text) + "0," for text in self.offsets)),
                f"const uint16_t vulkan_words[] = {{\n{wrapped(self.offsets.values())}\n}};\n"
                f"const uint32_t vulkan_word_count = {len(self.offsets)};\n",
                array("VulkanWay vulkan_ways", self.way_rows)
                + f"const uint32_t vulkan_way_count = {len(self.way_rows)};\n",
                *needs,
            ]
        )


def generate(registry: Path, root: Path) -> dict[str, str]:
    tables = Tables(ElementTree.parse(registry / "vk.xml").getroot(), root)
    return {"src/reflect/generated/vulkan_tables.c": tables.source()}


if __name__ == "__main__":
    raise SystemExit(run_generator(__doc__, generate))
