#include "validate/extinst/references.h"

/* What an id is. It may be several of these. */
enum {
  IS_CONSTANT = 1 << 0, /* OpConstant */
  IS_SPECIALIZABLE_NUMBER = 1 << 1,
  IS_ANY_CONSTANT = 1 << 2,
  IS_INTEGER = 1 << 3,
  IS_VARIABLE = 1 << 4,
  IS_NONE = 1 << 5,
  IS_SOURCE = 1 << 6,
  IS_UNIT = 1 << 7,
  IS_BLOCK = 1 << 8,
  IS_TYPE = 1 << 9,
  IS_BASIC = 1 << 10,
  IS_VECTOR = 1 << 11,
  IS_FUNCTION_TYPE = 1 << 12,
  IS_COMPOSITE = 1 << 13,
  IS_MEMBER = 1 << 14,
  IS_INHERITANCE = 1 << 15,
  IS_PARAMETER = 1 << 16,
  IS_FUNCTION = 1 << 17,
  IS_DECLARATION = 1 << 18,
  IS_INLINED_AT = 1 << 19,
  IS_LOCAL = 1 << 20,
  IS_OPERATION = 1 << 21,
  IS_EXPRESSION = 1 << 22,
  IS_DEBUG_GRAPH = 1 << 23,
  IS_KERNEL = 1 << 24,
  IS_ARGUMENT_INFO = 1 << 25
};

/* OpenCL.DebugInfo.100 gives the same numbers to the instructions that it has too. */
static const uint32_t debug_sorts[] = {
    [ShaderDebugInfo_DebugInfoNone] = IS_NONE | IS_TYPE,
    [ShaderDebugInfo_DebugCompilationUnit] = IS_UNIT,
    [ShaderDebugInfo_DebugTypeBasic] = IS_TYPE | IS_BASIC,
    [ShaderDebugInfo_DebugTypePointer] = IS_TYPE,
    [ShaderDebugInfo_DebugTypeQualifier] = IS_TYPE,
    [ShaderDebugInfo_DebugTypeArray] = IS_TYPE,
    [ShaderDebugInfo_DebugTypeVector] = IS_TYPE | IS_VECTOR,
    [ShaderDebugInfo_DebugTypedef] = IS_TYPE,
    [ShaderDebugInfo_DebugTypeFunction] = IS_TYPE | IS_FUNCTION_TYPE,
    [ShaderDebugInfo_DebugTypeEnum] = IS_TYPE,
    [ShaderDebugInfo_DebugTypeComposite] = IS_TYPE | IS_COMPOSITE,
    [ShaderDebugInfo_DebugTypeMember] = IS_TYPE | IS_MEMBER,
    [ShaderDebugInfo_DebugTypeInheritance] = IS_TYPE | IS_INHERITANCE,
    [ShaderDebugInfo_DebugTypePtrToMember] = IS_TYPE,
    [ShaderDebugInfo_DebugTypeTemplate] = IS_TYPE,
    [ShaderDebugInfo_DebugTypeTemplateParameter] = IS_PARAMETER,
    [ShaderDebugInfo_DebugTypeTemplateTemplateParameter] = IS_PARAMETER,
    [ShaderDebugInfo_DebugFunctionDeclaration] = IS_DECLARATION,
    [ShaderDebugInfo_DebugFunction] = IS_FUNCTION,
    [ShaderDebugInfo_DebugLexicalBlock] = IS_BLOCK,
    [ShaderDebugInfo_DebugInlinedAt] = IS_INLINED_AT,
    [ShaderDebugInfo_DebugLocalVariable] = IS_LOCAL,
    [ShaderDebugInfo_DebugOperation] = IS_OPERATION,
    [ShaderDebugInfo_DebugExpression] = IS_EXPRESSION,
    [ShaderDebugInfo_DebugSource] = IS_SOURCE,
    [ShaderDebugInfo_DebugTypeMatrix] = IS_TYPE,
    [ShaderDebugInfo_DebugTypeVectorIdEXT] = IS_TYPE,
    [ShaderDebugInfo_DebugTypeCooperativeMatrixKHR] = IS_TYPE,
};

