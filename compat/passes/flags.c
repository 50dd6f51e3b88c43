#include "passes/flags.h"

#include <string.h>

#include "common/listener.h"

/* clang-format off */
#define RECIPE(recipe, passes) {EFFECT_RECIPE, SPVK_OPT_##recipe, passes, false}
#define PASSES(passes)         {EFFECT_PASSES, 0, passes, false}
#define PASS(name)             PASSES(PASS_BIT(name))
#define EDIT(kind)             {EFFECT_EDIT, SPVK_EDIT_##kind, 0, false} /* gets the argument */
#define ONLY(effect)           {EFFECT_##effect, 0, 0, false}

#define ALL_UNUSED (PASS_BIT(UNUSED_FUNCTIONS) | PASS_BIT(UNUSED_CONSTANTS) | \
                    PASS_BIT(UNUSED_TYPES) | PASS_BIT(UNUSED_VARIABLES))

static const char promotes[] = "splits local variables, and turns them into values";
static const char simplifies[] = "folds, shares equal values, and forwards and narrows loads";
static const char sweeps[] = "removes code whose result nothing needs";
static const char idles[] = "nothing, with a warning";

/* The recipes come first, as they are looked up most. Run `make docs` after changing a row. */
static const PassFlag flags[] = {
  {"-O", "", RECIPE(FOR_SPEED, 0), "optimizes for speed"},
  {"-Os", "", RECIPE(FOR_SIZE, 0), "optimizes for size"},
  {"--legalize-hlsl", "", RECIPE(FOR_SPEED, PASS_BIT(LEGALIZE)),
   "-O, and makes an HLSL compiler's output legal; warns of what it cannot resolve"},

  /* Plain optimizations. */
  {"--ccp", "", PASS(SIMPLIFY), simplifies},
  {"--cfg-cleanup", "", PASS(BRANCHES), "decides constant branches, and drops unreachable blocks"},
  {"--code-sink", "", PASS(SIMPLIFY), "simplifies, but moves no code"},
  {"--combine-access-chains", "", PASS(SIMPLIFY), simplifies},
  {"--convert-local-access-chains", "", PASS(PROMOTE), promotes},
  {"--copy-propagate-arrays", "", PASSES(PASS_BIT(PROMOTE) | PASS_BIT(SIMPLIFY)),
   "reads from an array or struct in place of a copy of it"},
  {"--eliminate-dead-branches", "", PASS(BRANCHES),
   "decides constant branches, and drops unreachable blocks"},
  {"--eliminate-dead-code-aggressive", "", PASSES(PASS_BIT(DEAD_CODE) | ALL_UNUSED),
   "removes dead code, and unused functions, variables, types and constants"},
  {"--eliminate-dead-const", "", PASS(UNUSED_CONSTANTS), "removes unused constants"},
  {"--eliminate-dead-functions", "", PASS(UNUSED_FUNCTIONS), "removes unused functions"},
  {"--eliminate-dead-inserts", "", PASS(DEAD_CODE), sweeps},
  {"--eliminate-dead-members", "", PASS(UNUSED_MEMBERS), "removes unused members of structs"},
  {"--eliminate-dead-variables", "", {EFFECT_PASSES, 0, PASS_BIT(UNUSED_VARIABLES), true},
   "removes unused global variables that no entry point lists"},
  {"--eliminate-insert-extract", "", PASS(SIMPLIFY), simplifies},
  {"--eliminate-local-multi-store", "", PASS(PROMOTE), promotes},
  {"--eliminate-local-single-block", "", PASS(PROMOTE), promotes},
  {"--eliminate-local-single-store", "", PASS(PROMOTE), promotes},
  {"--fold-spec-const-op-composite", "", PASS(SIMPLIFY), simplifies},
  {"--if-conversion", "", PASS(SELECTS), "turns small branches into OpSelect"},
  {"--inline-entry-points-exhaustive", "", PASS(INLINE), "inlines calls"},
  {"--inline-entry-points-opaque", "", PASS(INLINE), "inlines calls"},
  {"--local-redundancy-elimination", "", PASS(SIMPLIFY), simplifies},
  {"--loop-invariant-code-motion", "", PASS(SIMPLIFY), "simplifies, but moves no code"},
  {"--loop-unroll", "", PASS(UNROLL), "unrolls loops that are marked Unroll"},
  {"--merge-blocks", "", PASS(MERGE_BLOCKS), "joins blocks that always follow each other"},
  {"--merge-return", "", PASS(MERGE_RETURNS), "leaves each function with one return"},
  {"--private-to-local", "", PASS(LOCALIZE), "makes an entry point's own Private variables local"},
  {"--reduce-load-size", "[=SHARE]", PASS(SIMPLIFY), simplifies},
  {"--redundancy-elimination", "", PASS(SIMPLIFY), simplifies},
  {"--scalar-replacement", "[=N]", PASS(PROMOTE), promotes},
  {"--simplify-instructions", "", PASS(SIMPLIFY), simplifies},
  {"--ssa-rewrite", "", PASS(PROMOTE), promotes},
  {"--strength-reduction", "", EDIT(REDUCE_STRENGTH),
   "turns multiplying by a power of two into a shift"},
  {"--vector-dce", "", PASS(DEAD_CODE), sweeps},
  {"--wrap-opkill", "", EDIT(WRAP_KILLS),
   "moves each OpKill that a continue construct can reach into a function of its own"},

  /* Parts of legalization. */
  {"--dedupe-interlock-invocation", "", EDIT(PLACE_INTERLOCKS),
   "leaves each invocation one interlock"},
  {"--fix-opextinst-opcodes", "", EDIT(MEND_FORWARD_REFERENCES),
   "gives non-semantic instructions the opcode that their order needs"},
  {"--fix-storage-class", "", EDIT(MEND_POINTER_TYPES),
   "gives pointers the types that follow from their bases"},
  {"--interpolate-fixup", "", EDIT(MEND_INTERPOLANTS),
   "interpolates inputs in place of their loaded values"},
  {"--legalize-multidim-array", "", EDIT(FLATTEN_RESOURCE_ARRAYS),
   "makes each array of arrays of resources a plain array"},

  /* Specialization constants. */
  {"--freeze-spec-const", "", ONLY(FREEZE),
   "makes specialization constants plain ones, with those computed from them"},
  {"--set-spec-const-default-value", "=\"ID:VALUE ...\"", ONLY(DEFAULTS),
   "gives specialization constants new defaults"},

  /* Stripping, ids and declarations. */
  {"--canonicalize-ids", "", EDIT(CANONICAL_IDS),
   "numbers ids so that similar modules compress well together"},
  {"--compact-ids", "", EDIT(COMPACT_IDS), "numbers ids from 1, with no gaps"},
  {"--flatten-decorations", "", EDIT(FLATTEN_DECORATIONS),
   "replaces decoration groups with plain decorations"},
  {"--remove-duplicates", "", EDIT(REMOVE_DUPLICATES),
   "removes repeated capabilities, imports, types and decorations"},
  {"--strip-debug", "", EDIT(STRIP_DEBUG), "removes names, sources, lines and debug information"},
  {"--strip-nonsemantic", "", EDIT(STRIP_NON_SEMANTIC),
   "removes non-semantic instructions and HLSL's reflection"},
  {"--strip-reflect", "", EDIT(STRIP_NON_SEMANTIC), "the same as --strip-nonsemantic"},
  {"--trim-capabilities", "", EDIT(TRIM_CAPABILITIES),
   "removes capabilities and extensions that nothing needs"},
  {"--unify-const", "", EDIT(UNIFY_CONSTANTS), "removes repeated constants"},

  /* Resources. */
  {"--convert-to-sampled-image", "=\"SET:BINDING ...\"", EDIT(COMBINE_SAMPLERS),
   "combines the image and the sampler at each binding"},
  {"--descriptor-array-scalar-replacement", "", EDIT(SPLIT_RESOURCE_ARRAYS),
   "gives each element of an array of resources its own binding"},
  {"--descriptor-composite-scalar-replacement", "", EDIT(SPLIT_RESOURCE_STRUCTS),
   "gives each member of a struct of resources its own binding"},
  {"--descriptor-scalar-replacement", "", EDIT(SPLIT_RESOURCES),
   "gives each part of an array or struct of resources its own binding"},
  {"--replace-desc-array-access-using-var-index", "", EDIT(SWITCH_ON_INDEXES),
   "turns a variable index into an array of resources into a switch"},
  {"--resolve-binding-conflicts", "", EDIT(RESOLVE_BINDING_CONFLICTS),
   "moves resources that share a binding apart"},
  {"--split-combined-image-sampler", "", EDIT(SPLIT_SAMPLERS),
   "splits each combined sampler into an image and a sampler"},
  {"--struct-packing", "=NAME:RULE", EDIT(PACK_STRUCT),
   "lays a struct out again, by a packing rule"},
  {"--switch-descriptorset", "=FROM:TO", EDIT(SWITCH_SET),
   "moves the resources of one set to another"},

  /* Inputs and outputs. */
  {"--eliminate-dead-input-components", "", EDIT(SHORTEN_VERTEX_INPUTS),
   "drops the unused ends of a vertex shader's input arrays"},
  {"--eliminate-dead-input-components-any-stage", "", EDIT(SHORTEN_INPUTS),
   "the same for any stage, whose inputs may then no longer match the stage before"},
  {"--eliminate-dead-output-stores", "=LOCATION,...:BUILTIN,...", EDIT(DROP_OUTPUT_STORES),
   "removes stores to the outputs that are not listed by number"},
  {"--eliminate-dead-output-components", "", EDIT(SHORTEN_OUTPUTS),
   "drops the unused ends of output arrays"},
  {"--interface-variable-scalar-replacement", "", EDIT(SPLIT_INTERFACE),
   "splits inputs and outputs that are arrays or matrices"},
  {"--remove-unused-interface-variables", "", EDIT(TRIM_INTERFACES),
   "takes the variables that an entry point does not use off its list"},

  /* Other changes of meaning. */
  {"--amd-ext-to-khr", "", EDIT(AMD_TO_KHR),
   "replaces AMD's extended instructions with standard ones"},
  {"--convert-relaxed-to-half", "", EDIT(RELAXED_TO_HALF),
   "does RelaxedPrecision arithmetic in 16 bits"},
  {"--convert-to-untyped", "", EDIT(UNTYPED_POINTERS),
   "replaces typed pointers with untyped ones"},
  {"--fix-func-call-param", "", EDIT(COPY_POINTER_ARGUMENTS),
   "passes a variable where a call passed an access chain"},
  {"--graphics-robust-access", "", EDIT(CLAMP_INDEXES),
   "clamps indices, so that accesses stay in bounds"},
  {"--modify-maximal-reconvergence", "=add|remove", EDIT(MAXIMAL_RECONVERGENCE),
   "adds or removes MaximallyReconvergesKHR on every entry point"},
  {"--relax-float-ops", "", EDIT(RELAX_FLOATS),
   "marks 32-bit float operations RelaxedPrecision"},
  {"--remove-dont-inline", "", EDIT(ALLOW_INLINING),
   "takes DontInline off every function"},
  {"--replace-invalid-opcode", "", EDIT(REPLACE_INVALID_OPCODES),
   "replaces instructions that the stage may not use"},
  {"--spread-volatile-semantics", "", EDIT(SPREAD_VOLATILE),
   "marks the built-ins that can change as Volatile"},
  {"--upgrade-memory-model", "", EDIT(UPGRADE_MEMORY_MODEL),
   "moves from the GLSL450 memory model to Vulkan's"},

  /* Loop transformations that drivers do better, and a workaround for an old driver. */
  {"--loop-fission", "=N", ONLY(NONE), idles},
  {"--loop-fusion", "=N", ONLY(NONE), idles},
  {"--loop-peeling", "", ONLY(NONE), idles},
  {"--loop-peeling-threshold", "=N", ONLY(NONE), idles},
  {"--loop-unroll-partial", "=N", ONLY(NONE), idles},
  {"--loop-unswitch", "", ONLY(NONE), idles},
  {"--workaround-1209", "", ONLY(NONE), idles},
};
/* clang-format on */

const PassFlag *dropin_flag_at(size_t index) {
  return index < COUNT_OF(flags) ? &flags[index] : NULL;
}

const PassFlag *dropin_find_flag(const char *text) {
  const size_t length = strcspn(text, "=");
  for (const PassFlag *flag = flags; flag < flags + COUNT_OF(flags); flag++)
    if (strncmp(flag->name, text, length) == 0 && !flag->name[length]) return flag;
  return NULL;
}
