"""What each instruction does, and the tables of that which src/grammar/effects.h declares."""

import re
from typing import NamedTuple

from .classes import BIT, CLASSES, COMPARISON, FLOAT_ARITHMETIC, LOGICAL, NUMERIC_CONVERSION
from .enums import FIXED_SETS, banner
from .model import Grammar, Symbol
from .tables import array, rows_by_opcode

LAST_WORD = 7  # as in effects.h
ALL = tuple(range(LAST_WORD + 1))
EVERY_FLAG = "OTHER READS_STATE CLOBBERS CONVERGENT"


class Row(NamedTuple):
    """A pattern over names, the flags without their "EFFECT_", and the words that are read and written."""

    pattern: str
    flags: str = ""
    reads: tuple[int, ...] = ()
    writes: tuple[int, ...] = ()


UNKNOWN = Row(".*", EVERY_FLAG, ALL, ALL)

# Which invocations take part changes when one is demoted, or traces a ray.
GROUP = "CONVERGENT READS_STATE"
# Even a load orders other accesses, by its memory semantics.
ATOMIC = "OTHER READS_STATE CLOBBERS"

# The first match wins, so exceptions come before their families.
CORE = [
    Row(r"Type.*|(Spec)?Constant.*|GraphConstantARM|Undef|PoisonKHR|Nop|(No)?Line|String|ExtInstImport"),
    Row(r"Phi|Variable|UntypedVariableKHR|FunctionParameter|Copy(Object|Logical)|Select|FreezeKHR|ExpectKHR"),
    # Values
    Row(r"[US]Div|UMod|SRem|SMod|ConvertFTo[US]", "UNSAFE"),
    Row(r"Vector(Extract|Insert)Dynamic|ExtractSubArrayQCOM|BitcastExtractEXT", "UNSAFE"),
    Row(f"SNegate|I(Add|Sub|Mul)|{FLOAT_ARITHMETIC}|FmaKHR|IAddCarry|ISubBorrow|[US]MulExtended|ArithmeticFenceEXT"),
    Row(CLASSES["LINEAR_ALGEBRA"] + r"|(S|U|SU)Dot(AccSat)?|FDot.*VALVE"),
    Row(f"{BIT}|{COMPARISON}|{LOGICAL}|F(Ord|Unord).*|Any|All|BitwiseFunctionINTEL"),
    Row(r"Is(Nan|Inf|Finite|Normal)|SignBitSet|LessOrGreater|Ordered|Unordered"),
    Row(f"{NUMERIC_CONVERSION}|SatConvert.*|Bitcast|BitCastArrayQCOM|Convert(FToBF16|BF16ToF)INTEL|RoundFToTF32INTEL"),
    Row(r"(UCount.*Zeros|Abs[IU]Sub|[IU](Add|Sub)Sat|[IU]Average(Rounded)?|[IU]Mul32x16)INTEL"),
    Row(r"VectorShuffle|Composite(Construct(ReplicateEXT)?|Extract|Insert)"),
    Row(r"SizeOf|CooperativeMatrixLength(KHR|NV)|(Create)?Tensor(Layout|View).*NV"),
    # Pointers
    Row(r"Ptr(Not)?Equal|Convert(PtrToU|UToPtr)|PtrCastToGeneric|GenericCastToPtrExplicit"),
    Row(CLASSES["ACCESS_CHAIN"] + r"|(Untyped)?ImageTexelPointer(EXT)?|BufferPointerEXT", "UNSAFE"),
    Row(r"(Untyped)?ArrayLength(KHR)?|PtrDiff|GenericCastToPtr|GenericPtrMemSemantics", "UNSAFE"),
    # Memory
    Row(r"Load|PredicatedLoadINTEL|CooperativeVectorLoadNV", reads=(3,)),
    Row(r"Store|PredicatedStoreINTEL|CooperativeVectorStoreNV", writes=(1,)),
    Row(r"CopyMemory(Sized)?", reads=(2,), writes=(1,)),
    Row(r"Lifetime(Start|Stop)", "OTHER", (1,), (1,)),
    Row(r"UntypedPrefetchKHR|SubgroupBlockPrefetchINTEL", "OTHER CONVERGENT", (1,)),
    Row(r"AtomicLoad", ATOMIC, reads=(3,)),
    Row(r"Atomic(Store|FlagClear)", ATOMIC, writes=(1,)),
    Row(CLASSES["ATOMIC"], ATOMIC, (3,), (3,)),
    Row(r"MemoryBarrier", "OTHER CLOBBERS"),
    Row(r"ControlBarrier.*|MemoryNamedBarrier|(Begin|End)InvocationInterlockEXT", "OTHER CLOBBERS CONVERGENT"),
    # Images. A gather takes derivatives when it has a Bias, and a texel buffer may be a buffer too.
    Row(r"SampledImage|Image|ImageSparseTexelsResident"),
    Row(r"Image.*ImplicitLod|ImageQueryLod|Image(Sparse)?Gather|Image(SampleFootprintNV|GatherQCOM)", "CONVERGENT"),
    Row(r"Image.*ExplicitLod|Image(Sparse)?(Fetch|DrefGather)|ImageQuery.*|Image.*QCOM", "UNSAFE"),
    Row(r"Fragment(Mask)?FetchAMD|TensorQuerySizeARM", "UNSAFE"),
    Row(r"Convert(UTo(Image|Sampler|SampledImage)|(Image|Sampler|SampledImage)ToU)NV|ConvertHandleTo.*", "UNSAFE"),
    Row(r"Image(Sparse)?Read|(Color|Depth|Stencil)AttachmentReadEXT|TensorReadARM", "READS_STATE"),
    Row(r"ImageWrite|TensorWriteARM", "OTHER CLOBBERS"),
    # Other invocations
    Row(r"(DPd[xy]|Fwidth).*", "CONVERGENT"),
    Row(r"(Untyped)?GroupAsyncCopy(KHR)?", EVERY_FLAG, (5,), (4,)),
    Row(r"GroupNonUniform.*|Group(All|Any|Broadcast|[IFUS](Add|Mul|Min|Max).*|(Bitwise|Logical).*)", GROUP),
    Row(r"Subgroup.*KHR|SubgroupShuffle.*|SubgroupMatrixMultiplyAccumulateINTEL", GROUP),
    Row(r"SubgroupBlockReadINTEL|CooperativeMatrixLoad(KHR|NV)", GROUP, reads=(3,)),
    Row(r"SubgroupBlockWriteINTEL|CooperativeMatrixStore(KHR|NV|TensorNV)", "OTHER CLOBBERS CONVERGENT", writes=(1,)),
    Row(r"SubgroupImage(Media)?BlockReadINTEL", GROUP),
    Row(r"SubgroupImage(Media)?BlockWriteINTEL", "OTHER CLOBBERS CONVERGENT"),
    Row(r"CooperativeMatrix(MulAdd.*|ConvertUseEXT|TransposeNV|GetCoordinateEXT)|.*CoopMatQCOM", "CONVERGENT"),
    Row(r"CooperativeMatrixLoadTensorNV", EVERY_FLAG, reads=(3,)),  # it may call a function to decode
    Row(r"CooperativeVectorMatrixMulNV", reads=(5,)),
    Row(r"CooperativeVectorMatrixMulAddNV", reads=(5, 8)),
    Row(r"CooperativeVector.*AccumulateNV", ATOMIC, (1,), (1,)),
    # Control
    Row(r"FunctionCall", EVERY_FLAG, ALL[4:], ALL[4:]),
    Row(r"EmitMeshTasksEXT", "OTHER CLOBBERS CONVERGENT", reads=(4,)),
    Row(CLASSES["BLOCK_TERMINATOR"] + r"|Label|(Loop|Selection)Merge|Function(End)?|AssumeTrueKHR", "OTHER"),
    Row(r"DemoteToHelperInvocation", "OTHER CLOBBERS"),  # later stores do nothing
    Row(r"IsHelperInvocationEXT|ReadClockKHR", "READS_STATE"),
    Row(r"Emit(Stream)?Vertex|End(Stream)?Primitive|WritePackedPrimitiveIndices4x8NV", "OTHER CLOBBERS"),
    Row(r"SetMeshOutputsEXT", "OTHER CLOBBERS CONVERGENT"),
    # Rays
    Row(r"ConvertUToAccelerationStructureKHR|FetchMicroTriangle.*", "UNSAFE"),
    Row(r"Trace(RayKHR|RayMotionNV)", EVERY_FLAG, (LAST_WORD,), (LAST_WORD,)),
    Row(r"ExecuteCallableKHR", EVERY_FLAG, (2,), (2,)),
    Row(r"Trace(Motion)?NV|ExecuteCallableNV|ReportIntersectionKHR|(IgnoreIntersection|TerminateRay)NV", EVERY_FLAG),
    Row(r"RayQuery(Initialize|Terminate|(Generate|Confirm)Intersection)KHR", "OTHER", (1,), (1,)),
    Row(r"RayQueryProceedKHR", "OTHER READS_STATE", (3,), (3,)),
    Row(r"HitObjectGetAttributes.*", "OTHER READS_STATE", (1,), (2,)),
    Row(r"(RayQuery|HitObject)(Get|Is).*", "READS_STATE", reads=(3,)),
]

