#!/bin/sh
# spvkit opt --pipeline as users run it. Takes the build folder. Where there is a software driver,
# each pipeline must also draw the same pixels before and after.
. "$(dirname "$0")/support/expect.sh"

# stage FILE MODEL INTERFACE: assembles a shader. Its modes, decorations, globals and code come on
# standard input, in any order. The line of a global or a function starts with that word.
stage() {
  cat >body
  {
    echo "OpCapability Shader OpCapability Geometry OpCapability Tessellation"
    echo "OpCapability TransformFeedback OpCapability InterpolationFunction"
    echo '%glsl = OpExtInstImport "GLSL.std.450" OpMemoryModel Logical GLSL450'
    echo "OpEntryPoint $2 %main \"main\" $3"
    grep '^OpExecutionMode' body
    grep 'Decorate ' body
    cat "$modules/stage_types.inc"
    sed -n 's/^global //p' body
    echo '%main = OpFunction %void None %action %entry = OpLabel'
    grep -v -e '^OpExecutionMode' -e 'Decorate ' -e '^global ' -e '^function ' body
    echo 'OpReturn OpFunctionEnd'
    sed -n 's/^function //p' body
  } | spvkit as --target-env vulkan1.0 - -o "$1" || exit 1
}

# vertex LINE...: its outputs are %a and %b at locations 0 and 1, and %v and %w are its inputs.
vertex() {
  stage v.spv Vertex '%in0 %in1 %position %a %b' <<END
OpDecorate %in0 Location 0 OpDecorate %in1 Location 1 OpDecorate %position BuiltIn Position
OpDecorate %a Location 0 OpDecorate %b Location 1
global %in0 = OpVariable %in_vec4 Input %in1 = OpVariable %in_vec4 Input
global %position = OpVariable %out_vec4 Output %a = OpVariable %out_vec4 Output
global %b = OpVariable ${b_out:-%out_vec4} Output
%v = OpLoad %vec4 %in0 %w = OpLoad %vec4 %in1 OpStore %position %v
$(printf '%s\n' "$@")
END
}

# fragment LINE...: its inputs are %a and %b, and its colour is %result.
fragment() {
  stage f.spv Fragment '%a %b %colour' <<END
OpExecutionMode %main OriginUpperLeft
OpDecorate %a Location 0 OpDecorate %b Location 1 OpDecorate %colour Location 0
global %a = OpVariable %in_vec4 Input %b = OpVariable ${b_in:-%in_vec4} Input
global %colour = OpVariable %out_vec4 Output
$(printf '%s\n' "$@")
OpStore %colour %result
END
}

draws_the_same() {
  "$build/tests/draw/draw" "$@" >before 2>out
  case $? in
  77 | 127) [ -z "${SPVKIT_REQUIRE_VULKAN:-}" ] ;;
  *) [ "$(sort -u before | wc -l)" -gt 10 ] && (cd o && "$build/tests/draw/draw" "$@") | cmp before - ;;
  esac
}

# together FILE...: optimizes them into o/, where they must be valid, fit and draw as before.
together() {
  expect 0 '' spvkit opt --pipeline "$@" -o o
  holds in_results spvkit val --target-env vulkan1.0 "$@"
  holds in_results spvkit pipeline "$@"
  holds draws_the_same "$@"
}

in_results() { (cd o && "$@") >out 2>&1; }

sine='%sine = OpExtInst %vec4 %glsl Sin %w'
both='%x = OpLoad %vec4 %a %y = OpLoad %vec4 %b %result = OpFAdd %vec4 %x %y'
only_a='%result = OpLoad %vec4 %a'

