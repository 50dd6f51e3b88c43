#include "validate/core/decoration_table.h"

/* A decoration with no row goes anywhere, once. BuiltIn has rules of its own. */
const DecorationRow core_decoration_rows[CORE_DECORATION_LIMIT] = {
    [Decoration_SpecId] = {ON_SPEC_CONSTANT, NOT_ON_MEMBERS, IN_ANY_STORAGE},
    [Decoration_Block] = {ON_STRUCT, NOT_ON_MEMBERS, IN_ANY_STORAGE},
    [Decoration_BufferBlock] = {ON_STRUCT, NOT_ON_MEMBERS, IN_ANY_STORAGE},
    [Decoration_RowMajor] = {ON_NO_ID, 0, IN_ANY_STORAGE},
    [Decoration_ColMajor] = {ON_NO_ID, 0, IN_ANY_STORAGE},
    [Decoration_ArrayStride] = {ON_ARRAY_OR_POINTER, NOT_ON_MEMBERS, IN_ANY_STORAGE},
    [Decoration_MatrixStride] = {ON_NO_ID, 0, IN_ANY_STORAGE},
    [Decoration_GLSLShared] = {ON_STRUCT, NOT_ON_MEMBERS, IN_ANY_STORAGE},
    [Decoration_GLSLPacked] = {ON_STRUCT, NOT_ON_MEMBERS, IN_ANY_STORAGE},
    [Decoration_CPacked] = {ON_STRUCT, NOT_ON_MEMBERS, IN_ANY_STORAGE},
    [Decoration_NoPerspective] = {ON_MEMORY_OBJECT, 0, IN_INPUT_OR_OUTPUT},
    [Decoration_Flat] = {ON_MEMORY_OBJECT, 0, IN_INPUT_OR_OUTPUT},
    [Decoration_Patch] = {ON_MEMORY_OBJECT, 0, IN_ANY_STORAGE},
    [Decoration_Centroid] = {ON_MEMORY_OBJECT, 0, IN_INPUT_OR_OUTPUT},
    [Decoration_Sample] = {ON_MEMORY_OBJECT, 0, IN_INPUT_OR_OUTPUT},
    [Decoration_Invariant] = {ON_VARIABLE, 0, IN_ANY_STORAGE},
    [Decoration_Restrict] = {ON_MEMORY_OBJECT, 0, IN_ANY_STORAGE},
    [Decoration_Aliased] = {ON_MEMORY_OBJECT, NOT_ON_MEMBERS, IN_ANY_STORAGE},
    [Decoration_Volatile] = {ON_MEMORY_OBJECT, 0, IN_ANY_STORAGE},
    [Decoration_Constant] = {ON_VARIABLE, NOT_ON_MEMBERS, IN_ANY_STORAGE},
    [Decoration_Coherent] = {ON_MEMORY_OBJECT, 0, IN_ANY_STORAGE},
    [Decoration_NonWritable] = {ON_MEMORY_OBJECT, 0, IN_ANY_STORAGE},
    [Decoration_NonReadable] = {ON_MEMORY_OBJECT, 0, IN_ANY_STORAGE},
    [Decoration_Uniform] = {ON_ANY_ID, NOT_ON_MEMBERS, IN_ANY_STORAGE},
    [Decoration_UniformId] = {ON_ANY_ID, NOT_ON_MEMBERS | TAKES_IDS, IN_ANY_STORAGE},
    [Decoration_SaturatedConversion] = {ON_ANY_ID, NOT_ON_MEMBERS, IN_ANY_STORAGE},
    [Decoration_Stream] = {ON_MEMORY_OBJECT, 0, IN_ANY_STORAGE},
    [Decoration_Location] = {ON_VARIABLE, 0, IN_LOCATED_STORAGE},
    [Decoration_Component] = {ON_MEMORY_OBJECT, 0, IN_LOCATED_STORAGE},
    [Decoration_Index] = {ON_VARIABLE, NOT_ON_MEMBERS, IN_OUTPUT},
    [Decoration_Binding] = {ON_VARIABLE, NOT_ON_MEMBERS, IN_BOUND_STORAGE},
    [Decoration_DescriptorSet] = {ON_VARIABLE, NOT_ON_MEMBERS, IN_BOUND_STORAGE},
    [Decoration_XfbBuffer] = {ON_MEMORY_OBJECT, 0, IN_ANY_STORAGE},
    [Decoration_XfbStride] = {ON_MEMORY_OBJECT, 0, IN_ANY_STORAGE},
    [Decoration_FuncParamAttr] = {ON_ANY_ID, NOT_ON_MEMBERS | MAY_REPEAT, IN_ANY_STORAGE},
    [Decoration_FPRoundingMode] = {ON_ANY_ID, NOT_ON_MEMBERS, IN_ANY_STORAGE},
    [Decoration_FPFastMathMode] = {ON_ANY_ID, NOT_ON_MEMBERS, IN_ANY_STORAGE},
    [Decoration_LinkageAttributes] = {ON_ANY_ID, NOT_ON_MEMBERS, IN_ANY_STORAGE},
    [Decoration_NoContraction] = {ON_ANY_ID, NOT_ON_MEMBERS, IN_ANY_STORAGE},
    [Decoration_InputAttachmentIndex] = {ON_VARIABLE, NOT_ON_MEMBERS, IN_UNIFORM_CONSTANT},
    [Decoration_Alignment] = {ON_ANY_ID, NOT_ON_MEMBERS, IN_ANY_STORAGE},
    [Decoration_MaxByteOffset] = {ON_ANY_ID, NOT_ON_MEMBERS, IN_ANY_STORAGE},
    [Decoration_AlignmentId] = {ON_ANY_ID, NOT_ON_MEMBERS | TAKES_IDS, IN_ANY_STORAGE},
    [Decoration_MaxByteOffsetId] = {ON_ANY_ID, NOT_ON_MEMBERS | TAKES_IDS, IN_ANY_STORAGE},
};

