/* The opcodes that make up most of real modules.
 *
 * The two passes over all instructions run one inline function for each. For these opcodes they
 * call it from a case of its own, where the opcode is a constant: the compiler then folds away the
 * look-ups in the grammar, and the processor learns each copy's branches apart. */
#ifndef GRAMMAR_COMMON_OPCODES_H
#define GRAMMAR_COMMON_OPCODES_H

/* Only a build that optimises across files sees into the tables. */
#ifdef SPVK_WHOLE_PROGRAM
// clang-format off
#define COMMON_OPCODES(X) \
  X(OpCapability) X(OpName) X(OpMemberName) X(OpDecorate) X(OpMemberDecorate) X(OpTypeInt) \
  X(OpTypeFloat) X(OpTypeVector) X(OpTypeStruct) X(OpTypePointer) X(OpTypeFunction) X(OpConstant) \
  X(OpVariable) X(OpFunction) X(OpFunctionEnd) X(OpLoad) X(OpStore) X(OpAccessChain) \
  X(OpCompositeConstruct) X(OpCompositeExtract) X(OpBitcast) X(OpIAdd) X(OpFAdd) X(OpFMul) \
  X(OpPhi) X(OpLabel) X(OpBranch) X(OpBranchConditional) X(OpSelectionMerge) X(OpReturn)
// clang-format on
#else
#define COMMON_OPCODES(X)
#endif

#endif
