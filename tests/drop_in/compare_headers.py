#!/usr/bin/env python3
"""Checks the drop-in's binary interface against the installed header of SPIRV-Tools.

Usage: compare_headers.py BUILD PREFIX, where PREFIX has the include/ and lib/ of SPIRV-Tools.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Node = dict[str, Any]

OURS = Path(__file__).resolve().parents[2] / "compat" / "include"
HEADER = "#include <stdbool.h>\n#include <spirv-tools/libspirv.h>\n"
# Their C++ interface: the classes and functions of the public headers.
PUBLIC_CXX = re.compile(r"spvtools::(Context::|SpirvTools::|Optimizer::|Link\(|Create\w+Pass\b)")


def clang(include: Path, source: str, *flags: str) -> str:
    command = ["clang", "-std=c11", f"-I{include}", *flags, "-x", "c", "-"]
    return subprocess.run(command, input=HEADER + source, stdout=subprocess.PIPE, text=True, check=True).stdout


def declarations(include: Path) -> list[Node]:
    tree = json.loads(clang(include, "", "-fsyntax-only", "-Xclang", "-ast-dump=json"))
    return [node for node in tree["inner"] if is_offered(node)]


def members(node: Node, kind: str) -> list[str]:
    return [member["name"] for member in node.get("inner", []) if member["kind"] == kind]


def is_offered(node: Node) -> bool:
    name = node.get("name") or "".join(members(node, "EnumConstantDecl")[:1])
    return name.lower().startswith("spv")


def measures(nodes: list[Node]) -> Iterator[str]:
    """C expressions for every enum value, size, alignment and offset."""
    incomplete = {node["name"] for node in nodes if node["kind"] == "RecordDecl"}
    incomplete -= {node["name"] for node in nodes if node.get("completeDefinition")}
    for node in nodes:
        name = node.get("name")
        yield from (value for value in members(node, "EnumConstantDecl") if "FORCE_32BIT" not in value)
        for field in members(node, "FieldDecl"):
            yield from (f"offsetof(struct {name}, {field})", f"sizeof(((struct {name} *)0)->{field})")
        if node["kind"] == "TypedefDecl" and name not in incomplete:
            yield from (f"sizeof({name})", f"_Alignof({name})")


def evaluate(include: Path, expressions: list[str]) -> dict[str, str]:
    body = "".join(f'printf("%lld\\n", (long long)({expression}));\n' for expression in expressions)
    with tempfile.TemporaryDirectory() as folder:
        clang(include, f"#include <stdio.h>\nint main(void) {{\n{body}}}\n", "-o", f"{folder}/measure")
        return dict(zip(expressions, subprocess.check_output([f"{folder}/measure"], text=True).split(), strict=True))


def redeclarations(nodes: list[Node]) -> Iterator[str]:
    """Declarations that compile only after a header whose functions and callbacks have these types."""
    for node in nodes:
        if node["kind"] == "FunctionDecl":
            yield f"__typeof__({node['type']['qualType']}) {node['name']};\n"
        elif node["kind"] == "TypedefDecl" and "(*)" in node["type"]["qualType"]:
            yield f"typedef __typeof__({node['type']['qualType']}) {node['name']};\n"


def functions(nodes: list[Node]) -> set[str]:
    return {node["name"] for node in nodes if node["kind"] == "FunctionDecl"}


def exports(prefix: Path, library: str) -> set[str]:
    """Functions that are defined there and not inline, by their full signatures."""
    lines = subprocess.check_output(["nm", "-DC", "--defined-only", f"{prefix}/libSPIRV-Tools{library}.so"], text=True)
    return {line.split(" ", 2)[2] for line in lines.splitlines() if line.split()[1] == "T"}


def library_faults(ours: Path, theirs: Path, c_names: set[str]) -> Iterator[str]:
    """Each library has the public functions of its namesake, and none that it lacks. Ours called shared has all."""
    everything = set()
    for library in ("", "-opt", "-link"):
        offered, known = exports(ours, library), exports(theirs, library)
        public = {name for name in known if name in c_names or PUBLIC_CXX.match(name)}
        yield from (f"libSPIRV-Tools{library} lacks {name}" for name in public - offered)
        yield from (f"libSPIRV-Tools{library} should not export {name}" for name in offered - known)
        everything |= offered
    yield from (
        f"{name} is missing or extra in libSPIRV-Tools-shared" for name in everything ^ exports(ours, "-shared")
    )


def main() -> int:
    build, prefix = Path(sys.argv[1]), Path(sys.argv[2])
    theirs = prefix / "include"
    nodes = declarations(theirs)
    expressions = list(measures(nodes))
    expected, found = evaluate(theirs, expressions), evaluate(OURS, expressions)
    faults = [f"{name} is {found[name]}, not {value}" for name, value in expected.items() if found[name] != value]

    clang(OURS, "".join(redeclarations(nodes)), "-fsyntax-only", "-Werror")
    wanted = functions(nodes)
    faults += [f"{name} is missing or extra in the header" for name in wanted ^ functions(declarations(OURS))]
    faults += library_faults(build / "compat", prefix / "lib", wanted)

    print("\n".join(faults) or f"{len(expected)} values and layouts and {len(wanted)} functions agree")
    return int(bool(faults) or not expected or not wanted)


if __name__ == "__main__":
    raise SystemExit(main())
