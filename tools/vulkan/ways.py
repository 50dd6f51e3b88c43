"""The ways in which a device can meet each need."""

import re
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from .registry import NO_VERSION, Fact, Registry, version_of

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
# The registry lists this capability but not its extension.
MORE_EXTENSIONS = {"SPV_AMDX_shader_enqueue": "VK_AMDX_shader_enqueue"}
TESTS = {">=": "AT_LEAST", "<=": "AT_MOST", "&": "STAGE", "=": "EQUAL"}


class Way(NamedTuple):
    """One way for a device to allow something. A version is the minor number of a Vulkan 1.x."""

    test: str
    name: str
    structure: str = ""
    value: str = ""
    extension: str = ""
    version: int = NO_VERSION
    fact: Fact | None = None
    element: int = 0


def plain_way(name: str) -> Way:
    version = version_of(name)
    if version is None:
        return Way("EXTENSION", name, extension=name, fact=Fact(name))
    return Way("VERSION", name, version=version)


def read_way(registry: Registry, enable: Element) -> Way:
    if name := enable.get("version") or enable.get("extension"):
        return plain_way(name)
    fields = enable.attrib
    providers = [plain_way(name) for name in fields["requires"].split(",")]
    extensions = [way.name for way in providers if way.extension]
    if len(extensions) > 1 or "+" in fields["requires"]:
        raise ValueError(f"the tables have no room for {fields}")
    name, structure = fields.get("feature") or fields["member"], fields.get("struct") or fields["property"]
    value = fields.get("value", "VK_TRUE")
    test = "FEATURE" if "feature" in fields else "TRUTH" if value == "VK_TRUE" else "BIT"
    version = min(way.version for way in providers)
    return Way(test, name, structure, value, "".join(extensions), version, registry.fact(name, structure))


def read_capabilities(registry: Registry, root: Path) -> dict[int, list[Way]]:
    """By number, so that aliases share a list. Those that the grammar lacks cannot be in a module."""
    header = (root / "src/grammar/generated/names.h").read_text()
    numbers = {name: int(number) for name, number in re.findall(r"\bCapability_(\w+) = (\d+)", header)}
    capabilities: dict[int, list[Way]] = {}
    for item in registry.root.findall("spirvcapabilities/*"):
        if item.attrib["name"] in numbers:
            ways = capabilities.setdefault(numbers[item.attrib["name"]], [])
            ways.extend(way for way in (read_way(registry, enable) for enable in item) if way not in ways)
    return capabilities


def parse_ways(registry: Registry, text: str) -> list[Way]:
    """One way as src/device/needs.txt spells it. A feature gives one for each extension that brings it."""
    if text.startswith("VK_"):
        return [plain_way(text)]
    if text.startswith("in:"):
        name = text.removeprefix("in:")
        return [Way("LISTED", name, extension=registry.struct_extensions(name)[0])]
    if text[0] in "!?":
        return [Way("ABSENT" if text[0] == "!" else "UNSHOWN", text[1:], fact=registry.fact(text[1:]))]
    found = re.fullmatch(r"([\w:]+)(?:\[(\d)\])?(>=|<=|&|=)?(\w*)", text)
    if not found:
        raise ValueError(f"{text} is no way")
    fact = registry.fact(found[1])
    test, value = (TESTS[found[3]], found[4]) if found[3] else (fact.type, "VK_TRUE")
    extensions = registry.struct_extensions(fact.structure) or [""]
    version, element = registry.core_version(fact), int(found[2] or 0)
    ways = [Way(test, fact.name, fact.structure, value, name, version, fact, element) for name in extensions]
    return ways if test == "FEATURE" else ways[:1]
