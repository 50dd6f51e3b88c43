"""Shapes that are hard on the optimizer, in the manner of shapes.py. Their work cannot be thrown away."""

from shapes import each, module, valid

NOTES = "OpDecorate %Data Block\nOpMemberDecorate %Data 0 Offset 0\n"
NOTES += "OpDecorate %data DescriptorSet 0\nOpDecorate %data Binding 0"
TYPES = """%Data = OpTypeStruct %t0\n%to_data = OpTypePointer StorageBuffer %Data
%data = OpVariable %to_data StorageBuffer\n%local = OpTypePointer Function %t0\n%mapping = OpTypeFunction %t0 %t0
"""


def live(code: str, result: str, *, variables: str = "", types: str = "", more: str = "") -> str:
    """A module whose code reads %v0 from a buffer, and stores its result there."""
    start = f"{variables}\n%word = OpAccessChain %stored %data %zero\n%v0 = OpLoad %t0 %word\n"
    code = f"{start}%low = OpULessThan %bool %v0 %one\n{code}\nOpStore %word {result}"
    return module(uses="%data", notes=NOTES, types=TYPES + types, code=code, more=more)


def mapping(name: str, code: str, result: str) -> str:
    head = f"%{name} = OpFunction %t0 None %mapping\n%{name}_x = OpFunctionParameter %t0\n%{name}_start = OpLabel"
    return f"{head}\n{code}\nOpReturnValue {result}\nOpFunctionEnd"


def guarded(condition: str, code: str) -> str:
    return f"OpSelectionMerge %m# None\nOpBranchConditional {condition} %in# %m#\n%in# = OpLabel\n{code}\n%m# = OpLabel"


@valid
def locals_across_branches(n: int) -> str:
    n //= 4
    code = each(n, "OpStore %l# %v0") + "\n" + each(n, guarded("%low", "OpStore %l# %one\nOpBranch %m#")) + "\n"
    code += each(n, "%x# = OpLoad %t0 %l#\n%v# = OpIMul %t0 %v@ %x#")
    return live(code, f"%v{n}", variables=each(n, "%l# = OpVariable %local Function"))


@valid
def chain_of_inlined_calls(n: int) -> str:
    n //= 2
    links = each(n, mapping("f#", "%r# = OpFunctionCall %t0 %f@ %f#_x\n%s# = OpIMul %t0 %r# %f#_x", "%s#"))
    return live(f"%r = OpFunctionCall %t0 %f{n} %v0", "%r", more=f"{mapping('f0', '', '%f0_x')}\n{links}")


@valid
def tree_of_calls(n: int) -> str:
    n //= 4
    calls = "%r# = OpFunctionCall %t0 %f@ %f#_x\n%s# = OpFunctionCall %t0 %f@ %r#"
    leaf = mapping("f0", "%square = OpIMul %t0 %f0_x %f0_x", "%square")
    return live(f"%r = OpFunctionCall %t0 %f{n} %v0", "%r", more=leaf + "\n" + each(n, mapping("f#", calls, "%s#")))


@valid
def many_early_returns(n: int) -> str:
    n //= 4
    exits = each(n, "%c# = OpIEqual %bool %f_x %k#\n" + guarded("%c#", "OpReturnValue %k#"))
    constants = each(n, "%k# = OpConstant %t0 #")
    return live("%r = OpFunctionCall %t0 %f %v0", "%r", types=constants, more=mapping("f", exits, "%zero"))


@valid
def branches_decided_in_turn(n: int) -> str:
    n //= 4
    step = "%c# = OpIEqual %bool %p@ %p@\n" + guarded("%c#", "%q# = OpIAdd %t0 %p@ %one\nOpBranch %m#")
    code = "%p0 = OpCopyObject %t0 %zero\nOpBranch %m0\n%m0 = OpLabel\n"
    return live(code + each(n, step + "\n%p# = OpPhi %t0 %q# %in# %v0 %m@"), f"%p{n}")


@valid
def array_copied_again_and_again(n: int) -> str:
    n //= 4
    types = (
        each(n, "%k# = OpConstant %t0 #") + f"\n%List = OpTypeArray %t0 %k{n}\n%to_list = OpTypePointer Function %List"
    )
    step = "%a# = OpAccessChain %local %a %k#\nOpStore %a# %v@\nOpCopyMemory %b %a\n"
    step += "%b# = OpAccessChain %local %b %zero\n%x# = OpLoad %t0 %b#\n%v# = OpIAdd %t0 %v@ %x#"
    variables = "%a = OpVariable %to_list Function\n%b = OpVariable %to_list Function"
    return live(each(n - 1, step), f"%v{n - 1}", variables=variables, types=types)