# An output goes with the code and the attribute behind it, unless it is read.
vertex "$sine" 'OpStore %a %v OpStore %b %sine'
fragment "$both"
together v.spv f.spv
holds shows o/v.spv Sin
fragment "$only_a"
together f.spv v.spv
holds lacks o/v.spv 'Sin\|Location 1'
expect 0 '^ *1 outputs-removed$' spvkit opt --pipeline --report v.spv f.spv -o o
expect 0 '"outputs-removed": 1}, "file": "v.spv"' spvkit opt --pipeline --report --format json v.spv f.spv -o o
expect 0 '' spvkit opt --pipeline --keep-interface v.spv f.spv -o o
holds lacks o/v.spv Sin
holds in_results spvkit pipeline v.spv f.spv

# A stage is optimized more than once, and its calls differ each time.
vertex 'global %maps = OpTypeFunction %vec4 %vec4' \
  '%far = OpFunctionCall %vec4 %outer %w OpStore %a %far OpStore %b %v' \
  'function %outer = OpFunction %vec4 None %maps %p = OpFunctionParameter %vec4 %l1 = OpLabel' \
  'function %r = OpFunctionCall %vec4 %inner %p OpReturnValue %r OpFunctionEnd' \
  'function %inner = OpFunction %vec4 DontInline %maps %q = OpFunctionParameter %vec4 %l2 = OpLabel' \
  'function %s = OpExtInst %vec4 %glsl Sin %q OpReturnValue %s OpFunctionEnd'
together v.spv f.spv
holds shows o/v.spv OpFunctionCall

# Outputs that are captured, or read by their own stage, stay.
vertex "$sine" 'OpStore %a %v OpStore %b %sine' 'OpExecutionMode %main Xfb' \
  'OpDecorate %b XfbBuffer 0 OpDecorate %b XfbStride 16 OpDecorate %b Offset 0'
together v.spv f.spv
holds shows o/v.spv Sin
vertex "$sine" 'OpStore %b %sine %again = OpLoad %vec4 %b Volatile OpStore %a %again'
together v.spv f.spv
holds shows o/v.spv Sin

# Components that are not read go on both sides, unless an index could be any.
vertex 'OpStore %a %v OpStore %b %w' '%at = OpAccessChain %out_float %b %uint_2 OpStore %at %quarter' \
  '%z = OpCompositeExtract %float %v 0 %last = OpAccessChain %out_float %b %uint_3 OpStore %last %z'
fragment '%x = OpLoad %vec4 %a %y = OpLoad %vec4 %b %some = OpVectorShuffle %vec4 %x %y 2 5 2 5' \
  '%at = OpAccessChain %in_float %b %uint_3 %z = OpLoad %float %at' \
  '%result = OpCompositeInsert %vec4 %z %some 2'
together v.spv f.spv
holds shows o/v.spv 'OpVariable %_ptr_Output_v2float'
holds shows o/v.spv 'OpVariable %_ptr_Output_float'
holds lacks o/f.spv 'Input_v4float'
fragment '%x = OpLoad %vec4 %a %z = OpCompositeExtract %float %x 0 %low = OpFOrdLessThan %bool %z %quarter' \
  '%i = OpSelect %uint %low %uint_1 %uint_3 %at = OpAccessChain %in_float %b %i' \
  '%y = OpLoad %float %at %result = OpCompositeInsert %vec4 %y %x 1'
together v.spv f.spv
holds lacks o/f.spv 'Input_v[23]float'

# A constant moves on, whole or in part, unless it is not the only value.
fragment "$both"
vertex 'OpStore %a %v OpStore %b %grey'
together v.spv f.spv
holds lacks o/f.spv 'Location 1'
holds shows o/f.spv 'OpConstantComposite'
vertex 'OpStore %a %v %part = OpCompositeInsert %vec4 %quarter %w 1 OpStore %b %part'
together v.spv f.spv
holds shows o/f.spv 'Input_v3float'
vertex 'OpStore %a %v OpStore %b %grey %z = OpCompositeExtract %float %w 0' \
  '%low = OpFOrdLessThan %bool %z %quarter OpSelectionMerge %end None OpBranchConditional %low %then %end' \
  '%then = OpLabel OpStore %b %w OpBranch %end %end = OpLabel'
