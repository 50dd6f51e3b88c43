"""Writes the benchmark's default modules: seeded fragment shaders in the style of a GLSL compiler."""

import random
import subprocess
import sys
from pathlib import Path

# How many shaders there are of each number of functions.
SIZES = {1: 60, 3: 40, 10: 20, 80: 4, 400: 2}
TEXTURES = 3

PROLOGUE = """OpCapability Shader
%glsl = OpExtInstImport "GLSL.std.450"
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main" %input %output
OpExecutionMode %main OriginUpperLeft
OpSource GLSL 450
{names}
OpDecorate %input Location 0
OpDecorate %output Location 0
OpDecorate %Scene Block
OpMemberDecorate %Scene 0 Offset 0
OpMemberDecorate %Scene 0 ColMajor
OpMemberDecorate %Scene 0 MatrixStride 16
OpMemberDecorate %Scene 1 Offset 64
OpDecorate %scene DescriptorSet 0
OpDecorate %scene Binding 0
{bindings}
%void = OpTypeVoid
%bool = OpTypeBool
%int = OpTypeInt 32 1
%float = OpTypeFloat 32
%vec2 = OpTypeVector %float 2
%vec4 = OpTypeVector %float 4
%mat4 = OpTypeMatrix %vec4 4
%Scene = OpTypeStruct %mat4 %vec4
%image = OpTypeImage %float 2D 0 0 0 1 Unknown
%sampler2D = OpTypeSampledImage %image
%main_type = OpTypeFunction %void
%shade_type = OpTypeFunction %vec4 %vec4
%Input_vec4 = OpTypePointer Input %vec4
%Output_vec4 = OpTypePointer Output %vec4
%Function_vec4 = OpTypePointer Function %vec4
%Uniform_Scene = OpTypePointer Uniform %Scene
%Uniform_mat4 = OpTypePointer Uniform %mat4
%Uniform_vec4 = OpTypePointer Uniform %vec4
%Texture = OpTypePointer UniformConstant %sampler2D
%zero = OpConstant %int 0
%one = OpConstant %int 1
%eight = OpConstant %int 8
%threshold = OpConstant %float 0.35
%input = OpVariable %Input_vec4 Input
%output = OpVariable %Output_vec4 Output
%scene = OpVariable %Uniform_Scene Uniform
{textures}
"""

# Each statement makes %$out from %$in. A "$" stands for a prefix of the statement's own.
STATEMENTS = [
    """%$place = OpAccessChain %Uniform_mat4 %scene %zero
    %$matrix = OpLoad %mat4 %$place
    %$out = OpMatrixTimesVector %vec4 %$matrix %$in""",
    """%$place = OpAccessChain %Uniform_vec4 %scene %one
    %$light = OpLoad %vec4 %$place
    %$unit = OpExtInst %vec4 %glsl Normalize %$light
    %$cosine = OpDot %float %$unit %$in
    %$lit = OpExtInst %float %glsl FMax %$cosine %threshold
    %$out = OpVectorTimesScalar %vec4 %$in %$lit""",
    """%$texture = OpLoad %sampler2D %texture{texture}
    %$uv = OpVectorShuffle %vec2 %$in %$in 0 1
    %$texel = OpImageSampleImplicitLod %vec4 %$texture %$uv
    %$out = OpFMul %vec4 %$texel %$in""",
    """%$x = OpCompositeExtract %float %$in 0
    %$y = OpCompositeExtract %float %$in 1
    %$sum = OpFAdd %float %$x %$y
    %$out = OpCompositeConstruct %vec4 %$sum %$y %$x %threshold""",
    """%$alpha = OpCompositeExtract %float %$in 3
    %$dim = OpFOrdLessThan %bool %$alpha %threshold
    OpSelectionMerge %$merge None
    OpBranchConditional %$dim %$then %$else
    %$then = OpLabel
    %$doubled = OpFAdd %vec4 %$in %$in
    OpBranch %$merge
    %$else = OpLabel
    OpBranch %$merge
    %$merge = OpLabel
    %$out = OpPhi %vec4 %$doubled %$then %$in %$else""",
    """OpBranch %$before
    %$before = OpLabel
    OpBranch %$head
    %$head = OpLabel
    %$i = OpPhi %int %zero %$before %$next %$body
    %$out = OpPhi %vec4 %$in %$before %$squared %$body
    %$more = OpSLessThan %bool %$i %eight
    OpLoopMerge %$merge %$body None
    OpBranchConditional %$more %$body %$merge
    %$body = OpLabel
    %$squared = OpFMul %vec4 %$out %$out
    %$next = OpIAdd %int %$i %one
    OpBranch %$head
    %$merge = OpLabel""",
]


def function(name: str, chance: random.Random) -> str:
    lines = [
        f"%{name} = OpFunction %vec4 None %shade_type\n%{name}_input = OpFunctionParameter %vec4",
        f"%{name}_start = OpLabel\n%{name}_color = OpVariable %Function_vec4 Function",
        f"OpStore %{name}_color %{name}_input",
    ]
    for index, statement in enumerate(chance.choices(STATEMENTS, [3, 4, 3, 6, 2, 1], k=chance.randint(3, 20))):
        text = f"%$in = OpLoad %vec4 %{name}_color\n{statement}\nOpStore %{name}_color %$out"
        lines.append(text.format(texture=chance.randrange(TEXTURES)).replace("$", f"{name}_{index}_"))
    lines.append(f"%{name}_result = OpLoad %vec4 %{name}_color\nOpReturnValue %{name}_result\nOpFunctionEnd\n")
    return "\n".join(lines)


def prologue(names: list[str]) -> str:
    textures = [f"texture{i}" for i in range(TEXTURES)]
    named = ["main", "input", "output", "scene", "Scene", *textures, *names, *(f"{name}_color" for name in names)]
    return PROLOGUE.format(
        names="\n".join(f'OpName %{name} "{name}"' for name in named),
        bindings="\n".join(
            f"OpDecorate %{name} DescriptorSet 1\nOpDecorate %{name} Binding {i}" for i, name in enumerate(textures)
        ),
        textures="\n".join(f"%{name} = OpVariable %Texture UniformConstant" for name in textures),
    )


def shader(function_count: int, chance: random.Random) -> str:
    names = [f"shade{i}" for i in range(function_count)]
    calls = "".join(f"%step{i + 1} = OpFunctionCall %vec4 %{name} %step{i}\n" for i, name in enumerate(names))
    return (
        f"{prologue(names)}%main = OpFunction %void None %main_type\n%start = OpLabel\n%step0 = OpLoad %vec4 %input\n"
        f"{calls}OpStore %output %step{function_count}\nOpReturn\nOpFunctionEnd\n"
    ) + "".join(function(name, chance) for name in names)


def main(spvkit: str, folder: str) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    chance = random.Random(1)
    for function_count, shader_count in SIZES.items():
        for index in range(shader_count):
            command = [spvkit, "as", "--target-env", "vulkan1.1", "-o", f"{folder}/{function_count}-{index}.spv"]
            subprocess.run(command, input=shader(function_count, chance), text=True, check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
