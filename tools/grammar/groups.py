"""Sets of opcodes that the validator's rules speak of. Unlike the classes, they are not public."""

from .classes import (
    BIT,
    CLASSES,
    COMPARISON,
    FLOAT_ARITHMETIC,
    INTEGER_ARITHMETIC,
    LOGICAL,
    NUMERIC_CONVERSION,
    matching,
)
from .enums import banner
from .model import Grammar, Symbol
from .tables import array, rows_by_opcode

PARTS = r"Vector(ExtractDynamic|InsertDynamic|Shuffle)|Composite(Construct|Extract|Insert)"
REDUCTION = r"[IF](Add|Mul)|[SUF](Min|Max)|Bitwise(And|Or|Xor)"

# The commonest instructions, which take any pointer or have rules of their own that see to them.
SETTLES_POINTERS = "|".join(
    [
        r"Nop|Undef|Source.*|(Member)?Name|String|Line|Extension|ExtInstImport|MemoryModel|EntryPoint|ExecutionMode",
        r"Type(Void|Bool|Int|Float|Vector|Matrix|(Sampled)?Image|Sampler|(Runtime)?Array|Struct|Opaque|Function)",
        r"Type((Forward)?Pointer|(Device)?Event|ReserveId|Queue|Pipe)",
        r"Capability|Constant(True|False)?|Function(Parameter|End)|Variable|Load|Store|CopyMemory(Sized)?",
        r"(InBounds)?AccessChain|CopyObject|SampledImage|Image(TexelPointer|Fetch|(Dref)?Gather|Read|Write|Query.*)?",
        r"ImageSample(Proj)?(Dref)?(Im|Ex)plicitLod|IAddCarry|ISubBorrow|[US]MulExtended|Any|All|F(Ord|Unord).*",
        r"Is(Nan|Inf|Finite|Normal)|SignBitSet|LessOrGreater|Ordered|Unordered|(DPd[xy]|Fwidth).*",
        r"Emit(Stream)?Vertex|End(Stream)?Primitive|(Control|Memory)Barrier|Atomic(?!Flag).*(?<!EXT)",
        r"(Loop|Selection)Merge|Label|Kill|Return",
        *(NUMERIC_CONVERSION, INTEGER_ARITHMETIC, FLOAT_ARITHMETIC, BIT, COMPARISON, LOGICAL),
        *(CLASSES["LINEAR_ALGEBRA"], CLASSES["BRANCH"]),
    ]
)

# Each group, as a pattern over opcode names without their "Op". The names match those in src/grammar/groups.h.
GROUPS = {
    "MAY_MEET_POINTERS": f"(?!({SETTLES_POINTERS}|{PARTS})$).*",
    "PARTS": PARTS,
    "OBJECTS_IN_MEMORY": r"(RayQuery|HitObject|Trace|ExecuteCallable|ReorderThreadWith|Cooperative).*",
    "NUMBER_CONVERSION": r"Convert(FToU|FToS|SToF|UToF)|[USF]Convert",
    "IMAGE_QUERY": r"ImageQuery.*",
    "HIT_OBJECT_EXT": r"(HitObject|ReorderThreadWithHitObject).*EXT",
    "TENSOR_VIEW": r"(Create)?TensorView.*NV",
    "SUBGROUP_SHUFFLE": r"GroupNonUniformShuffle.*",
    "SUBGROUP_NUMBERS": f"GroupNonUniform({REDUCTION})",
    "SUBGROUP_BOOLEANS": r"GroupNonUniformLogical.*",
    "UNIFORM_NUMBERS": f"Group({REDUCTION})KHR",
    "UNIFORM_BOOLEANS": r"GroupLogical.*KHR",
    "AMD_REDUCTION": r"Group.*NonUniformAMD",
}


def initializer(opcode: Symbol) -> str:
    return " | ".join(f"GROUP_{name}" for name in matching(GROUPS, opcode)) or "0"


def files(grammar: Grammar) -> dict[str, str]:
    by_symbol = [f"{initializer(opcode)}, /* {opcode.names[0]} */" for opcode in grammar.opcodes.symbols]
    parts = [
        f'{banner(grammar)}#include "grammar/groups.h"\n',
        array("uint16_t groups_by_opcode", rows_by_opcode(grammar, initializer, "0")),
        array("uint16_t groups_by_symbol", ["0,", *by_symbol]),
    ]
    return {"src/grammar/generated/groups.c": "\n".join(parts)}
