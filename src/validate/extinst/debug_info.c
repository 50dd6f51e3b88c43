/* The sets DebugInfo, OpenCL.DebugInfo.100 and NonSemantic.Shader.DebugInfo. They number the
 * instructions that they share alike. Of the first, only the place of each is checked. */
#include "validate/extinst/references.h"
#include "validate/extinst/source_positions.h"

#include "validate/extinst/debug_info.def"

#define DEBUG(name) ShaderDebugInfo_Debug##name

/* The words of operands. Most instructions that have a position start with a name and a type. */
enum {
  USUAL_POSITION = 7,
  TEMPLATE_PARAMETER_POSITION = 8,
  VARIABLE_TYPE = 6,
  BASIC_SIZE = 6,
  BASIC_ENCODING = 7,
  COMPOSITE_TAG = 6
};

/* A source, a line and a column. */
#define POSITION DEBUG_SOURCE, NUMBER, NUMBER

static const References operands[] = {
    [DEBUG(CompilationUnit)] = {{NUMBER, NUMBER, DEBUG_SOURCE, NUMBER}, 0},
    [DEBUG(TypeBasic)] = {{STRING, CONSTANT, NUMBER, NUMBER, NUMBER}, 0},
    [DEBUG(TypePointer)] = {{DEBUG_TYPE, NUMBER, NUMBER}, 0},
    [DEBUG(TypeQualifier)] = {{DEBUG_TYPE, NUMBER}, 0},
    [DEBUG(TypeArray)] = {{DEBUG_TYPE}, 0},
    [DEBUG(TypeVector)] = {{DEBUG_BASIC, NUMBER}, 0},
    [DEBUG(Typedef)] = {{STRING, DEBUG_BASIC, POSITION, DEBUG_SCOPE}, 0},
    [DEBUG(TypeFunction)] = {{NUMBER, DEBUG_RETURN_TYPE, DEBUG_TYPE_OR_PARAMETER}, .loop = 3},
    [DEBUG(TypeEnum)] = {{STRING, DEBUG_TYPE, POSITION, DEBUG_SCOPE, CONSTANT, NUMBER, CONSTANT,
                          STRING},
                         .loop = 9},
    [DEBUG(TypeComposite)] = {{STRING, ANYTHING, POSITION, DEBUG_SCOPE, STRING, CONSTANT_OR_NONE,
                               NUMBER, DEBUG_PART},
                              .loop = 10},
    [DEBUG(TypeMember)] = {{STRING, DEBUG_TYPE_OR_PARAMETER, POSITION, CONSTANT, CONSTANT, NUMBER,
                            CONSTANT},
                           0},
    [DEBUG(TypeInheritance)] = {{DEBUG_COMPOSITE, CONSTANT, CONSTANT, NUMBER}, 0},
    [DEBUG(TypeTemplate)] = {{DEBUG_TEMPLATED, DEBUG_PARAMETER}, .loop = 2},
    [DEBUG(TypeTemplateParameter)] = {{STRING, DEBUG_TYPE, CONSTANT_OR_NONE, POSITION}, 0},
    [DEBUG(GlobalVariable)] = {{STRING, DEBUG_TYPE, POSITION, DEBUG_SCOPE, STRING, GLOBAL_VALUE,
                                ANYTHING, DEBUG_MEMBER},
                               0},
    [DEBUG(FunctionDeclaration)] = {{STRING, DEBUG_FUNCTION_TYPE, POSITION, DEBUG_SCOPE, STRING,
                                     NUMBER},
                                    0},
    [DEBUG(Function)] = {{STRING, DEBUG_FUNCTION_TYPE, POSITION, DEBUG_SCOPE, STRING, NUMBER,
                          NUMBER, DEBUG_DECLARATION},
                         0},
    [DEBUG(LexicalBlock)] = {{POSITION, DEBUG_SCOPE, STRING}, 0},
    [DEBUG(Scope)] = {{DEBUG_SCOPE, DEBUG_INLINED_AT}, 0},
    [DEBUG(InlinedAt)] = {{NUMBER, DEBUG_SCOPE, DEBUG_INLINED_AT}, 0},
    [DEBUG(LocalVariable)] = {{STRING, DEBUG_TYPE_OR_PARAMETER, POSITION, DEBUG_SCOPE, NUMBER,
                               NUMBER},
                              0},
    [DEBUG(Declare)] = {{DEBUG_LOCAL, VARIABLE_OR_PARAMETER, DEBUG_EXPRESSION, INTEGER}, .loop = 4},
    [DEBUG(Value)] = {{DEBUG_LOCAL, ANYTHING, DEBUG_EXPRESSION}, 0},
    [DEBUG(Operation)] = {{NUMBER}, .loop = 1},
    [DEBUG(Expression)] = {{DEBUG_OPERATION}, .loop = 1},
    [DEBUG(Source)] = {{STRING, STRING}, 0},
    [DEBUG(FunctionDefinition)] = {{DEBUG_FUNCTION, FUNCTION}, 0},
    [DEBUG(SourceContinued)] = {{STRING}, 0},
    [DEBUG(Line)] = {{DEBUG_SOURCE, NUMBER, NUMBER, NUMBER, NUMBER}, 0},
    [DEBUG(BuildIdentifier)] = {{STRING, NUMBER}, 0},
    [DEBUG(StoragePath)] = {{STRING}, 0},
    [DEBUG(EntryPoint)] = {{DEBUG_FUNCTION, DEBUG_UNIT, STRING, STRING}, 0},
    [DEBUG(TypeMatrix)] = {{DEBUG_VECTOR, NUMBER}, 0},
    [DEBUG(TypeVectorIdEXT)] = {{DEBUG_BASIC, SPECIALIZABLE_NUMBER}, 0},
    [DEBUG(TypeCooperativeMatrixKHR)] = {{DEBUG_BASIC, SPECIALIZABLE_NUMBER, SPECIALIZABLE_NUMBER,
                                          SPECIALIZABLE_NUMBER, SPECIALIZABLE_NUMBER},
                                         0},
};

