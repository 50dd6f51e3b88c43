"""What vk.xml says about versions, extensions, features and properties."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

NO_VERSION = 0xFF
PREFIX = "VkPhysicalDevice"
BASE_STRUCTS = ("VkPhysicalDeviceFeatures", "VkPhysicalDeviceLimits")
MEMBER_TYPES = {
    "VkBool32": "TRUTH",
    "VkShaderStageFlags": "FLAGS",
    "VkSubgroupFeatureFlags": "FLAGS",
    "VkShaderFloatControlsIndependence": "CHOICE",
}
# These members have other names in VkPhysicalDeviceVulkan11Properties, which are the ones in use.
RENAMED = {
    "supportedStages": "subgroupSupportedStages",
    "supportedOperations": "subgroupSupportedOperations",
    "quadOperationsInAllStages": "subgroupQuadOperationsInAllStages",
}
# The physical device has Vulkan 1.3 or that extension, whether or not the application has enabled either.
OWN_FACTS = ["offersFormatFeatureFlags2"]


def version_of(name: str) -> int | None:
    """The minor number, if the name is that of a version of Vulkan."""
    found = re.fullmatch(r"VK_(?:[A-Z]+_)?VERSION_1_(\d+)", name)
    return int(found[1]) if found else None


def is_aggregate(structure: str) -> bool:
    return bool(re.fullmatch(r"VkPhysicalDeviceVulkan1\d\w+", structure))


def vendor_of(structure: str) -> str:
    found = re.search(r"(?:Features|Properties)\d?([A-Z]+)$", structure)
    return found[1] if found else ""


@dataclass(frozen=True)
class Fact:
    """Something that a device has: an extension, or a member of a struct, with its twin in an aggregate."""

    name: str
    structure: str = ""
    type: str = "EXTENSION"
    count: int = 1
    is_extent: bool = False


@dataclass(frozen=True)
class Member:
    """A fact as one struct spells it."""

    structure: str
    name: str
    c_type: str
    fact: Fact


def is_for_vulkan(item: Element, key: str = "api") -> bool:
    return "vulkan" in item.get(key, "vulkan").split(",")


def describe_member(structure: str, member: Element, is_feature: bool) -> Fact:
    c_type = member.findtext("type", "")
    length = re.search(r"\[(\d+)\]", "".join(member.itertext()).split(member.findtext("comment") or "\n")[0])
    name = member.findtext("name", "")
    # The registry marks a few maximums as if less were better.
    number = "LOW_LIMIT" if member.get("limittype", "").startswith("min") and not name.startswith("max") else "LIMIT"
    return Fact(
        name,
        structure,
        "FEATURE" if is_feature else MEMBER_TYPES.get(c_type, number),
        2 if c_type == "VkExtent2D" else int(length[1]) if length else 1,
        c_type == "VkExtent2D",
    )


class Registry:
    def __init__(self, folder: Path) -> None:
        self.root = ElementTree.parse(folder / "vk.xml").getroot()
        self.versions = [item for item in self.root.findall("feature") if is_for_vulkan(item)]
        self.extensions = {
            item.attrib["name"]: item for item in self.root.findall("extensions/*") if is_for_vulkan(item, "supported")
        }
        structs = self.root.findall("types/type[@category='struct']")
        self.aliases = {item.attrib["name"]: item.attrib["alias"] for item in structs if item.get("alias")}
        self.structs = {item.attrib["name"]: item for item in structs if not item.get("alias")}
        # By struct: each version or extension that brings it, and what that one calls it.
        self.providers: dict[str, dict[str, str]] = defaultdict(dict)
        for provider in [*self.versions, *self.extensions.values()]:
            for item in provider.findall("require/type"):
                name = item.attrib["name"]
                self.providers[self.aliases.get(name, name)].setdefault(provider.attrib["name"], name)
        self.members: list[Member] = []
        self.facts: dict[str, list[Fact]] = defaultdict(list, {name: [Fact(name)] for name in self.extensions})
        self.facts.update({name: [Fact(name, type="TRUTH")] for name in OWN_FACTS})
        for name in sorted(self.structs, key=lambda name: (is_aggregate(name), vendor_of(name) not in ("", "KHR"))):
            self.read_struct(name)

    def read_struct(self, structure: str) -> None:
        extends = self.structs[structure].get("structextends", "")
        is_feature = structure == BASE_STRUCTS[0] or "VkPhysicalDeviceFeatures2" in extends
        is_wanted = is_feature or structure == BASE_STRUCTS[1] or "VkPhysicalDeviceProperties2" in extends
        for item in self.structs[structure].findall("member") if is_wanted and self.providers[structure] else []:
            name = item.findtext("name", "")
            if name in ("sType", "pNext") or not is_for_vulkan(item):
                continue
            fact = describe_member(structure, item, is_feature)
            if name in RENAMED:
                fact = Fact(RENAMED[name], "VkPhysicalDeviceVulkan11Properties", fact.type)
            twins = self.facts[fact.name]
            if twins and is_aggregate(structure):
                fact = twins[0]
            else:
                twins.append(fact)
            self.members.append(Member(structure, name, item.findtext("type", ""), fact))

    def fact(self, name: str, structure: str = "") -> Fact:
        """`name` may be STRUCT::NAME, with or without the prefix that all such structs have."""
        if "::" in name:
            structure, name = name.split("::")
            structure = PREFIX + structure.removeprefix(PREFIX)
        structure = self.aliases.get(structure, structure)
        facts = self.facts.get(RENAMED.get(name, name), [])
        if structure and len(facts) > 1:
            facts = [member.fact for member in self.members if (member.structure, member.name) == (structure, name)]
        if len(facts) != 1:
            raise ValueError(f"{name} names {len(facts)} things in the registry")
        return facts[0]

    def struct_version(self, structure: str) -> int:
        versions = map(version_of, self.providers[structure])
        return min((version for version in versions if version is not None), default=NO_VERSION)

    def struct_extensions(self, structure: str) -> list[str]:
        return [name for name in self.providers[structure] if version_of(name) is None]

    def core_version(self, fact: Fact) -> int:
        return min(self.struct_version(member.structure) for member in self.members if member.fact == fact)

    def lowest(self, name: str) -> int:
        """The lowest version of Vulkan on which an extension can exist."""
        version = version_of(name)
        if version is not None:
            return version
        depends = self.extensions[name].get("depends", "") if name in self.extensions else ""
        tokens = re.findall(r"[\w:]+|\S", depends)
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

    def enumerants(self, enum: str) -> dict[str, int]:
        """The values of an enum or a set of bits, with each alias after the name that it stands for."""
        items = [(item, "") for item in self.root.findall(f"enums[@name='{enum}']/enum")]
        for provider in [*self.versions, *self.extensions.values()]:
            items += [(item, provider.get("number", "")) for item in provider.findall(f"*/enum[@extends='{enum}']")]
        values = {}
        for item, number in items:
            name = item.attrib["name"]
            if "value" in item.attrib:
                values[name] = int(item.attrib["value"], 0)
            elif "bitpos" in item.attrib:
                values[name] = 1 << int(item.attrib["bitpos"])
            elif "offset" in item.attrib:
                values[name] = 10**9 + (int(item.get("extnumber", number)) - 1) * 1000 + int(item.attrib["offset"])
        aliases = {item.attrib["name"]: item.get("alias", "") for item, _ in items}
        return values | {name: values[target] for name, target in aliases.items() if target in values}
