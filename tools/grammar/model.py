"""Reads the JSON grammars into one model: symbols, grouped in domains."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

Json = dict[str, Any]

NEVER = 255  # the version of a symbol that only an extension provides

# The grammar files do not say what a module calls each set: file, short name, import name.
# An import name that ends in "*" is a prefix, which a revision number follows.
SETS = [
    ("glsl.std.450", "Glsl", "GLSL.std.450"),
    ("opencl.std.100", "OpenCL", "OpenCL.std"),
    ("debuginfo", "DebugInfo", "DebugInfo"),
    ("opencl.debuginfo.100", "OpenCLDebugInfo", "OpenCL.DebugInfo.100"),
    ("nonsemantic.shader.debuginfo", "ShaderDebugInfo", "NonSemantic.Shader.DebugInfo.*"),
    ("nonsemantic.graph.debuginfo", "GraphDebugInfo", "NonSemantic.Graph.DebugInfo.*"),
    ("nonsemantic.clspvreflection", "Clspv", "NonSemantic.ClspvReflection.*"),
    ("nonsemantic.vkspreflection", "Vksp", "NonSemantic.VkspReflection.*"),
    ("nonsemantic.debugprintf", "DebugPrintf", "NonSemantic.DebugPrintf"),
    ("nonsemantic.debugbreak", "DebugBreak", "NonSemantic.DebugBreak"),
    ("spv-amd-gcn-shader", "AmdGcn", "SPV_AMD_gcn_shader"),
    ("spv-amd-shader-ballot", "AmdBallot", "SPV_AMD_shader_ballot"),
    ("spv-amd-shader-explicit-vertex-parameter", "AmdVertexParameter", "SPV_AMD_shader_explicit_vertex_parameter"),
    ("spv-amd-shader-trinary-minmax", "AmdMinMax", "SPV_AMD_shader_trinary_minmax"),
    ("tosa.001000.1", "Tosa", "TOSA.001000.1"),
    ("arm.motion-engine.100", "ArmMotion", "Arm.MotionEngine.100"),
    ("arm.experimental-ml-operations", "ArmMl", "Arm.ExperimentalMLOperations.*"),
]
SUPERSEDED_SETS = {"nonsemantic.shader.debuginfo.100"}

# Extensions that change rules, but that no grammar entry names.
EXTRA_EXTENSIONS = [
    "SPV_AMD_gpu_shader_half_float",
    "SPV_AMD_gpu_shader_half_float_fetch",
    "SPV_AMD_gpu_shader_int16",
    "SPV_KHR_non_semantic_info",
    "SPV_NV_shader_atomic_fp16_vector",
]


@dataclass(frozen=True)
class Operand:
    kind: str
    quantifier: str
    label: str


@dataclass
class Symbol:
    """An opcode, an enumerant, an extended instruction or an extension."""

    names: list[str]
    value: int
    operands: list[Operand] = field(default_factory=list)
    capabilities: list[str] = field(default_factory=list)
    extensions: list[str] = field(default_factory=list)
    first_version: int = 0
    last_version: int = NEVER
    printing_class: str = ""


@dataclass
class Domain:
    """A space of names and values: the opcodes, an operand kind, an extended set or the extensions."""

    name: str
    category: str
    symbols: list[Symbol]
    import_name: str = ""


@dataclass
class Grammar:
    release: str
    opcodes: Domain
    extensions: Domain
    kinds: list[Domain]
    sets: list[Domain]
    generators: dict[int, str]


def minor_version(text: str) -> int:
    return NEVER if text == "None" else int(text.split(".")[1])


def read_symbol(entry: Json, local_kinds: dict[str, str]) -> Symbol:
    value = entry["opcode" if "opcode" in entry else "value"]
    operands = [
        Operand(local_kinds.get(o["kind"], o["kind"]), o.get("quantifier", ""), label_of(o))
        for o in entry.get("operands" if "operands" in entry else "parameters", [])
    ]
    return Symbol(
        names=[entry.get("opname") or entry["enumerant"], *entry.get("aliases", [])],
        value=int(value, 0) if isinstance(value, str) else value,
        operands=operands,
        capabilities=entry.get("capabilities", []),
        extensions=entry.get("extensions", []),
        first_version=minor_version(entry.get("version", "1.0")),
        last_version=minor_version(entry.get("lastVersion", "None")),
        printing_class=entry.get("class", ""),
    )


def label_of(operand: Json) -> str:
    """An operand's name for messages. Of a list such as "Member 0, Member 1, ...", the first is kept."""
    label: str = operand.get("name", "").replace("'", "").split(",")[0].split("\n")[0].strip()
    if operand.get("quantifier") == "*":
        label = label.replace(" 0", "").replace(" 1", "")
    return label if label.isascii() and len(label) < 40 else ""