together v.spv f.spv
holds lacks o/f.spv 'OpConstantComposite'
vertex 'OpStore %a %v OpStore %b %grey'
fragment '%x = OpLoad %vec4 %a %y = OpExtInst %vec4 %glsl InterpolateAtCentroid %b' \
  '%result = OpFAdd %vec4 %x %y'
expect 0 '' spvkit opt --pipeline v.spv f.spv -o o
holds shows o/v.spv 'OpConstantComposite'

# An array keeps its shape, and loses the stores to elements that are not read.
b_out=%out_pair b_in=%in_pair
vertex "$sine" 'OpStore %a %v %b0 = OpAccessChain %out_vec4 %b %uint_0 OpStore %b0 %sine' \
  '%b1 = OpAccessChain %out_vec4 %b %uint_1 OpStore %b1 %w'
fragment '%at = OpAccessChain %in_vec4 %b %uint_1 %result = OpLoad %vec4 %at'
together v.spv f.spv
holds lacks o/v.spv Sin
fragment '%at = OpAccessChain %in_vec4 %b %uint_0 %result = OpLoad %vec4 %at'
together v.spv f.spv
holds shows o/v.spv Sin
unset b_out b_in

# Demand goes back, and constants go forward, through all five stages.
corners() { for i in 0 1 2; do echo "$1" | sed "s/#/$i/g"; done; }
arrayed_inputs='OpDecorate %in_a Location 0 OpDecorate %in_b Location 1
OpDecorate %a Location 0 OpDecorate %b Location 1'
stage c.spv TessellationControl '%in_a %in_b %a %b %id %outer %inner' <<END
OpExecutionMode %main OutputVertices 3
$arrayed_inputs OpDecorate %id BuiltIn InvocationId
OpDecorate %outer BuiltIn TessLevelOuter OpDecorate %outer Patch
OpDecorate %inner BuiltIn TessLevelInner OpDecorate %inner Patch
global %in_uint = OpTypePointer Input %uint %id = OpVariable %in_uint Input
global %four = OpTypeArray %float %uint_4 %out_four = OpTypePointer Output %four
global %two = OpTypeArray %float %uint_2 %out_two = OpTypePointer Output %two
global %outer = OpVariable %out_four Output %inner = OpVariable %out_two Output
global %in_a = OpVariable %in_corners Input %in_b = OpVariable %in_corners Input
global %a = OpVariable %out_corners Output %b = OpVariable %out_corners Output
%i = OpLoad %uint %id
%from_a = OpAccessChain %in_vec4 %in_a %i %to_a = OpAccessChain %out_vec4 %a %i
%from_b = OpAccessChain %in_vec4 %in_b %i %to_b = OpAccessChain %out_vec4 %b %i
%x = OpLoad %vec4 %from_a OpStore %to_a %x %y = OpLoad %vec4 %from_b OpStore %to_b %y
$(corners '%level# = OpAccessChain %out_float %outer %uint_# OpStore %level# %quarter')
%level = OpAccessChain %out_float %inner %uint_0 OpStore %level %quarter
END
stage e.spv TessellationEvaluation '%in_a %in_b %a %b %where' <<END
OpExecutionMode %main Triangles OpExecutionMode %main SpacingEqual OpExecutionMode %main VertexOrderCw
$arrayed_inputs OpDecorate %where BuiltIn TessCoord
global %vec3 = OpTypeVector %float 3 %in_vec3 = OpTypePointer Input %vec3 %where = OpVariable %in_vec3 Input
global %in_a = OpVariable %in_corners Input %in_b = OpVariable %in_corners Input
global %a = OpVariable %out_vec4 Output %b = OpVariable %out_vec4 Output
%weights = OpLoad %vec3 %where
$(corners '%at# = OpAccessChain %in_vec4 %in_a %uint_# %x# = OpLoad %vec4 %at#')
$(corners '%w# = OpCompositeExtract %float %weights # %p# = OpVectorTimesScalar %vec4 %x# %w#')
%some = OpFAdd %vec4 %p0 %p1 %all = OpFAdd %vec4 %some %p2 OpStore %a %all
%from_b = OpAccessChain %in_vec4 %in_b %uint_0 %y = OpLoad %vec4 %from_b OpStore %b %y
END
stage g.spv Geometry '%in_a %in_b %a %b %position' <<END
OpExecutionMode %main Triangles OpExecutionMode %main Invocations 1
OpExecutionMode %main OutputTriangleStrip OpExecutionMode %main OutputVertices 3
$arrayed_inputs OpDecorate %position BuiltIn Position
global %in_a = OpVariable %in_corners Input %in_b = OpVariable %in_corners Input
global %a = OpVariable %out_vec4 Output %b = OpVariable %out_vec4 Output
global %position = OpVariable %out_vec4 Output
$(corners '%a# = OpAccessChain %in_vec4 %in_a %uint_# %x# = OpLoad %vec4 %a# OpStore %a %x#
%b# = OpAccessChain %in_vec4 %in_b %uint_# %y# = OpLoad %vec4 %b# OpStore %b %y#
OpStore %position %x# OpEmitVertex')
END
vertex "$sine" 'OpStore %a %v OpStore %b %sine'
fragment "$only_a"
together v.spv c.spv e.spv g.spv f.spv
holds lacks o/v.spv Sin
fragment '%x = OpLoad %vec4 %a %y = OpLoad %vec4 %b %result = OpVectorShuffle %vec4 %x %y 0 1 5 7'
together v.spv c.spv e.spv g.spv f.spv
holds shows o/v.spv 'OpVariable %_ptr_Output_v2float'
holds shows o/c.spv 'OpVariable %_ptr_Output__arr_v2float'
vertex 'OpStore %a %v OpStore %b %grey'
together v.spv c.spv e.spv g.spv f.spv
for file in v c e g f; do holds lacks o/$file.spv 'Location 1'; done

# Each stage takes the settings that it has.
vertex 'OpDecorate %gain SpecId 5' 'global %gain = OpSpecConstant %float 1' \
  'OpStore %a %v %all = OpCompositeConstruct %vec4 %gain %gain %gain %gain OpStore %b %all'
expect 0 '' spvkit opt --spec 5=0.75 --freeze --pipeline v.spv f.spv -o o
holds shows o/f.spv 'OpConstant %float 0.75'
expect 2 'no file has' spvkit opt --pipeline --spec 6=1 v.spv f.spv -o o

# If anything is wrong, nothing is written.
stage k.spv GLCompute '' <<END
OpExecutionMode %main LocalSize 1 1 1
END
spvkit link v.spv f.spv -o two.spv
cp v.spv twin.spv
head -c 200 f.spv >cut.spv
expect 1 'optimize-stages.*no stage of a graphics' spvkit opt --pipeline v.spv k.spv -o none
expect 1 'several entry points' spvkit opt --pipeline two.spv g.spv -o none
expect 1 'twin.spv.*the same stage' spvkit opt --pipeline v.spv twin.spv -o none
expect 1 'e.spv.*straight after' spvkit opt --pipeline v.spv e.spv f.spv -o none
expect 1 'cut.spv' spvkit opt --pipeline v.spv cut.spv -o none
expect 1 '"ruleId": *"optimize-stages"' spvkit opt --pipeline --format sarif v.spv k.spv -o none
expect 2 'absent.spv' spvkit opt --pipeline v.spv absent.spv -o none
expect 2 'one to five' spvkit opt --pipeline v.spv c.spv e.spv g.spv f.spv k.spv -o none
holds [ ! -e none ]

[ $failures = 0 ]
