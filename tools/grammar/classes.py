"""What the grammar does not say about an opcode: its classes, and its section of a module."""

import re

from .model import Symbol

ACCESS_CHAIN = r"(Untyped)?(InBounds)?(Ptr)?AccessChain(KHR)?|RawAccessChainNV"
LOGICAL_POINTER = (
    r"Variable|UntypedVariableKHR|(Untyped)?(InBounds)?AccessChain(KHR)?|RawAccessChainNV|FunctionParameter"
    r"|(Untyped)?ImageTexelPointer(EXT)?|CopyObject|AllocateNodePayloadsAMDX|BufferPointerEXT"
)
TERMINATES_EXECUTION = r"Kill|TerminateInvocation|TerminateRayKHR|IgnoreIntersectionKHR|AbortKHR"
ABORT = TERMINATES_EXECUTION + r"|Unreachable|EmitMeshTasksEXT"
BRANCH = r"Branch|BranchConditional|Switch"
CONSTANT = r"(Spec)?Constant(?!.*Continued|PipeStorage).*"
BIT = r"Shift(Right|Left).*|Bitwise(Or|Xor|And)|Not|BitField.*|BitReverse|BitCount"
COMPARISON = r"I(Not)?Equal|[US](Less|Greater)Than(Equal)?"
LOGICAL = r"Logical(Or|And|Not|Equal|NotEqual)"
INTEGER_ARITHMETIC = r"SNegate|I(Add|Sub|Mul)|[US]Div|UMod|SRem|SMod"
FLOAT_ARITHMETIC = r"F(Negate|Add|Sub|Mul|Div|Rem|Mod)"
NUMERIC_CONVERSION = r"Convert(FToU|FToS|SToF|UToF)|[USF]Convert|QuantizeToF16"

# Each class, as a pattern over opcode names without their "Op". The names match spvk_opcode_class.
CLASSES = {
    "TYPE": r"Type(?!ForwardPointer|.*Continued).*",
    "SCALAR_TYPE": r"Type(Bool|Int|Float)",
    "COMPOSITE_TYPE": r"Type(Vector|VectorIdEXT|Matrix|Array|RuntimeArray|Struct|CooperativeMatrix(NV|KHR))",
    "OPAQUE_TYPE": r"Type(Image|Sampler|SampledImage|Opaque|Event|DeviceEvent|ReserveId|Queue|Pipe|ForwardPointer"
    r"|PipeStorage|NamedBarrier|AccelerationStructureKHR|RayQueryKHR|HitObject(NV|EXT)|BufferEXT)",
    "CONSTANT": CONSTANT,
    "SPEC_CONSTANT": r"SpecConstant(?!.*Continued).*",
    "SCALAR_SPEC_CONSTANT": r"SpecConstant(True|False)?",
    "CONSTANT_OR_UNDEF": CONSTANT + r"|Undef|PoisonKHR",
    "DECORATION": r"(Group)?(Member)?Decorate(Id|IdEXT|String)?",
    "DEBUG": r"Name|MemberName|Source(Continued|Extension)?|String|Line|NoLine|ModuleProcessed",
    "LOAD": r"Load|Image(Sparse)?(Sample(Proj)?(Dref)?(Im|Ex)plicitLod|Fetch|(Dref)?Gather|Read)",
    "ACCESS_CHAIN": ACCESS_CHAIN,
    "LOGICAL_POINTER": LOGICAL_POINTER,
    "LOGICAL_VARIABLE_POINTER": LOGICAL_POINTER
    + r"|Select|Phi|FunctionCall|(Untyped)?PtrAccessChain(KHR)?|Load|ConstantNull",
    "BRANCH": BRANCH,
    "RETURN": r"Return|ReturnValue",
    "ABORT": ABORT,
    "BLOCK_TERMINATOR": f"{BRANCH}|Return|ReturnValue|{ABORT}",
    "TERMINATES_EXECUTION": TERMINATES_EXECUTION,
    "ATOMIC": r"Atomic.*",
    "ATOMIC_LOAD": r"Atomic(?!Store|FlagClear).*",
    "NON_UNIFORM_GROUP": r"GroupNonUniform.*",
    "SCALARIZABLE": f"Phi|CopyObject|{NUMERIC_CONVERSION}|VectorInsertDynamic|{INTEGER_ARITHMETIC}|{FLOAT_ARITHMETIC}"
    f"|VectorTimesScalar|IAddCarry|ISubBorrow|[US]MulExtended|{BIT}|Is(Nan|Inf|Finite|Normal)|SignBitSet"
    f"|LessOrGreater|Ordered|Unordered|{LOGICAL}|Select|{COMPARISON}|F(Ord|Unord).*",
    "COMMUTATIVE": r"Ptr(Not)?Equal|[IF](Add|Mul)|Dot|IAddCarry|[US]MulExtended|Bitwise(Or|Xor|And)|Ordered|Unordered"
    r"|Logical(Equal|NotEqual|Or|And)|I(Not)?Equal|F(Ord|Unord)(Not)?Equal",
    "LINEAR_ALGEBRA": r"Transpose|(Vector|Matrix)Times(Scalar|Vector|Matrix)|OuterProduct|Dot",
    "IMAGE_SAMPLE": r"Image(Sparse)?Sample(Proj)?(Dref)?(Im|Ex)plicitLod",
    "BIT_OPERATION": BIT,
    "SPEC_OPERATION": f"{NUMERIC_CONVERSION}|Convert(PtrToU|UToPtr)|GenericCastToPtr|PtrCastToGeneric|Bitcast"
    f"|{INTEGER_ARITHMETIC}|{FLOAT_ARITHMETIC}|Shift(Right|Left).*|Bitwise(Or|Xor|And)|Not|VectorShuffle"
    f"|Composite(Extract|Insert)|{LOGICAL}|Select|{COMPARISON}|(Untyped)?(InBounds)?(Ptr)?AccessChain(KHR)?"
    r"|CooperativeMatrixLength(NV|KHR)",
}

