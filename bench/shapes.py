"""Modules that tempt a tool into more than linear work. Each takes a size, and gives assembly."""

from collections.abc import Callable

VALID: dict[str, Callable[[int], str]] = {}
INVALID: dict[str, Callable[[int], str]] = {}


def valid(shape: Callable[[int], str]) -> Callable[[int], str]:
    VALID[shape.__name__] = shape
    return shape


def invalid(shape: Callable[[int], str]) -> Callable[[int], str]:
    INVALID[shape.__name__] = shape
    return shape


def each(count: int, text: str, between: str = "\n") -> str:
    """Repeats a text with "#" as the numbers from 1, and "@" as the number before."""
    return between.join(text.replace("#", str(i + 1)).replace("@", str(i)) for i in range(count))


def function(name: str, code: str = "") -> str:
    return f"%{name} = OpFunction %void None %signature\n%{name}_start = OpLabel\n{code}\nOpReturn\nOpFunctionEnd"


def module(
    *,
    top: str = "",
    entries: str = "",
    uses: str = "",
    notes: str = "",
    types: str = "",
    code: str = "",
    more: str = "",
) -> str:
    entries = entries or f'OpEntryPoint GLCompute %main "main" {uses}\nOpExecutionMode %main LocalSize 1 1 1'
    return f"""OpCapability Shader\n{top}\nOpMemoryModel Logical GLSL450\n{entries}\n{notes}
%void = OpTypeVoid\n%signature = OpTypeFunction %void\n%bool = OpTypeBool\n%t0 = OpTypeInt 32 0
%true = OpConstantTrue %bool\n%zero = OpConstant %t0 0\n%one = OpConstant %t0 1
%private = OpTypePointer Private %t0\n%stored = OpTypePointer StorageBuffer %t0
{types}\n{function("main", code)}\n{more}\n"""


def compute_entries(count: int, uses: str = "", target: str = "%e#") -> str:
    modes = each(count if "#" in target else 1, f"OpExecutionMode {target} LocalSize 1 1 1")
    return each(count, f'OpEntryPoint GLCompute {target} "e#" {uses}') + "\n" + modes


BLOCK = "OpDecorate %block Block\nOpMemberDecorate %block 0 Offset 0\n"
BUFFER = "OpDecorate %b# DescriptorSet 0\nOpDecorate %b# Binding #\n"
STORE = "%p# = OpAccessChain %stored %b# %zero\nOpStore %p# %one"


def buffers(count: int, member: str = "%t0") -> str:
    types = f"\n%block = OpTypeStruct {member}\n%buffer = OpTypePointer StorageBuffer %block\n"
    return types + each(count, "%b# = OpVariable %buffer StorageBuffer")


@invalid
def many_errors(n: int) -> str:
    return module(code=each(n, "%v# = OpIAdd %bool %one %one"))


@invalid
def errors_in_long_source(n: int) -> str:
    source = '%file = OpString "a"\nOpSource GLSL 450 %file "' + "x;\n" * n + '"'
    return module(notes=source, code=each(n, "OpLine %file # 1\n%v# = OpIAdd %bool %one %one"))