/* An id fits a role if it is of one of the sorts, or is defined by the opcode. For a NUMBER,
 * see is_number. */
static const struct {
  uint32_t sorts;
  uint16_t opcode;
  char text[66];
} roles[] = {
    [NUMBER] = {0, 0, "an OpConstant that is a 32-bit unsigned integer"},
    [STRING] = {0, OpString, "an OpString"},
    [CONSTANT] = {IS_CONSTANT, 0, "an OpConstant"},
    [CONSTANT_OR_NONE] = {IS_CONSTANT | IS_NONE, 0, "an OpConstant or a DebugInfoNone"},
    [SPECIALIZABLE_NUMBER] = {IS_SPECIALIZABLE_NUMBER, 0,
                              "a constant that is a 32-bit unsigned integer"},
    [INTEGER] = {IS_INTEGER, 0, "an integer scalar"},
    [FUNCTION] = {0, OpFunction, "an OpFunction"},
    [FUNCTION_OR_NONE] = {IS_NONE, OpFunction, "an OpFunction or a DebugInfoNone"},
    [VARIABLE_OR_PARAMETER] = {IS_VARIABLE, OpFunctionParameter, "a variable or a parameter"},
    [GLOBAL_VALUE] = {IS_VARIABLE | IS_ANY_CONSTANT | IS_NONE, 0,
                      "a variable, a constant or a DebugInfoNone"},
    [GRAPH] = {0, OpGraphARM, "an OpGraphARM"},
    [DEBUG_SOURCE] = {IS_SOURCE, 0, "a DebugSource"},
    [DEBUG_UNIT] = {IS_UNIT, 0, "a DebugCompilationUnit"},
    [DEBUG_SCOPE] = {IS_UNIT | IS_FUNCTION | IS_BLOCK | IS_COMPOSITE, 0,
                     "a debug compilation unit, function, block or composite type"},
    [DEBUG_TYPE] = {IS_TYPE, 0, "a debug type"},
    [DEBUG_TYPE_OR_PARAMETER] = {IS_TYPE | IS_PARAMETER, 0, "a debug type or template parameter"},
    [DEBUG_RETURN_TYPE] = {IS_TYPE | IS_PARAMETER, OpTypeVoid,
                           "OpTypeVoid, or a debug type or template parameter"},
    [DEBUG_BASIC] = {IS_BASIC, 0, "a DebugTypeBasic"},
    [DEBUG_VECTOR] = {IS_VECTOR, 0, "a DebugTypeVector"},
    [DEBUG_FUNCTION_TYPE] = {IS_FUNCTION_TYPE, 0, "a DebugTypeFunction"},
    [DEBUG_COMPOSITE] = {IS_COMPOSITE, 0, "a DebugTypeComposite"},
    [DEBUG_MEMBER] = {IS_MEMBER, 0, "a DebugTypeMember"},
    [DEBUG_PART] = {IS_MEMBER | IS_FUNCTION | IS_INHERITANCE, 0,
                    "a DebugTypeMember, a DebugTypeInheritance or a DebugFunction"},
    [DEBUG_TEMPLATED] = {IS_COMPOSITE | IS_FUNCTION, 0, "a DebugTypeComposite or a DebugFunction"},
    [DEBUG_PARAMETER] = {IS_PARAMETER, 0, "a debug template parameter"},
    [DEBUG_FUNCTION] = {IS_FUNCTION, 0, "a DebugFunction"},
    [DEBUG_DECLARATION] = {IS_DECLARATION, 0, "a DebugFunctionDeclaration"},
    [DEBUG_INLINED_AT] = {IS_INLINED_AT, 0, "a DebugInlinedAt"},
    [DEBUG_LOCAL] = {IS_LOCAL, 0, "a DebugLocalVariable"},
    [DEBUG_OPERATION] = {IS_OPERATION, 0, "a DebugOperation"},
    [DEBUG_EXPRESSION] = {IS_EXPRESSION, 0, "a DebugExpression"},
    [DEBUG_GRAPH] = {IS_DEBUG_GRAPH, 0, "a DebugGraph"},
    [CLSPV_KERNEL] = {IS_KERNEL, 0, "a Kernel of the same import"},
    [CLSPV_ARGUMENT_INFO] = {IS_ARGUMENT_INFO, 0, "an ArgumentInfo of the same import"},
};