# The first match wins; the rest belongs in a function's body. The names match Section in grammar.h.
SECTIONS = {
    "CAPABILITIES": r"Capability|ConditionalCapabilityINTEL",
    "EXTENSIONS": r"Extension|ConditionalExtensionINTEL",
    "IMPORTS": r"ExtInstImport",
    "MEMORY_MODEL": r"MemoryModel",
    "ADDRESSING_MODE": r"SamplerImageAddressingModeNV",
    "ENTRY_POINTS": r"EntryPoint|ConditionalEntryPointINTEL",
    "EXECUTION_MODES": r"ExecutionMode(Id)?",
    "SOURCE": r"Source(Continued|Extension)?|String",
    "NAMES": r"Name|MemberName",
    "PROCESSES": r"ModuleProcessed",
    "DECORATIONS": CLASSES["DECORATION"] + r"|DecorationGroup|Alias.*DeclINTEL",
    "GLOBALS": r"Type.*|(Spec)?Constant(?!PipeStorage).*|GraphConstantARM|Asm(Target)?INTEL",
    "GLOBALS_OR_FUNCTIONS": r"Variable|UntypedVariableKHR|Line|NoLine|Undef|PoisonKHR|ExtInst(WithForwardRefsKHR)?"
    r"|ConstantPipeStorage",
    "GRAPHS": r"Graph.*ARM",
}

# The first match wins. The names match Route in tables.h, and route_of works out VALUE and STATEMENT.
ROUTES = {
    "OTHER": r"Nop|TypeForwardPointer",
    "NAME": r"Name|MemberName",
    "DECORATION": r"Decorate|MemberDecorate",
    "POINTER_TYPE": r"TypePointer",
    "TYPE": CLASSES["TYPE"],
    "NUMBER": r"Constant",
    "CONSTANT": r"Constant(True|False|Composite|Null)",
    "VARIABLE": r"Variable",
    "CAPABILITY": r"Capability",
    "PREAMBLE": r"Extension|MemoryModel|EntryPoint|ExecutionMode|Source(Continued|Extension)?",
    "EXT_INST": r"ExtInst",
    "CALL": r"FunctionCall",
    "FUNCTION": r"Function",
    "PARAMETER": r"FunctionParameter",
    "LABEL": r"Label",
    "MERGE": r"(Loop|Selection)Merge",
    "TERMINATOR": CLASSES["BLOCK_TERMINATOR"],
    "FUNCTION_END": r"FunctionEnd",
}

# As in handle_word in tables.h. With no match, any word can hold a pointer or a handle.
HANDLE_WORDS = {
    "0": f"{NUMERIC_CONVERSION}|{INTEGER_ARITHMETIC}|{FLOAT_ARITHMETIC}|{BIT}|{COMPARISON}|{LOGICAL}"
    f"|{CLASSES['LINEAR_ALGEBRA']}|F(Ord|Unord).*|Any|All|Is(Nan|Inf)|(DPd[xy]|Fwidth).*|Vector(Shuffle|.*Dynamic)"
    f"|{BRANCH}|(Loop|Selection)Merge|Label|Return|Kill|Unreachable|Function(End)?|(No)?Line|Undef|Variable",
    "1": r"Store|ReturnValue|Select|Phi|Composite(Construct|Insert)",
    "3": r"CopyObject|Load|(InBounds)?AccessChain|CompositeExtract|Bitcast",
}


def matching(patterns: dict[str, str], opcode: Symbol) -> list[str]:
    return [name for name, pattern in patterns.items() if re.fullmatch(pattern, opcode.names[0][2:])]


def classes_of(opcode: Symbol) -> list[str]:
    return matching(CLASSES, opcode)


def is_structural(opcode: Symbol) -> bool:
    pattern = r"Function(End|Call)?|Label|(Loop|Selection)Merge|" + CLASSES["BLOCK_TERMINATOR"]
    return bool(matching({"": pattern}, opcode))


def section_of(opcode: Symbol) -> str:
    return (matching(SECTIONS, opcode) or ["FUNCTIONS"])[0]


def route_of(opcode: Symbol) -> str:
    if routes := matching(ROUTES, opcode):
        return routes[0]
    kinds = [operand.kind for operand in opcode.operands]
    if section_of(opcode) != "FUNCTIONS" or kinds[:1] == ["IdResult"]:
        return "OTHER"
    return "VALUE" if "IdResult" in kinds else "STATEMENT"


def handle_word_of(opcode: Symbol) -> str:
    return (matching(HANDLE_WORDS, opcode) or ["ANY_WORD"])[0]