# By the short names in model.py. Here the numbers count an instruction's own operands, from 0.
EXTENDED = {
    "Glsl": [
        Row(r"Modf|Frexp", writes=(1,)),
        Row(r"InterpolateAt.*", "CONVERGENT", reads=(0,)),
        Row(r"[US](Min|Max)", "COMMUTES"),
        Row(r".*"),
    ],
    "OpenCL": [
        Row(r"fract|frexp|lgamma_r|modf|sincos", writes=(1,)),
        Row(r"remquo|vstore.*", writes=(2,)),
        Row(r"vload.*", reads=(1,)),
        Row(r"printf", "OTHER", reads=ALL),
        Row(r"prefetch", "OTHER", reads=(0,)),
        Row(r"[us]_(min|max|add_sat|r?hadd|mul_hi|abs_diff)", "COMMUTES"),
        Row(r".*"),
    ],
    "AmdGcn": [Row(r"TimeAMD", "READS_STATE"), Row(r"CubeFace.*")],
    "AmdBallot": [Row(r".*", GROUP)],
    "AmdVertexParameter": [Row(r"InterpolateAtVertexAMD", "CONVERGENT", reads=(0,))],
    "AmdMinMax": [Row(r".(Min|Max|Mid)3AMD")],
}


def initializer(row: Row) -> str:
    flags = row.flags.split()
    if set(flags) - {"COMMUTES", "UNSAFE"} or row.reads or row.writes:
        flags.append("UNSAFE")
    reads, writes = (sum({1 << min(word, LAST_WORD) for word in words}) for words in (row.reads, row.writes))
    names = " | ".join(f"EFFECT_{flag}" for flag in flags) or "0"
    return f"{{{'EFFECTS_UNKNOWN' if row.flags == EVERY_FLAG else names}, {reads:#x}, {writes:#x}}}"