static bool is_debug_inst(const Def *def) {
  return is_ext_inst(def->opcode) &&
         (def->ext_set == SPVK_SET_ShaderDebugInfo || def->ext_set == SPVK_SET_OpenCLDebugInfo);
}

Inst debug_definition(const Checker *c, uint32_t id, uint32_t number) {
  const Inst inst = inst_of(c->module, id);
  const bool found = is_debug_inst(def_of(c->module, id)) && inst.words[NUMBER_WORD] == number;
  return found ? inst : no_inst(c->module);
}

static uint32_t sorts_of_extended(const Checker *c, Inst user, const Def *def) {
  const uint32_t *words = c->module->binary.words + def->at, number = words[NUMBER_WORD];
  if (is_debug_inst(def))
    return number < sizeof debug_sorts / sizeof *debug_sorts ? debug_sorts[number] : 0;
  if (def->ext_set == SPVK_SET_GraphDebugInfo)
    return number == GraphDebugInfo_DebugGraph ? IS_DEBUG_GRAPH : 0;
  if (def->ext_set != SPVK_SET_Clspv || words[SET_WORD] != user.words[SET_WORD]) return 0;
  return number == Clspv_Kernel ? IS_KERNEL : number == Clspv_ArgumentInfo ? IS_ARGUMENT_INFO : 0;
}

static uint32_t sorts_of(const Checker *c, Inst user, const Def *def) {
  const Type *type = &c->types.all[def->type];
  const uint32_t integer = is_kind(type, INT_SCALAR) ? IS_INTEGER : 0;
  const uint32_t number = is_sized(type, UINT_SCALAR, 32) ? IS_SPECIALIZABLE_NUMBER : 0;
  switch (def->opcode) {
  case OpConstant: return integer | number | IS_CONSTANT | IS_ANY_CONSTANT;
  case OpSpecConstant:
  case OpSpecConstantOp: return integer | number | IS_ANY_CONSTANT;
  case OpExtInst:
  case OpExtInstWithForwardRefsKHR: return integer | sorts_of_extended(c, user, def);
  case OpVariable: return IS_VARIABLE;
  default: return integer | (opcode_is(def->opcode, CLASS(CONSTANT)) ? IS_ANY_CONSTANT : 0);
  }
}

static COLD void report_misfit(Checker *c, Inst inst, uint32_t word, Role role) {
  const Inst definition = inst_of(c->module, inst.words[word]);
  const Def *def = def_of(c->module, inst.words[word]);
  const Symbol *extended = is_ext_inst(def->opcode) ? symbol_by_value(DOMAIN_SETS + def->ext_set,
                                                                      definition.words[NUMBER_WORD])
                                                    : NULL;
  if (def->opcode == OpConstant)
    report(c, inst, RULE_EXT_INST_OPERAND, "%O of %N must be %s, but is a constant %T", word,
           roles[role].text, operand_type(c, inst, word));
  else
    report(c, inst, RULE_EXT_INST_OPERAND, "%O of %N must be %s, but is %s", word, roles[role].text,
           extended ? symbol_name(extended) : opcode_name(def->opcode));
  note_definition(c, inst.words[word]);
}

bool expect_references(Checker *c, Inst inst, const References *references) {
  const uint32_t most = sizeof references->roles;
  for (uint32_t i = 0, word = FIRST_OPERAND; word < inst.count; i++, word++) {
    if (references->loop && (i == most || (i >= references->loop && !references->roles[i])))
      i = references->loop - 1u;
    if (i == most) break;
    const Role role = (Role)references->roles[i];
    if (role == ANYTHING) continue;
    const Def *def = def_of(c->module, inst.words[word]);
    if (role == NUMBER && (is_number(c, def) || !is_id_word(c->module, inst, word))) continue;
    if (def->opcode == roles[role].opcode || sorts_of(c, inst, def) & roles[role].sorts) continue;
    report_misfit(c, inst, word, role);
    return false;
  }
  return true;
}
