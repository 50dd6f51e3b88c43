"""Shapes that are hard on lint and on sources, in the manner of shapes.py."""

from shapes import each, module, valid

INDEX = "%input = OpTypePointer Input %t0\n%index = OpVariable %input Input\n%two = OpConstant %t0 2\n"
LOCAL = "%local = OpTypePointer Function %t0\n"
DIVERGE = "%v0 = OpLoad %t0 %index\n%low = OpULessThan %bool %v0 %two\n"
BARRIER = "OpControlBarrier %two %two %zero"


def workgroup(code: str, *, variables: str = "", types: str = "", more: str = "") -> str:
    """A module in whose code %v0 and %low differ between invocations."""
    return module(
        entries='OpEntryPoint GLCompute %main "main" %index\nOpExecutionMode %main LocalSize 64 1 1',
        notes="OpDecorate %index BuiltIn LocalInvocationIndex",
        types=INDEX + LOCAL + types,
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