static const struct {
  uint16_t kind;
  DecorationRow row;
} extension_rows[] = {
    {Decoration_NoSignedWrap, {ON_ANY_ID, NOT_ON_MEMBERS, IN_ANY_STORAGE}},
    {Decoration_NoUnsignedWrap, {ON_ANY_ID, NOT_ON_MEMBERS, IN_ANY_STORAGE}},
    {Decoration_NonUniform, {ON_ANY_ID, NOT_ON_MEMBERS, IN_ANY_STORAGE}},
    {Decoration_PerPrimitiveEXT, {ON_MEMORY_OBJECT, 0, IN_ANY_STORAGE}},
    {Decoration_PerVertexKHR, {ON_ANY_ID, 0, IN_INPUT}},
    {Decoration_RestrictPointer, {ON_MEMORY_OBJECT, NOT_ON_MEMBERS, IN_ANY_STORAGE}},
    {Decoration_AliasedPointer, {ON_MEMORY_OBJECT, NOT_ON_MEMBERS, IN_ANY_STORAGE}},
    {Decoration_ArrayStrideIdEXT, {ON_ARRAY, NOT_ON_MEMBERS | TAKES_IDS, IN_ANY_STORAGE}},
    {Decoration_OffsetIdEXT, {ON_NO_ID, TAKES_IDS, IN_ANY_STORAGE}},
    {Decoration_UTFEncodedKHR, {ON_BYTE_ARRAY, 0, IN_ANY_STORAGE}},
    {Decoration_CooperativeMatrixTransposeEXT, {ON_MATRIX_CONVERSION, 0, IN_ANY_STORAGE}},
    {Decoration_CounterBuffer, {ON_ANY_ID, NOT_ON_MEMBERS | TAKES_IDS, IN_ANY_STORAGE}},
    {Decoration_UserSemantic, {ON_ANY_ID, MAY_REPEAT, IN_ANY_STORAGE}},
    {Decoration_NodeSharesPayloadLimitsWithAMDX, {ON_ANY_ID, TAKES_IDS, IN_ANY_STORAGE}},
    {Decoration_NodeMaxPayloadsAMDX, {ON_ANY_ID, TAKES_IDS, IN_ANY_STORAGE}},
    {Decoration_PayloadNodeNameAMDX, {ON_ANY_ID, TAKES_IDS, IN_ANY_STORAGE}},
    {Decoration_PayloadNodeBaseIndexAMDX, {ON_ANY_ID, TAKES_IDS, IN_ANY_STORAGE}},
    {Decoration_PayloadNodeArraySizeAMDX, {ON_ANY_ID, TAKES_IDS, IN_ANY_STORAGE}},
    {Decoration_AliasScopeINTEL, {ON_ANY_ID, TAKES_IDS, IN_ANY_STORAGE}},
    {Decoration_NoAliasINTEL, {ON_ANY_ID, TAKES_IDS, IN_ANY_STORAGE}},
};

DecorationRow extension_decoration_row(uint32_t kind) {
  for (size_t i = 0; i < sizeof extension_rows / sizeof *extension_rows; i++)
    if (extension_rows[i].kind == kind) return extension_rows[i].row;
  return (DecorationRow){ON_ANY_ID, 0, IN_ANY_STORAGE};
}
