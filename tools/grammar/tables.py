"""Writes the const tables that src/grammar/tables.h declares. They hold offsets, never pointers."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, NamedTuple, TypeVar

from .classes import classes_of, handle_word_of, is_structural, route_of, section_of
from .enums import CORE_OPCODES, FIXED_SETS, banner
from .model import NEVER, Domain, Grammar, Operand, Symbol
from .output import wrapped

Item = TypeVar("Item", bound=Hashable)

SLOT_BITS = 13  # as in tables.h
DIRECT_VALUES = 256  # enumerants below this are found without a search
MOST_INTEGERS = 3  # so that an instruction which ends in them is a short one
SHORT_OPERANDS = 7  # as in tables.h
QUANTIFIERS = {"": "SPVK_ONE", "?": "SPVK_OPTIONAL", "*": "SPVK_REPEATED"}
ID_KINDS = {"IdResultType", "IdRef", "IdScope", "IdMemorySemantics", "PairIdRefIdRef"}
ONE_WORD_KINDS = ID_KINDS | {"IdResult", "LiteralInteger", "LiteralFloat"}
LISTED_KINDS = {"IdResultType", "IdResult", "IdRef", "LiteralInteger"}  # others would add many rare lists
FORMS = {"ValueEnum": "FORM_ENUM", "BitEnum": "FORM_MASK"}
FORMS_BY_KIND = {
    **dict.fromkeys(ID_KINDS, "FORM_ID"),
    "IdResult": "FORM_RESULT",
    "LiteralInteger": "FORM_INTEGER",
    "LiteralFloat": "FORM_FLOAT",
    "LiteralString": "FORM_STRING",
    "LiteralContextDependentNumber": "FORM_TYPED_NUMBER",
    "LiteralExtInstInteger": "FORM_EXT_INST",
    "LiteralSpecConstantOpInteger": "FORM_SPEC_OPERATION",
    "PairLiteralIntegerIdRef": "FORM_CASE",
    "PairIdRefLiteralInteger": "FORM_ID_AND_INTEGER",
}


class Pool(Generic[Item]):
    """An array of runs, in which equal runs are stored once."""

    def __init__(self) -> None:
        self.items: list[Item] = []
        self.starts: dict[tuple[Item, ...], int] = {}

    def add(self, run: Sequence[Item]) -> int:
        if tuple(run) not in self.starts:
            self.starts[tuple(run)] = len(self.items)
            self.items += run
        return self.starts[tuple(run)]


def slot_of(key: int) -> int:
    """Mirrors slot_of in src/grammar/lookup.c, as the next two do their namesakes."""
    return (key * 0x9E3779B1 % 2**32) >> (32 - SLOT_BITS)


def name_slot(domain: int, name: str) -> int:
    key = domain
    for byte in name.encode():
        key = key * 33 + byte
    return slot_of(key)


def value_slot(domain: int, value: int) -> int:
    return slot_of(value + (domain << 16))


class Words(NamedTuple):
    """As in OpcodeShape."""

    id_words: int
    plain: int
    least: int
    fixed: int


def plain_words(opcode: Symbol) -> Words:
    """Where the ids lie, as far as that follows from the word count alone."""
    least = 1 + sum(not operand.quantifier for operand in opcode.operands)
    fixed, plain, id_words = 1, 1, 0
    for operand in opcode.operands:
        if operand.kind not in ONE_WORD_KINDS:
            break
        repeated = operand.quantifier == "*"
        if operand.kind in ID_KINDS:
            id_words |= (0xFFFFFFFF << plain) % 2**32 if repeated else 1 << plain
        fixed += not operand.quantifier
        plain = 0xFFFF if repeated else plain + 1
    return Words(id_words, plain, least, fixed)


def short_form_row(opcode: Symbol) -> str:
    id_words, plain, least, _ = plain_words(opcode)
    bits = sum(1 << n for n in range(least - 1, min(plain, 8)))
    lengths = f"0, {bits:#x}" if is_gated(opcode) else f"{bits:#x}, 0"
    return f"{{{lengths}, {id_words % 256:#x}, ROUTE_{route_of(opcode)}}}"


def rows_by_opcode(grammar: Grammar, row_of: Callable[[Symbol], str], gap: str) -> list[str]:
    core = [opcode for opcode in grammar.opcodes.symbols if opcode.value < CORE_OPCODES]
    rows = [f"{gap},"] * (core[-1].value + 1)
    for opcode in core:
        rows[opcode.value] = f"{row_of(opcode)}, /* {opcode.names[0]} */"
    return rows


def listed_kinds(opcode: Symbol) -> tuple[str, ...] | None:
    """The kind of each word of the longest short and plain instruction, if it is to have a ready list."""
    _, plain, least, _ = plain_words(opcode)
    kinds = [operand.kind.replace("PairIdRefIdRef", "IdRef") for operand in opcode.operands]
    kinds = (kinds + kinds[-1:] * SHORT_OPERANDS)[: min(plain - 1, SHORT_OPERANDS)]
    return tuple(kinds) if least <= len(kinds) + 1 and set(kinds) <= LISTED_KINDS else None


def operand_row(word: int, kind: str) -> str:
    number = "SPVK_NUMBER_UNSIGNED, 32" if kind == "LiteralInteger" else "SPVK_NUMBER_NONE, 0"
    return f"{{{word}, 1, SPVK_KIND_{kind}, {number}, 0, 0}},"


def ready_lists(grammar: Grammar) -> list[str]:
    """A list that begins a longer one is not stored again."""
    wanted = {listed_kinds(opcode) for opcode in grammar.opcodes.symbols if opcode.value < CORE_OPCODES}
    rows = ["{0},"]
    starts: dict[tuple[str, ...] | None, int] = {None: 0}
    for kinds in sorted((kinds for kinds in wanted if kinds is not None), reverse=True):
        if kinds not in starts:
            for length in range(len(kinds) + 1):
                starts.setdefault(kinds[:length], len(rows))
            rows += [operand_row(word, kind) for word, kind in enumerate(kinds, 1)]
    by_opcode = rows_by_opcode(grammar, lambda opcode: str(starts[listed_kinds(opcode)]), "0")
    return [array("spvk_operand ready_operands", rows), array("uint8_t ready_list", by_opcode)]


def shape_row(opcode: Symbol) -> str:
    kinds = [operand.kind for operand in opcode.operands]
    id_words, plain, least, fixed = plain_words(opcode)
    classes = " | ".join(f"CLASS({name})" for name in classes_of(opcode)) or "0"
    result_word = kinds.index("IdResult") + 1 if "IdResult" in kinds else 0
    return (
        f"{{{classes}, {id_words:#x}, {plain}, {least}, {fixed}, {result_word}, SECTION_{section_of(opcode)}, "
        f"{int(is_gated(opcode))}, {int(is_structural(opcode))}}},"
    )


def is_simple(symbol: Symbol) -> bool:
    """As in Symbol."""
    integers = all(operand.kind == "LiteralInteger" and not operand.quantifier for operand in symbol.operands)
    return integers and len(symbol.operands) <= MOST_INTEGERS


def is_gated(symbol: Symbol) -> bool:
    return bool(symbol.capabilities or symbol.extensions or symbol.first_version or symbol.last_version != NEVER)


class Writer:
    def __init__(self, grammar: Grammar) -> None:
        capabilities = next(kind for kind in grammar.kinds if kind.name == "Capability")
        self.values = {
            name: symbol.value for symbol in capabilities.symbols + grammar.extensions.symbols for name in symbol.names
        }
        self.texts = [""]
        self.stored = b"\0"
        self.operands: Pool[Operand] = Pool()
        self.needs: Pool[int] = Pool()
        self.gates: Pool[str] = Pool()
        self.gates.add([f"{{0, 0, 0, 0, {NEVER}}},"])
        self.direct: list[int] = []
        self.slots = [0] * 2**SLOT_BITS
        self.large_values: list[tuple[int, int]] = []
        self.symbols = ["{0},"]
        self.domains: list[str] = []

    def text(self, text: str) -> int:
        """Its offset. One that ends an earlier text is not stored again."""
        encoded = text.encode() + b"\0"
        if encoded not in self.stored:
            self.texts.append(text)
            self.stored += encoded
        return self.stored.index(encoded)

    def gate(self, symbol: Symbol) -> int:
        if not is_gated(symbol):
            return 0
        needs = self.needs.add([self.values[name] for name in symbol.capabilities + symbol.extensions])
        fields = [needs, len(symbol.capabilities), len(symbol.extensions), symbol.first_version, symbol.last_version]
        return self.gates.add([f"{{{', '.join(map(str, fields))}}},"])

    def fill_slot(self, slot: int, symbol: int) -> None:
        if self.slots.count(0) < len(self.slots) // 8:
            raise SystemExit("the hash table of symbols is nearly full: raise SLOT_BITS")
        while self.slots[slot]:
            slot = (slot + 1) % len(self.slots)
        self.slots[slot] = symbol

    def add_symbol(self, domain: int, symbol: Symbol) -> None:
        for name in symbol.names:
            self.fill_slot(name_slot(domain, name), len(self.symbols))
        fields = [symbol.value, self.text("\0".join(symbol.names)), len(symbol.names), len(symbol.names[0])]
        fields += [self.operands.add(symbol.operands), self.gate(symbol), len(symbol.operands), int(is_simple(symbol))]
        self.symbols.append(f"{{{', '.join(map(str, fields))}}}, /* {symbol.names[0]} */")

    def add_domain(self, domain: Domain) -> None:
        first, direct = len(self.symbols), len(self.direct)
        small = {
            symbol.value: first + n
            for n, symbol in enumerate(domain.symbols)
            if symbol.value < (CORE_OPCODES if domain.category == "Opcode" else DIRECT_VALUES)
        }
        self.direct += [small.get(value, 0) for value in range(max(small, default=-1) + 1)]
        for symbol in domain.symbols:
            if symbol.value not in small:
                self.large_values.append((value_slot(len(self.domains), symbol.value), len(self.symbols)))
            self.add_symbol(len(self.domains), symbol)
        form = FORMS.get(domain.category) or (FORMS_BY_KIND[domain.name] if not domain.symbols else "FORM_ENUM")
        name = self.text(domain.import_name.removesuffix("*") or domain.name)
        fields = [name, first, len(domain.symbols), direct, len(self.direct) - direct, form]
        fields += [int(domain.import_name.endswith("*")), int("NonSemantic" in domain.import_name + domain.name)]
        self.domains.append(f"{{{', '.join(map(str, fields))}}}, /* {domain.name} */")


def array(declaration: str, rows: Sequence[str]) -> str:
    return f"const {declaration}[] = {{\n" + "".join(f"  {row.strip()}\n" for row in rows) + "};\n"


def characters(text: str) -> str:
    """One by one, because C compilers limit the length of a string literal."""
    plain = [f"'{chr(b)}'," if 32 <= b < 127 and chr(b) not in "'\\" else f"'\\x{b:02x}'," for b in text.encode()]
    return "".join(plain) + "0,"


def files(grammar: Grammar) -> dict[str, str]:
    writer = Writer(grammar)
    for domain in (grammar.opcodes, *grammar.kinds, *grammar.sets):  # first, so that their offsets fit 16 bits
        for symbol in domain.symbols:
            for operand in symbol.operands:
                writer.text(operand.label)
    fixed_sets = [Domain(name, "ValueEnum", []) for name in FIXED_SETS]
    for domain in (grammar.opcodes, grammar.extensions, *grammar.kinds, *fixed_sets, *grammar.sets):
        writer.add_domain(domain)
    for slot, index in writer.large_values:  # last, so that they push no name from its slot
        writer.fill_slot(slot, index)
    generators = [writer.text(grammar.generators.get(n, "")) for n in range(max(grammar.generators) + 1)]
    operands = [
        f"{{SPVK_KIND_{o.kind}, {QUANTIFIERS[o.quantifier]}, {writer.text(o.label)}}}," for o in writer.operands.items
    ]
    shapes: Pool[str] = Pool()
    shapes.add(["{0, 0, 0, 1, 1, 0, SECTION_FUNCTIONS, 0, 0},"])
    shape_of = {opcode.value: shapes.add([shape_row(opcode)]) for opcode in grammar.opcodes.symbols}
    parts = [
        f'{banner(grammar)}#include "grammar/tables.h"\n',
        array("OpcodeShape opcode_shapes", shapes.items),
        array("uint16_t shape_by_symbol", [wrapped([0, *shape_of.values()])]),
        array("uint16_t shape_by_opcode", rows_by_opcode(grammar, lambda opcode: str(shape_of[opcode.value]), "0")),
        array("ShortForm short_forms", rows_by_opcode(grammar, short_form_row, "{0}")),
        array("uint8_t handle_word", rows_by_opcode(grammar, handle_word_of, "0")),
        *ready_lists(grammar),
        array("Domain grammar_domains", writer.domains),
        array("Symbol grammar_symbols", writer.symbols),
        array("Gate grammar_gates", writer.gates.items),
        array("OperandSpec grammar_operands", operands),
        array("uint16_t grammar_needs", [wrapped(writer.needs.items)]),
        array("uint16_t grammar_direct", [wrapped(writer.direct)]),
        array("uint16_t grammar_slots", [wrapped(writer.slots)]),
        array("uint32_t grammar_generators", [wrapped(generators)]),
        array("char grammar_text", [characters(text) for text in writer.texts]),
    ]
    return {"src/grammar/generated/tables.c": "\n".join(parts)}