/* OpenCL.DebugInfo.100 may refer forward, so three of its instructions have one more operand. */
static const References *operands_of(uint32_t set, uint32_t number) {
  static const References member = {{STRING, DEBUG_TYPE_OR_PARAMETER, POSITION, DEBUG_COMPOSITE,
                                     CONSTANT, CONSTANT, NUMBER, CONSTANT},
                                    0};
  static const References inheritance = {{DEBUG_COMPOSITE, DEBUG_COMPOSITE, CONSTANT, CONSTANT}, 0};
  static const References function = {{STRING, DEBUG_FUNCTION_TYPE, POSITION, DEBUG_SCOPE, STRING,
                                       NUMBER, NUMBER, FUNCTION_OR_NONE, DEBUG_DECLARATION},
                                      0};
  if (set == SPVK_SET_ShaderDebugInfo) return &operands[number];
  switch (number) {
  case DEBUG(TypeMember): return &member;
  case DEBUG(TypeInheritance): return &inheritance;
  case DEBUG(Function): return &function;
  default: return &operands[number];
  }
}

enum { MOST_COMPONENTS = 4, FIRST_VERSION_WITH_ID_TYPES = 101 };

static bool describes_code(uint32_t number) {
  return number == DEBUG(Line) || number == DEBUG(Scope) || number == DEBUG(Value) ||
         number == DEBUG(Declare) || number == DEBUG(NoLine) || number == DEBUG(NoScope) ||
         number == DEBUG(FunctionDefinition);
}

static void check_debug_place(Checker *c, Inst inst) {
  const bool in_code = describes_code(inst.words[NUMBER_WORD]);
  if (LIKELY(in_code ? c->function : c->section == SECTION_GLOBALS)) return;
  if (c->section == SECTION_GRAPHS) return;
  report(c, inst, RULE_DEBUG_INFO_PLACE, "%N must stand %s",
         in_code ? "in a function" : "with the types and constants, before the first function");
}

/* `word` holds the source of a POSITION. */
static void check_position(Checker *c, Inst inst, uint32_t word) {
  check_source_position(c, inst, inst.words[word], number_operand(c, inst, word + 1),
                        number_operand(c, inst, word + 2));
}