@invalid
def errors_in_many_functions(n: int) -> str:
    more = each(n // 2, function("f#", "%v# = OpIAdd %bool %one %missing#"))
    return module(notes=each(n // 2, 'OpName %f# "same"'), more=more)


@invalid
def errors_about_a_wide_type(n: int) -> str:
    types = f"%wide = OpTypeStruct {'%t0 ' * (n // 4)}\n%null = OpConstantNull %wide"
    return module(notes=f'OpName %null "{"n" * n}"', types=types, code=each(n, "%v# = OpIAdd %wide %null %one"))


@invalid
def errors_in_a_function_with_a_long_id(n: int) -> str:
    return module(more=function("f", each(n, "%v# = OpIAdd %bool %one %one")).replace("%f =", f"%{'f' * 30 * n} ="))


@invalid
def errors_on_one_line(n: int) -> str:
    return many_errors(4 * n).replace("\n", " ")


@invalid
def errors_far_from_their_definitions(n: int) -> str:
    code = "OpSelectionMerge %b0 None\nOpBranchConditional %true %side %b0\n%side = OpLabel\n"
    code += each(n, "%v# = OpIAdd %t0 %one %one") + "\nOpBranch %b0\n%b0 = OpLabel\n"
    return module(code=code + each(n, "OpBranch %b#\n%b# = OpLabel\n%w# = OpIAdd %t0 %v# %one"))


@invalid
def jump_into_many_selections(n: int) -> str:
    code = f"OpSelectionMerge %end None\nOpBranchConditional %true %in0 %in{n}\n%in0 = OpLabel\n"
    code += each(n, "OpSelectionMerge %m# None\nOpBranchConditional %true %in# %m#\n%in# = OpLabel")
    code += "".join(f"\nOpBranch %m{i}\n%m{i} = OpLabel" for i in range(n, 0, -1))
    return module(code=code + "\nOpBranch %end\n%end = OpLabel")


def entries_over_calls(n: int, uses: int, step: str, last: str = "") -> str:
    """`n` entry points call the top of a chain of `n` functions, whose foot is `last`."""
    listed = each(uses, "%g#", " ")
    chain = function("f0", last) + "\n" + each(n, function("f#", "%c# = OpFunctionCall %void %f@\n" + step))
    return module(
        entries=compute_entries(n, listed),
        types=each(uses, "%g# = OpVariable %private Private"),
        more=chain + "\n" + each(n, function("e#", f"%d# = OpFunctionCall %void %f{n}")),
    )


@invalid
def entry_points_over_recursive_functions(n: int) -> str:
    return entries_over_calls(n // 4, 2, "OpStore %g2 %one\n%k# = OpFunctionCall %void %f#", "OpStore %g1 %one")


@invalid
def entry_points_over_one_large_cycle(n: int) -> str:
    step = f"OpStore %g1 %one\n%k# = OpFunctionCall %void %f{n // 4}"
    return entries_over_calls(n // 4, 2, step, "OpStore %g2 %one")


@valid
def entry_points_over_a_library(n: int) -> str:
    """Most entry points use nothing, and the rest reach the same variables in many ways."""
    text = entries_over_calls(n // 8, 40, "", each(40, "%y# = OpFunctionCall %void %z#"))
    text = text.replace("GLSL450\n", "GLSL450\n" + each(n, 'OpEntryPoint GLCompute %main "m#"') + "\n", 1)
    text = text.replace("OpExecutionMode", "OpExecutionMode %main LocalSize 1 1 1\nOpExecutionMode", 1)
    return text + each(40, function("z#", each(40, "OpStore %g# %one")))


def semantics(count: int, target: str) -> str:
    return each(count, f'OpDecorateString {target} UserSemantic "s#"') + "\n"


@valid
def entry_points_sharing_a_decorated_input(n: int) -> str:
    return module(
        entries=each(n // 2, 'OpEntryPoint Vertex %main "e#" %i %v'),
        notes=semantics(n // 2, "%i")
        + semantics(n // 2, "%v")
        + "OpDecorate %i Location 0\nOpDecorate %v BuiltIn VertexIndex",
        types="%in = OpTypePointer Input %t0\n%i = OpVariable %in Input\n%v = OpVariable %in Input",
    )


@valid
def entry_points_sharing_many_modes(n: int) -> str:
    modes = each(n // 2, "OpExecutionMode %main DenormPreserve #")
    modes += "\nOpExecutionMode %main OriginUpperLeft\nOpExecutionMode %main DepthReplacing"
    return module(
        top="OpCapability DenormPreserve",
        entries=each(n // 2, 'OpEntryPoint Fragment %main "e#" %o') + "\n" + modes,
        notes="OpDecorate %o BuiltIn FragDepth",
        types="%f = OpTypeFloat 32\n%f0 = OpConstant %f 0\n%out = OpTypePointer Output %f\n%o = OpVariable %out Output",
        code="OpStore %o %f0",
    )


TWIN_STRUCTS = "%a = OpTypeStruct %t0\n%b = OpTypeStruct %t0\n%pa = OpTypePointer Function %a\n"


@invalid
def argument_with_many_decorations(n: int) -> str:
    rows = ("%a 0 UserSemantic", "%a 0 UserTypeGOOGLE", "%b 0 UserTypeGOOGLE")
    return module(
        notes="\n".join(each(n // 2, f'OpMemberDecorateString {row} "s"') for row in rows),
        types=TWIN_STRUCTS + "%pb = OpTypePointer Function %b\n%takes = OpTypeFunction %void %pb",
        code="%x = OpVariable %pa Function\n%c = OpFunctionCall %void %f %x",
        more="%f = OpFunction %void None %takes\n%p = OpFunctionParameter %pb\n%l = OpLabel\nOpReturn\nOpFunctionEnd",
    )


@invalid
def stores_of_a_twin_struct(n: int) -> str:
    code = "%x = OpVariable %pa Function\n" + "OpStore %x %null\n" * 4 * n
    return module(types=TWIN_STRUCTS + "%null = OpConstantNull %b", code=code)


@valid
def names_derived_from_a_long_one(n: int) -> str:
    return module(notes=f'OpName %t0 "{"n" * 230}"', types=each(4 * n, "%r# = OpTypeRuntimeArray %t0"))


@valid
def entry_points_with_a_variable_each(n: int) -> str:
    n //= 4
    return module(
        entries=compute_entries(n, "%b#"),
        notes=BLOCK + each(n, BUFFER),
        types=buffers(n),
        more=each(n, function("e#", STORE)),
    )


@invalid
def entry_points_over_unlisted_variables(n: int) -> str:
    n //= 4
    return module(
        entries=compute_entries(n),
        notes=BLOCK + each(n, BUFFER),
        types=buffers(n),
        code=each(n, STORE),
        more=each(n, function("e#", "%c# = OpFunctionCall %void %main")),
    )


@valid
def entry_points_along_a_call_chain(n: int) -> str:
    n //= 4
    chain = each(n, function("f#", "%c# = OpFunctionCall %void %f@"))
    chain += "\n" + each(n, function("e#", "%d# = OpFunctionCall %void %f#"))
    return module(
        entries=compute_entries(n, "%b1"),
        notes=BLOCK + each(1, BUFFER),
        types=buffers(1),
        more=function("f0", each(1, STORE)) + "\n" + chain,
    )


@valid
def entry_points_on_one_function(n: int) -> str:
    return module(entries=compute_entries(n // 2, target="%main"), code=each(n, "%v# = OpIAdd %t0 %one %one"))


@valid
def entry_points_sharing_a_wide_block(n: int) -> str:
    n //= 4
    notes = "OpDecorate %block Block\n" + each(1, BUFFER) + each(n, "OpMemberDecorate %block @ Offset #00")
    return module(
        entries=compute_entries(n, "%b1"),
        notes=notes,
        types=buffers(1, "%t0 " * n),
        more=each(n, function("e#", "%p# = OpAccessChain %stored %b1 %zero")),
    )


@invalid
def entry_points_sharing_a_wide_output(n: int) -> str:
    n //= 4
    types = f"%wide = OpTypeStruct {'%t0 ' * n}\n%out = OpTypePointer Output %wide\n%o = OpVariable %out Output"
    notes = "OpDecorate %wide Block\nOpMemberDecorate %wide 0 Location 2\n"
    return module(
        entries=each(n, 'OpEntryPoint Vertex %main "e#" %o'),
        types=types,
        notes=notes + each(n - 1, "OpMemberDecorate %wide # Location #"),
    )


@invalid
def modes_on_one_function(n: int) -> str:
    return module(
        entries=compute_entries(n // 4, target="%main"), notes=each(n, "OpExecutionMode %main LocalSize # 1 1")
    )


@valid
def decorations_on_one_id(n: int) -> str:
    return module(
        uses="%b1",
        notes=BLOCK + each(n, 'OpDecorateString %b1 UserSemantic "s#"') + "\n" + each(1, BUFFER),
        types=buffers(1),
        code=each(n // 2, STORE.replace("%b#", "%b1")),
    )


@invalid
def repeated_decorations(n: int) -> str:
    notes = BLOCK + each(n // 2, "OpDecorate %b1 Binding #\nOpMemberDecorate %block 0 Offset #")
    return module(uses="%b1", notes=notes, types=buffers(1))


@valid
def group_on_many_targets(n: int) -> str:
    notes = (
        f"OpDecorate %group RelaxedPrecision\n%group = OpDecorationGroup\nOpGroupDecorate %group {each(n, '%v#', ' ')}"
    )
    return module(notes=notes, code=each(n, "%v# = OpIAdd %t0 %one %one"))


@invalid
def large_group_on_many_targets(n: int) -> str:
    notes = f"%group = OpDecorationGroup\nOpGroupDecorate %group {each(n, '%v#', ' ')}"
    return module(
        notes=each(n, "OpDecorate %group Location #") + "\n" + notes, code=each(n, "%v# = OpIAdd %t0 %one %one")
    )


@valid
def equal_names(n: int) -> str:
    names = each(n, 'OpName %v# "same"\nOpName %w# "same_#"')
    return module(notes=names, code=each(n, "%v# = OpIAdd %t0 %one %one\n%w# = OpIAdd %t0 %v# %one"))


@invalid
def equal_entry_point_names(n: int) -> str:
    return module(entries=compute_entries(n, target="%main").replace('"e', '"e" ; '))


@valid
def aliased_bindings(n: int) -> str:
    n //= 2
    return module(
        uses=each(n, "%b#", " "),
        notes=BLOCK + each(n, BUFFER.replace("Binding #", "Binding 0")),
        types=buffers(n),
        code=each(n, STORE),
    )


@valid
def many_outputs(n: int) -> str:
    n //= 2
    return module(
        entries=f'OpEntryPoint Vertex %main "main" {each(n, "%o#", " ")}',
        notes=each(n, "OpDecorate %o# Location #"),
        types="%out = OpTypePointer Output %t0\n" + each(n, "%o# = OpVariable %out Output"),
    )


@valid
def huge_array_lengths(n: int) -> str:
    types = f"""%length = OpConstant %t0 {20_000 * n}\n%array = OpTypeArray %t0 %length
%null = OpConstantNull %array\n%changed = OpSpecConstantOp %t0 CompositeExtract %null 5
%plain = OpTypeArray %t0 %length\n%out = OpTypePointer Output %plain\n%o = OpVariable %out Output"""
    return module(
        entries='OpEntryPoint Vertex %main "main" %o %b1',
        types=types + buffers(1, "%array"),
        notes=BLOCK + each(1, BUFFER) + "OpDecorate %array ArrayStride 4\nOpDecorate %o Location 0",
        code="%p = OpAccessChain %stored %b1 %zero %one",
    )


@valid
def nested_arrays(n: int) -> str:
    types = each(n, "%t# = OpTypeArray %t@ %one") + buffers(n // 4, f"%t{n}")
    return module(notes=BLOCK + each(n // 4, BUFFER) + each(n, "OpDecorate %t# ArrayStride 4"), types=types)


@valid
def variables_of_every_depth(n: int) -> str:
    n //= 2
    types = each(n, "%t# = OpTypeArray %t@ %one\n%out# = OpTypePointer Output %t#\n%o# = OpVariable %out# Output")
    return module(
        entries=f'OpEntryPoint Vertex %main "main" {each(n, "%o#", " ")}',
        types=types,
        notes=each(n, "OpDecorate %o# Location #"),
    )


@valid
def chained_specialization(n: int) -> str:
    types = "%s0 = OpSpecConstant %t0 1\n" + each(
        n, "%s# = OpSpecConstantOp %t0 IAdd %s@ %one\n%t# = OpTypeArray %t0 %s#"
    )
    return module(notes="OpDecorate %s0 SpecId 0", types=types)


@valid
def chained_pointers(n: int) -> str:
    code = "%p0 = OpAccessChain %stored %b1 %zero\n" + each(n, "%p# = OpCopyObject %stored %p@\nOpStore %p# %one")
    return module(uses="%b1", notes=BLOCK + each(1, BUFFER), types=buffers(1), code=code)


@valid
def wide_phi(n: int) -> str:
    n //= 4
    switch = f"OpSelectionMerge %merge None\nOpSwitch %one %merge {each(n, '# %case#', ' ')}\n"
    phi = f"\n%merge = OpLabel\n%v = OpPhi %t0 %one %main_start {each(n, '%one %case#', ' ')}"
    return module(code=switch + each(n, "%case# = OpLabel\nOpBranch %merge") + phi)


@invalid
def tangled_branches(n: int) -> str:
    blocks = each(n, "%b@ = OpLabel\nOpBranchConditional %true %b# %b0")
    return module(code=f"OpBranch %b0\n{blocks}\n%b{n} = OpLabel")


@valid
def huge_bound(n: int) -> str:
    return module(code=f"%{100 * n} = OpIAdd %t0 %one %one")


@invalid
def bound_past_the_limit(n: int) -> str:
    return module(code=each(n // 100, f"%#{n * 100:07} = OpIAdd %t0 %one %one"))


@valid
def buffers_sharing_long_names(n: int) -> str:
    names = f'OpName %block "{"b" * n}"\nOpMemberName %block 0 "{"m" * n}"\n'
    return module(notes=names + BLOCK + each(n // 4, BUFFER), types=buffers(n // 4))


@valid
def uses_of_a_long_name(n: int) -> str:
    return module(notes=f'OpName %one "{"n" * n}"', code=each(n, "%v# = OpIAdd %t0 %one %one"))


@valid
def buffers_sharing_a_wide_block(n: int) -> str:
    n //= 4
    notes = "OpDecorate %block Block\n" + each(n, BUFFER + "OpMemberDecorate %block @ Offset #00")
    return module(uses=each(n, "%b#", " "), notes=notes, types=buffers(n, "%t0 " * n), code=each(n, STORE))


@invalid
def constants_sharing_a_wide_struct(n: int) -> str:
    n //= 4
    notes = each(n, "OpMemberDecorate %block @ NonWritable") + "\n" + each(n, BUFFER)
    return module(notes=notes, types=buffers(n, "%t0 " * n).replace("StorageBuffer", "UniformConstant"))


@valid
def buffers_sharing_a_decorated_member(n: int) -> str:
    notes = each(n // 2, 'OpMemberDecorateString %block 0 UserSemantic "s#"') + "\n" + BLOCK
    return module(notes=notes + each(n // 4, BUFFER), types=buffers(n // 4))


@valid
def entries_sharing_a_decorated_array(n: int) -> str:
    entries = each(n // 4, 'OpEntryPoint Fragment %main "e#" %in') + "\nOpExecutionMode %main OriginUpperLeft"
    notes = each(n, 'OpDecorateString %in UserSemantic "s#"') + "\nOpDecorate %in Location 0\nOpDecorate %in Flat"
    types = "%array = OpTypeArray %t0 %one\n%input = OpTypePointer Input %array\n%in = OpVariable %input Input"
    return module(entries=entries, notes=notes, types=types, code="%v = OpLoad %array %in")


@valid
def entries_sharing_wide_push_constants(n: int) -> str:
    n //= 4
    notes = "OpDecorate %block Block\n" + each(n, "OpMemberDecorate %block @ Offset #00")
    types = f"%block = OpTypeStruct {'%t0 ' * n}\n%pushed = OpTypePointer PushConstant %block\n"
    types += "%p = OpVariable %pushed PushConstant"
    return module(entries=compute_entries(n, "%p", "%main"), notes=notes, types=types, code="%v = OpLoad %block %p")


@valid
def constants_sharing_a_spec_id(n: int) -> str:
    types = each(n, "%s# = OpSpecConstant %t0 #\n%a# = OpTypeArray %t0 %s#")
    return module(notes=each(n, "OpDecorate %s# SpecId 0"), types=types)


@valid
def copies_of_a_wide_struct(n: int) -> str:
    members = "%t0 " * (n // 4)
    types = f"%a = OpTypeStruct {members}\n%b = OpTypeStruct {members}\n%null = OpConstantNull %a"
    return module(types=types, code=each(n, "%v# = OpCopyLogical %b %null"))


@valid
def insertions_into_a_wide_constant(n: int) -> str:
    types = f"%length = OpConstant %t0 {n}\n%array = OpTypeArray %t0 %length\n"
    types += f"%s0 = OpSpecConstantComposite %array {'%one ' * n}\n"
    return module(types=types + each(n, "%s# = OpSpecConstantOp %array CompositeInsert %zero %s@ @"))


@valid
def breaks_from_deep_selections(n: int) -> str:
    depth = n // 40
    code = "OpBranch %head\n%head = OpLabel\nOpLoopMerge %end %next None\nOpBranch %in0\n%in0 = OpLabel\n"
    code += each(depth, "OpSelectionMerge %m# None\nOpBranchConditional %true %in# %m#\n%in# = OpLabel") + "\n"
    code += each(n, "OpBranchConditional %true %end %on#\n%on# = OpLabel")
    code += "".join(f"\nOpBranch %m{i}\n%m{i} = OpLabel" for i in range(depth, 0, -1))
    return module(code=code + "\nOpBranch %next\n%next = OpLabel\nOpBranch %head\n%end = OpLabel")


INVOCATION_INDEX = "%input = OpTypePointer Input %t0\n%index = OpVariable %input Input\n%two = OpConstant %t0 2\n"
LOCAL_POINTER = "%local = OpTypePointer Function %t0\n"
DIVERGE = "%v0 = OpLoad %t0 %index\n%low = OpULessThan %bool %v0 %two\n"
BARRIER = "OpControlBarrier %two %two %zero"


def workgroup(code: str, *, variables: str = "", types: str = "", more: str = "") -> str:
    """A module in whose code %v0 and %low differ between invocations."""
    return module(
        entries='OpEntryPoint GLCompute %main "main" %index\nOpExecutionMode %main LocalSize 64 1 1',
        notes="OpDecorate %index BuiltIn LocalInvocationIndex",
        types=INVOCATION_INDEX + LOCAL_POINTER + types,
        code=f"{variables}\n{DIVERGE}{code}\n{BARRIER}",
        more=more,
    )


def guarded(code: str) -> str:
    return f"OpSelectionMerge %m# None\nOpBranchConditional %low %in# %m#\n%in# = OpLabel\n{code}\n%m# = OpLabel"


@valid
def divergent_barriers(n: int) -> str:
    return workgroup(each(n // 4, guarded(BARRIER + "\nOpBranch %m#")))


@valid
def divergent_returns(n: int) -> str:
    return workgroup(each(n // 4, guarded("OpReturn") + "\n" + BARRIER))


@valid
def variables_written_in_branches(n: int) -> str:
    code = guarded("%x# = OpLoad %t0 %l@\nOpStore %l# %x#\nOpBranch %m#")
    return workgroup(
        "OpStore %l0 %v0\n" + each(n // 4, code), variables=each(n // 4 + 1, "%l@ = OpVariable %local Function")
    )


@valid
def variables_written_in_deep_branches(n: int) -> str:
    depth = n // 40
    code = each(depth, "OpSelectionMerge %m# None\nOpBranchConditional %low %in# %m#\n%in# = OpLabel") + "\n"
    code += each(n // 4, "%x# = OpLoad %t0 %l#\nOpStore %l# %v0")
    code += "".join(f"\nOpBranch %m{i}\n%m{i} = OpLabel" for i in range(depth, 0, -1))
    return workgroup(code, variables=each(n // 4, "%l# = OpVariable %local Function"))


@valid
def divergence_through_calls(n: int) -> str:
    n //= 4
    head = "%f@ = OpFunction %t0 None %passes\n%p@ = OpFunctionParameter %t0\n%s@ = OpLabel\n"
    more = each(n, head + "%r@ = OpFunctionCall %t0 %f# %p@\nOpReturnValue %r@\nOpFunctionEnd")
    more += "\n" + head.replace("@", str(n)) + f"OpReturnValue %p{n}\nOpFunctionEnd"
    return workgroup("%r = OpFunctionCall %t0 %f0 %v0", types="%passes = OpTypeFunction %t0 %t0", more=more)


@valid
def source_files_of_one_name(n: int) -> str:
    return module(notes='%name = OpString "src/a.h"\n' + each(n, 'OpSource GLSL 450 %name "text #"'))


@valid
def falling_cases(n: int) -> str:
    n //= 4
    switch = f"OpSelectionMerge %case{n} None\nOpSwitch %one %case{n} {each(n, '@ %case@', ' ')}\n"
    return module(code=switch + each(n, "%case@ = OpLabel\nOpBranch %case#") + f"\n%case{n} = OpLabel")


@valid
def repeated_extensions(n: int) -> str:
    top = each(n, "OpCapability Matrix") + "\n" + each(n // 4, 'OpExtension "SPV_KHR_non_semantic_info"')
    return module(top=top + "\n" + each(n // 4, '%set# = OpExtInstImport "NonSemantic.Set#"'))


# Vulkan has no Linkage, so the shapes that use it count as invalid.
def linked_variables(count: int, types: str, imported: str, exported: str) -> str:
    notes = 'OpDecorate %i# LinkageAttributes "v#" Import\nOpDecorate %e# LinkageAttributes "v#" Export'
    variables = f"%pi# = OpTypePointer Private {imported}\n%pe# = OpTypePointer Private {exported}\n"
    variables += "%i# = OpVariable %pi# Private\n%e# = OpVariable %pe# Private"
    notes = 'OpName %a0 "a"\nOpName %b0 "b"\n' + each(count, notes)
    return module(top="OpCapability Linkage", notes=notes, types=types + "\n" + each(count, variables))


def towers(height: int, left: str, right: str) -> str:
    """Two nests of arrays, around structs of different names."""
    levels = each(height, "%a# = OpTypeArray %a@ %one\n%b# = OpTypeArray %b@ %one")
    return f"%a0 = OpTypeStruct {left}\n%b0 = OpTypeStruct {right}\n{levels}"


@invalid
def symbols_of_deep_types(n: int) -> str:
    return linked_variables(n // 4, towers(n // 4, "%t0", "%t0"), "%a#", "%b#")


@invalid
def symbols_of_deeply_different_types(n: int) -> str:
    return linked_variables(n // 4, towers(n // 4, "%t0", "%bool"), "%a#", "%b#")


@invalid
def imports_of_one_name(n: int) -> str:
    notes = each(n, 'OpDecorate %v# LinkageAttributes "v" Import')
    return module(top="OpCapability Linkage", notes=notes, types=each(n, "%v# = OpVariable %private Private"))


@valid
def outputs_sharing_located_members(n: int) -> str:
    n //= 4
    entries = each(n, 'OpEntryPoint Vertex %main "e#" %out#')
    notes = "OpDecorate %block Block\n" + each(n, "OpMemberDecorate %block @ Location @")
    types = f"%block = OpTypeStruct {'%t0 ' * n}\n%output = OpTypePointer Output %block\n"
    return module(entries=entries, notes=notes, types=types + each(n, "%out# = OpVariable %output Output"))


@valid
def chain_of_descriptions(n: int) -> str:
    top = 'OpExtension "SPV_KHR_non_semantic_info"\n%set = OpExtInstImport "NonSemantic.Chain"'
    chain = each(n, "%c# = OpConstant %t0 #00\n%d# = OpExtInst %void %set 1 %d@ %c#")
    return module(top=top, types="%d0 = OpExtInst %void %set 1\n" + chain)


OUTPUTS = "%two = OpConstant %t0 2\n%pair = OpTypeArray %t0 %two\n%out = OpTypePointer Output %t0\n"
OUTPUTS += "%out_pair = OpTypePointer Output %pair\n"


def vertex(uses: str, *, notes: str, types: str, code: str) -> str:
    return module(entries=f'OpEntryPoint Vertex %main "main" {uses}', notes=notes, types=OUTPUTS + types, code=code)


@valid
def stores_to_one_output(n: int) -> str:
    code = each(n // 2, "%p# = OpAccessChain %out %o %one\nOpStore %p# %one")
    return vertex("%o", notes="OpDecorate %o Location 0", types="%o = OpVariable %out_pair Output", code=code)


@valid
def output_arrays(n: int) -> str:
    n //= 4
    return vertex(
        each(n, "%o#", " "),
        notes=each(n, "OpDecorate %o# Location #0"),
        types=each(n, "%o# = OpVariable %out_pair Output"),
        code=each(n, "%p# = OpAccessChain %out %o# %one\nOpStore %p# %one"),
    )


def resource(kind: str, types: str, notes: str = "", code: str = "") -> str:
    """A module with one bound variable, %r, whose type is `kind`."""
    image = "%image = OpTypeImage %t0 2D 0 0 0 1 Unknown\n%combined = OpTypeSampledImage %image\n"
    pointers = f"\n%to_one = OpTypePointer UniformConstant %combined\n%to_all = OpTypePointer UniformConstant {kind}\n"
    notes = f'OpName %r "r"\n{notes}\nOpDecorate %r DescriptorSet 0\nOpDecorate %r Binding 0'
    types = image + types + pointers + "%r = OpVariable %to_all UniformConstant"
    return module(top="OpCapability ImageQuery", uses="%r", notes=notes, types=types, code=code)


@invalid
def struct_of_many_resources(n: int) -> str:
    n //= 4
    types = f"%all = OpTypeStruct {'%combined ' * n}\n" + each(n, "%c# = OpConstant %t0 @")
    code = each(n, "%p# = OpAccessChain %to_one %r %c#\n%v# = OpLoad %combined %p#")
    return resource("%all", types, each(n, 'OpMemberName %all @ "member#"'), code)


@valid
def open_indexes_into_one_phi(n: int) -> str:
    n //= 8
    use = "%p# = OpAccessChain %to_one %r %i\n%v# = OpLoad %combined %p#\n%w# = OpImage %image %v#\n"
    code = f"%i = OpNot %t0 %one\nOpSelectionMerge %end None\nOpSwitch %i %end {each(n, '# %case#', ' ')}\n"
    code += each(n, "%case# = OpLabel\n" + use + "%n# = OpImageQueryLevels %t0 %w#\nOpBranch %end")
    code += f"\n%end = OpLabel\n%sum = OpPhi %t0 %one %main_start {each(n, '%n# %case#', ' ')}"
    return resource("%all", "%all = OpTypeArray %combined %one", code=code)