def read_symbols(entries: list[Json], local_kinds: dict[str, str]) -> list[Symbol]:
    by_value: dict[int, Symbol] = {}
    for entry in entries:
        symbol = read_symbol(entry, local_kinds)
        if (first := by_value.setdefault(symbol.value, symbol)) is not symbol:
            first.names += symbol.names
    return sorted(by_value.values(), key=lambda symbol: symbol.value)


def read_kinds(grammar: Json, local_kinds: dict[str, str]) -> list[Domain]:
    return [
        Domain(local_kinds.get(k["kind"], k["kind"]), k["category"], read_symbols(k.get("enumerants", []), local_kinds))
        for k in grammar.get("operand_kinds", [])
    ]


def read_generators(path: Path) -> dict[int, str]:
    tools = ElementTree.parse(path).findall("ids[@type='vendor']/id")
    return {int(tool.attrib["value"]): " ".join(filter(None, (tool.get("vendor"), tool.get("tool")))) for tool in tools}


def in_released_order(domains: list[Domain], released: list[str]) -> list[Domain]:
    """Public numbers never change, so new domains go last and withdrawn ones leave an empty place."""
    by_name = {domain.name: domain for domain in domains}
    return [by_name.pop(name, Domain(name, "ValueEnum", [])) for name in released] + list(by_name.values())


def load(registry: Path, released: dict[str, list[str]]) -> Grammar:
    folder = registry / "unified1"
    found = {path.name.removeprefix("extinst.").removesuffix(".grammar.json") for path in folder.glob("extinst.*.json")}
    if unknown := found - {row[0] for row in SETS} - SUPERSEDED_SETS:
        raise SystemExit(f"add a row to SETS in {__file__} for: {', '.join(sorted(unknown))}")
    core = json.loads((folder / "spirv.core.grammar.json").read_text())
    opcodes = Domain("Op", "Opcode", read_symbols(core["instructions"], {}))
    kinds, sets = read_kinds(core, {}), []
    for file, name, import_name in SETS:
        grammar = json.loads((folder / f"extinst.{file}.grammar.json").read_text())
        local_kinds = {k["kind"]: name + k["kind"].removeprefix("Debug") for k in grammar.get("operand_kinds", [])}
        kinds += read_kinds(grammar, local_kinds)
        sets.append(Domain(name, "Set", read_symbols(grammar["instructions"], local_kinds), import_name))
    named = {name for domain in (opcodes, *kinds, *sets) for symbol in domain.symbols for name in symbol.extensions}
    extensions = [Symbol([name], value) for value, name in enumerate(sorted(named | set(EXTRA_EXTENSIONS)))]
    return Grammar(
        release=f"{core['major_version']}.{core['minor_version']} revision {core['revision']}",
        opcodes=opcodes,
        extensions=Domain("Extension", "Extension", extensions),
        kinds=in_released_order(kinds, released["KIND"]),
        sets=in_released_order(sets, released["SET"]),
        generators=read_generators(registry / "spir-v.xml"),
    )
