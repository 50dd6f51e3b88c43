/* Imports, and what all extended instructions share. */
#include "validate/extinst/sets.h"

#include "validate/extinst/references.h"

#include "validate/extinst/sets.def"

typedef struct {
  char prefix[30];
  uint8_t set, oldest, newest; /* a `newest` of 0 lets in versions that are yet to come */
} VersionedSet;

static const VersionedSet versioned_sets[] = {
    {"NonSemantic.Shader.DebugInfo.", SPVK_SET_ShaderDebugInfo, 100, 0},
    {"NonSemantic.Graph.DebugInfo.", SPVK_SET_GraphDebugInfo, 1, 1},
    {"NonSemantic.ClspvReflection.", SPVK_SET_Clspv, 1, 7},
    {"Arm.ExperimentalMLOperations.", SPVK_SET_ArmMl, 1, 1},
};

enum { MOST_VERSION_DIGITS = 9 };

static const VersionedSet *versioning_of(const Checker *c, Inst import) {
  const uint32_t set = def_of(c->module, import.words[1])->ext_set;
  for (size_t i = 0; i < sizeof versioned_sets / sizeof *versioned_sets; i++)
    if (versioned_sets[i].set == set) return &versioned_sets[i];
  return NULL;
}

/* 0 if the name does not end in a version that the set has. */
static uint32_t imported_version(const Checker *c, Inst import, const VersionedSet *set) {
  const char *digits = string_at(c->module, import, 2);
  if (strncmp(digits, set->prefix, strlen(set->prefix)) != 0) return 0;
  digits += strlen(set->prefix);
  uint32_t version = 0;
  for (uint32_t i = 0; digits[i]; i++) {
    if (digits[i] < '0' || digits[i] > '9' || i == MOST_VERSION_DIGITS) return 0;
    version = version * 10 + (uint32_t)(digits[i] - '0');
  }
  return version < set->oldest || (set->newest && version > set->newest) ? 0 : version;
}

static void check_version(Checker *c, Inst import, const VersionedSet *set) {
  if (imported_version(c, import, set) || !first_time(c, RULE_IMPORT_VERSION, import.at)) return;
  const char *name = string_at(c->module, import, 2);
  if (set->newest > set->oldest)
    report(c, import, RULE_IMPORT_VERSION, "\"%s\" must end in a version from %u to %u", name,
           set->oldest, set->newest);
  else
    report(c, import, RULE_IMPORT_VERSION, "\"%s\" must end in the version %u%s", name, set->oldest,
           set->newest ? "" : " or a later one");
}

void require_set_version(Checker *c, Inst inst, uint32_t version, const char *what) {
  const Inst import = inst_of(c->module, inst.words[SET_WORD]);
  const VersionedSet *set = versioning_of(c, import);
  if (!set) return;
  const uint32_t imported = imported_version(c, import, set);
  if (!imported) check_version(c, import, set);
  if (!imported || imported >= version) return;
  report(c, inst, RULE_EXT_INST_VERSION, "%N%s is not in version %u of its set; import \"%s%u\"",
         what, imported, set->prefix, version);
  note(c, import, "the set is imported");
}

void check_import(Checker *c, Inst inst) {
  const uint32_t set = def_of(c->module, inst.words[1])->ext_set;
  if (set == SPVK_SET_Glsl || set == SPVK_SET_OpenCL) return;
  if (set_is_non_semantic(set) && c->module->minor_version < 6 &&
      !has_extension(c->module, SPV_KHR_non_semantic_info))
    report(
        c, inst, RULE_IMPORT_NON_SEMANTIC,
        "\"%s\" is non-semantic; add OpExtension \"SPV_KHR_non_semantic_info\" or use SPIR-V 1.6",
        string_at(c->module, inst, 2));
  /* The version of ClspvReflection matters only once the set is used. */
  const VersionedSet *versioned = versioning_of(c, inst);
  if (versioned && set != SPVK_SET_Clspv) check_version(c, inst, versioned);
  if (set == SPVK_SET_GraphDebugInfo && !has_extension(c->module, SPV_ARM_graph))
    report(c, inst, RULE_IMPORT_EXTENSION,
           "\"%s\" describes graphs; add OpExtension \"SPV_ARM_graph\"",
           string_at(c->module, inst, 2));
}

static void check_debug_printf(Checker *c, Inst inst) {
  static const References format = {{STRING}, 0};
  expect_result(c, inst, VOID_TYPE);
  if (inst.words[NUMBER_WORD] == DebugPrintf_DebugPrintf) expect_references(c, inst, &format);
}

static void check_other_non_semantic(Checker *c, Inst inst, uint32_t set) {
  if (c->function && !c->block)
    report(c, inst, RULE_EXT_INST_PLACE, "%N is in a function, so it must be in a block");
  if (set == SPVK_SET_DebugPrintf) check_debug_printf(c, inst);
  if (set == SPVK_SET_Clspv) check_clspv_inst(c, inst);
  if (set == SPVK_SET_GraphDebugInfo) check_graph_debug_inst(c, inst);
}

void check_ext_inst(Checker *c, Inst inst) {
  const uint32_t set = def_of(c->module, inst.words[2])->ext_set;
  switch (set) {
  case SPVK_SET_Glsl: check_glsl_inst(c, inst); break;
  case SPVK_SET_OpenCL: check_opencl_inst(c, inst); break;
  case SPVK_SET_DebugInfo:
  case SPVK_SET_OpenCLDebugInfo:
  case SPVK_SET_ShaderDebugInfo: check_debug_info_inst(c, inst, set); break;
  default:
    if (set_is_non_semantic(set)) check_other_non_semantic(c, inst, set);
  }
}

static bool refers_forward(const Checker *c, Inst inst) {
  for (uint32_t word = FIRST_OPERAND; word < inst.count; word++)
    if (is_id_word(c->module, inst, word) && def_of(c->module, inst.words[word])->at >= inst.at)
      return true;
  return false;
}

void check_forward_ext_inst(Checker *c, Inst inst) {
  if (!set_is_non_semantic(def_of(c->module, inst.words[2])->ext_set))
    report(c, inst, RULE_EXT_INST_FORWARD, "%P is only for non-semantic sets, and %N is not in one",
           inst.opcode);
  else if (!refers_forward(c, inst))
    report(c, inst, RULE_EXT_INST_FORWARD,
           "%N uses no id that is defined later, so it must be OpExtInst in place of %P",
           inst.opcode);
  check_ext_inst(c, inst);
}