/* This is the commonest debug instruction by far, so it goes to the table only to be refused. */
static void check_line(Checker *c, Inst inst) {
  enum { SOURCE = FIRST_OPERAND, RANGE };
  uint32_t numbers[4] = {0};
  bool fits = debug_definition(c, inst.words[SOURCE], DEBUG(Source)).at;
  for (uint32_t i = 0; i < 4 && fits; i++) {
    const Def *def = def_of(c->module, inst.words[RANGE + i]);
    fits = is_number(c, def);
    if (fits) numbers[i] = c->module->binary.words[def->at + 3];
  }
  if (UNLIKELY(!fits)) {
    expect_references(c, inst, &operands[DEBUG(Line)]);
    return;
  }
  const uint32_t first_line = numbers[0], last_line = numbers[1];
  const uint32_t first_column = numbers[2], last_column = numbers[3];
  if (!first_line)
    report(c, inst, RULE_DEBUG_INFO_RANGE, "%N starts at line 0, but lines count from 1");
  else if (pair_key(last_line, last_column) < pair_key(first_line, first_column))
    report(c, inst, RULE_DEBUG_INFO_RANGE, "%N starts at %u:%u, which is after its end at %u:%u",
           first_line, first_column, last_line, last_column);
  if (first_line != last_line)
    check_source_position(c, inst, inst.words[SOURCE], first_line, first_column);
  check_source_position(c, inst, inst.words[SOURCE], last_line, last_column);
}

static void check_component_count(Checker *c, Inst inst) {
  const uint32_t count = number_operand(c, inst, SECOND_OPERAND);
  if (!count || count > MOST_COMPONENTS)
    report(c, inst, RULE_DEBUG_INFO_SIZE, "%N must have from 1 to %u parts, but has %u",
           MOST_COMPONENTS, count);
}

/* The DebugTypeBasic of the local or global variable that an id describes, or no_inst. */
static Inst basic_type_of_variable(const Checker *c, uint32_t id) {
  Inst variable = debug_definition(c, id, DEBUG(LocalVariable));
  if (!variable.at) variable = debug_definition(c, id, DEBUG(GlobalVariable));
  return variable.at ? debug_definition(c, variable.words[VARIABLE_TYPE], DEBUG(TypeBasic))
                     : variable;
}

static bool is_array_length(const Checker *c, uint32_t id, uint32_t set) {
  const Type *type = type_of(&c->types, id);
  const uint32_t opcode = opcode_of(c->module, id);
  uint64_t value;
  if (is_sized(type, INT_SCALAR, 32) || is_sized(type, INT_SCALAR, 64)) {
    /* Shaders have arrays that specialization sizes, and write 0 for a runtime array. */
    if (set == SPVK_SET_ShaderDebugInfo)
      return opcode == OpConstant || is_spec_constant(c->module, id);
    return int_constant(&c->types, id, &value) && value;
  }
  const Inst basic = basic_type_of_variable(c, id);
  return basic.at &&
         number_operand(c, basic, BASIC_ENCODING) ==
             ShaderDebugInfoBaseTypeAttributeEncoding_Unsigned &&
         int_constant(&c->types, basic.words[BASIC_SIZE], &value) && (value == 32 || value == 64);
}

static void check_array_lengths(Checker *c, Inst inst, uint32_t set) {
  for (uint32_t word = SECOND_OPERAND; word < inst.count; word++)
    if (!is_array_length(c, inst.words[word], set))
      report(c, inst, RULE_DEBUG_INFO_SIZE,
             "%O of %N must be a%s integer constant or describe an unsigned variable, of 32 or 64 "
             "bits",
             word, set == SPVK_SET_ShaderDebugInfo ? "n" : " positive");
}

static void check_enum_size(Checker *c, Inst inst) {
  enum { SIZE = 11 };
  if (!is_kind(operand_type(c, inst, SIZE), INT_SCALAR) || !number_operand(c, inst, SIZE))
    report(c, inst, RULE_DEBUG_INFO_SIZE, "%O of %N must be an integer above 0", SIZE);
}