def find_row(rows: list[Row], name: str) -> Row:
    return next((row for row in rows if re.fullmatch(row.pattern, name)), UNKNOWN)


def core_initializer(opcode: Symbol) -> str:
    name = opcode.names[0][2:]
    row = find_row(CORE, name)
    commutes = re.fullmatch(CLASSES["COMMUTATIVE"], name)
    return initializer(row._replace(flags=f"{row.flags} COMMUTES") if commutes else row)


def files(grammar: Grammar) -> dict[str, str]:
    unknown = initializer(UNKNOWN)
    extended, starts = [f"{unknown},"], ["1,"] * len(FIXED_SETS)
    for domain in grammar.sets:
        starts.append(f"{len(extended)}, /* {domain.name} */")
        names = {symbol.value: symbol.names[0] for symbol in domain.symbols if domain.name in EXTENDED}
        for number in range(max(names, default=-1) + 1):
            name = names.get(number)
            row = find_row(EXTENDED[domain.name], name) if name else UNKNOWN
            extended.append(f"{initializer(row)}, /* {name or number} */")
    by_symbol = [f"{core_initializer(opcode)}, /* {opcode.names[0]} */" for opcode in grammar.opcodes.symbols]
    parts = [
        f'{banner(grammar)}#include "grammar/effects.h"\n',
        array("Effects effects_by_opcode", rows_by_opcode(grammar, core_initializer, unknown)),
        array("Effects effects_by_symbol", [f"{unknown},", *by_symbol]),
        array("Effects ext_effects", extended),
        array("uint16_t ext_effects_start", [*starts, f"{len(extended)},"]),
    ]
    return {"src/grammar/generated/effects.c": "\n".join(parts)}