static bool is_value_index(const Checker *c, uint32_t id) {
  if (opcode_of(c->module, id) == OpConstant) return is_kind(type_of(&c->types, id), INT_SCALAR);
  const Inst basic = basic_type_of_variable(c, id);
  const uint32_t encoding = basic.at ? number_operand(c, basic, BASIC_ENCODING) : 0;
  return encoding == ShaderDebugInfoBaseTypeAttributeEncoding_Signed ||
         encoding == ShaderDebugInfoBaseTypeAttributeEncoding_Unsigned;
}

static void check_value_indices(Checker *c, Inst inst) {
  enum { FIRST_INDEX = 8 };
  for (uint32_t word = FIRST_INDEX; word < inst.count; word++)
    if (!is_value_index(c, inst.words[word]))
      report(c, inst, RULE_DEBUG_INFO_INDEX,
             "%O of %N must be an integer OpConstant, or describe an integer variable", word);
}

static void expect_class(Checker *c, Inst inst, uint32_t word) {
  const uint32_t tag = number_operand(c, inst_of(c->module, inst.words[word]), COMPOSITE_TAG);
  if (tag == ShaderDebugInfoCompositeType_Class || tag == ShaderDebugInfoCompositeType_Structure)
    return;
  report(c, inst, RULE_DEBUG_INFO_INHERITANCE, "%O of %N must be tagged Class or Structure", word);
  note_definition(c, inst.words[word]);
}

static void check_function_definition(Checker *c, Inst inst) {
  enum { DEFINITION = SECOND_OPERAND };
  const Function *function = &c->module->functions.items[c->function];
  if (!c->function) return;
  if (c->block != function->first_block)
    report(c, inst, RULE_DEBUG_INFO_DEFINITION, "%N must be in the first block of %I",
           function->id);
  else if (inst.words[DEFINITION] != function->id)
    report(c, inst, RULE_DEBUG_INFO_DEFINITION, "%N names %I, but stands in %I",
           inst.words[DEFINITION], function->id);
}

/* What the table cannot say. Each operand is known to fit its role. */
static void check_values(Checker *c, Inst inst, uint32_t set) {
  switch (inst.words[NUMBER_WORD]) {
  case DEBUG(Value): check_value_indices(c, inst); break;
  case DEBUG(Source): index_source(c, inst); break;
  case DEBUG(FunctionDefinition): check_function_definition(c, inst); break;
  case DEBUG(TypeArray): check_array_lengths(c, inst, set); break;
  case DEBUG(TypeVector):
  case DEBUG(TypeMatrix): check_component_count(c, inst); break;
  case DEBUG(TypeVectorIdEXT):
  case DEBUG(TypeCooperativeMatrixKHR):
    require_set_version(c, inst, FIRST_VERSION_WITH_ID_TYPES, "");
    break;
  case DEBUG(TypeInheritance):
    expect_class(c, inst, FIRST_OPERAND);
    if (set == SPVK_SET_OpenCLDebugInfo) expect_class(c, inst, SECOND_OPERAND);
    break;
  case DEBUG(TypeEnum):
    check_enum_size(c, inst);
    check_position(c, inst, USUAL_POSITION);
    break;
  case DEBUG(Typedef):
  case DEBUG(TypeComposite):
  case DEBUG(TypeMember):
  case DEBUG(GlobalVariable):
  case DEBUG(LocalVariable):
  case DEBUG(FunctionDeclaration):
  case DEBUG(Function): check_position(c, inst, USUAL_POSITION); break;
  case DEBUG(LexicalBlock): check_position(c, inst, FIRST_OPERAND); break;
  case DEBUG(TypeTemplateParameter): check_position(c, inst, TEMPLATE_PARAMETER_POSITION); break;
  default: break;
  }
}

void check_debug_info_inst(Checker *c, Inst inst, uint32_t set) {
  const uint32_t number = inst.words[NUMBER_WORD];
  check_debug_place(c, inst);
  if (set == SPVK_SET_DebugInfo) return;
  expect_result(c, inst, VOID_TYPE);
  if (number >= sizeof operands / sizeof *operands) return;
  if (number == DEBUG(Line))
    check_line(c, inst);
  else if (expect_references(c, inst, operands_of(set, number)))
    check_values(c, inst, set);
}
