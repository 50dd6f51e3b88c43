/* The optimizer's C++ interface in SPIRV-Tools 2026.4, as spvkit's drop-in provides it. Each pass
 * stands for a flag of spirv-opt, and spvkit's docs/spirv-opt.md says what that does. */
#ifndef INCLUDE_SPIRV_TOOLS_OPTIMIZER_HPP_
#define INCLUDE_SPIRV_TOOLS_OPTIMIZER_HPP_

#include <ostream>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "libspirv.hpp"

namespace spvtools {

namespace opt {
class Pass;
struct DescriptorSetAndBinding; /* two uint32_t, in that order */
} /* namespace opt */

class SPIRV_TOOLS_EXPORT Optimizer {
public:
  /* A pass that waits to be registered. */
  struct SPIRV_TOOLS_EXPORT PassToken {
    struct SPIRV_TOOLS_LOCAL Impl;

    PassToken(std::unique_ptr<Impl> impl);
    /* A pass of the caller's own needs the insides of SPIRV-Tools, so a run that has one fails. */
    PassToken(std::unique_ptr<opt::Pass> &&pass);
    PassToken(PassToken &&other) noexcept;
    PassToken &operator=(PassToken &&other) noexcept;
    ~PassToken();

    std::unique_ptr<Impl> impl_;
  };

  explicit Optimizer(spv_target_env env);
  Optimizer(const Optimizer &) = delete;
  Optimizer &operator=(const Optimizer &) = delete;
  ~Optimizer();

  void SetTargetEnv(spv_target_env env);
  void SetMessageConsumer(MessageConsumer consumer);
  const MessageConsumer &consumer() const;

  /* Neighbouring passes run as one group, and these three act once for each group. Null is off. */
  Optimizer &SetPrintAll(std::ostream *out);
  Optimizer &SetTimeReport(std::ostream *out);
  Optimizer &SetValidateAfterAll(bool on);

  Optimizer &RegisterPass(PassToken &&pass);

  /* The same as -O, -Os and --legalize-hlsl. */
  Optimizer &RegisterPerformancePasses();
  Optimizer &RegisterPerformancePasses(bool preserve_interface);
  Optimizer &RegisterSizePasses();
  Optimizer &RegisterSizePasses(bool preserve_interface);
  Optimizer &RegisterLegalizationPasses();
  Optimizer &RegisterLegalizationPasses(bool preserve_interface);

  /* Each takes flags as spirv-opt does, with any argument after "=". It is false at the first that
   * it refuses, and has told the consumer why. */
  bool RegisterPassFromFlag(const std::string &flag);
  bool RegisterPassFromFlag(const std::string &flag, bool preserve_interface);
  bool RegisterPassesFromFlags(const std::vector<std::string> &flags);
  bool RegisterPassesFromFlags(const std::vector<std::string> &flags, bool preserve_interface);

  /* Whether it is -O, -Os, or two dashes and a name, known or not. */
  bool FlagHasValidForm(const std::string &flag) const;

  /* The flags of what is registered, without their dashes. The strings are static. */
  std::vector<const char *> GetPassNames() const;

  /* `optimized` may be the vector that holds the input. If the result is false it is unchanged, and
   * the consumer has heard why. The first form validates the input, by the defaults. */
  bool Run(const uint32_t *words, size_t word_count, std::vector<uint32_t> *optimized) const;
  bool Run(const uint32_t *words, size_t word_count, std::vector<uint32_t> *optimized,
           const ValidatorOptions &validator, bool skip_validation) const;
  bool Run(const uint32_t *words, size_t word_count, std::vector<uint32_t> *optimized,
           spv_optimizer_options options) const;

private:
  struct SPIRV_TOOLS_LOCAL Impl;
  std::unique_ptr<Impl> impl_;
};

/* The factories that take no argument, as in CreateBlockMergePass(), each with its flag. */
/* clang-format off */
#define SPIRV_TOOLS_PLAIN_PASSES(PASS) \
  PASS(AmdExtToKhr, "--amd-ext-to-khr") \
  PASS(BlockMerge, "--merge-blocks") \
  PASS(CCP, "--ccp") \
  PASS(CFGCleanup, "--cfg-cleanup") \
  PASS(CanonicalizeIds, "--canonicalize-ids") \
  PASS(CodeSinking, "--code-sink") \
  PASS(CombineAccessChains, "--combine-access-chains") \
  PASS(CompactIds, "--compact-ids") \
  PASS(ConvertRelaxedToHalf, "--convert-relaxed-to-half") \
  PASS(ConvertToUntyped, "--convert-to-untyped") \
  PASS(CopyPropagateArrays, "--copy-propagate-arrays") \
  PASS(DeadBranchElim, "--eliminate-dead-branches") \
  PASS(DeadInsertElim, "--eliminate-dead-inserts") \
  PASS(DeadVariableElimination, "--eliminate-dead-variables") \
  PASS(DescriptorArrayScalarReplacement, "--descriptor-array-scalar-replacement") \
  PASS(DescriptorCompositeScalarReplacement, "--descriptor-composite-scalar-replacement") \
  PASS(DescriptorScalarReplacement, "--descriptor-scalar-replacement") \
  PASS(EliminateDeadConstant, "--eliminate-dead-const") \
  PASS(EliminateDeadFunctions, "--eliminate-dead-functions") \
  PASS(EliminateDeadInputComponents, "--eliminate-dead-input-components-any-stage") \
  PASS(EliminateDeadInputComponentsSafe, "--eliminate-dead-input-components") \
  PASS(EliminateDeadMembers, "--eliminate-dead-members") \
  PASS(EliminateDeadOutputComponents, "--eliminate-dead-output-components") \
  PASS(FixFuncCallArguments, "--fix-func-call-param") \
  PASS(FixStorageClass, "--fix-storage-class") \
  PASS(FlattenDecoration, "--flatten-decorations") \
  PASS(FoldSpecConstantOpAndComposite, "--fold-spec-const-op-composite") \
  PASS(FreezeSpecConstantValue, "--freeze-spec-const") \
  PASS(GraphicsRobustAccess, "--graphics-robust-access") \
  PASS(IfConversion, "--if-conversion") \
  PASS(InlineExhaustive, "--inline-entry-points-exhaustive") \
  PASS(InlineOpaque, "--inline-entry-points-opaque") \
  PASS(InsertExtractElim, "--eliminate-insert-extract") \
  PASS(InterfaceVariableScalarReplacement, "--interface-variable-scalar-replacement") \
  PASS(InterpolateFixup, "--interpolate-fixup") \
  PASS(InvocationInterlockPlacement, "--dedupe-interlock-invocation") \
  PASS(LegalizeMultidimArray, "--legalize-multidim-array") \
  PASS(LocalAccessChainConvert, "--convert-local-access-chains") \
  PASS(LocalMultiStoreElim, "--eliminate-local-multi-store") \
  PASS(LocalRedundancyElimination, "--local-redundancy-elimination") \
  PASS(LocalSingleBlockLoadStoreElim, "--eliminate-local-single-block") \
  PASS(LocalSingleStoreElim, "--eliminate-local-single-store") \
  PASS(LoopInvariantCodeMotion, "--loop-invariant-code-motion") \
  PASS(LoopPeeling, "--loop-peeling") \
  PASS(LoopUnswitch, "--loop-unswitch") \
  PASS(MergeReturn, "--merge-return") \
  PASS(OpExtInstWithForwardReferenceFixup, "--fix-opextinst-opcodes") \
  PASS(PrivateToLocal, "--private-to-local") \
  PASS(RedundancyElimination, "--redundancy-elimination") \
  PASS(RelaxFloatOps, "--relax-float-ops") \
  PASS(RemoveDontInline, "--remove-dont-inline") \
  PASS(RemoveDuplicates, "--remove-duplicates") \
  PASS(RemoveUnusedInterfaceVariables, "--remove-unused-interface-variables") \
  PASS(ReplaceDescArrayAccessUsingVarIndex, "--replace-desc-array-access-using-var-index") \
  PASS(ReplaceInvalidOpcode, "--replace-invalid-opcode") \
  PASS(ResolveBindingConflicts, "--resolve-binding-conflicts") \
  PASS(SSARewrite, "--ssa-rewrite") \
  PASS(Simplification, "--simplify-instructions") \
  PASS(SplitCombinedImageSampler, "--split-combined-image-sampler") \
  PASS(SpreadVolatileSemantics, "--spread-volatile-semantics") \
  PASS(StrengthReduction, "--strength-reduction") \
  PASS(StripDebugInfo, "--strip-debug") \
  PASS(StripNonSemanticInfo, "--strip-nonsemantic") \
  PASS(StripReflectInfo, "--strip-reflect") \
  PASS(TrimCapabilities, "--trim-capabilities") \
  PASS(UnifyConstant, "--unify-const") \
  PASS(UpgradeMemoryModel, "--upgrade-memory-model") \
  PASS(VectorDCE, "--vector-dce") \
  PASS(Workaround1209, "--workaround-1209") \
  PASS(WrapOpKill, "--wrap-opkill")
/* clang-format on */

#define SPIRV_TOOLS_FACTORY SPIRV_TOOLS_EXPORT Optimizer::PassToken
#define SPIRV_TOOLS_DECLARE_PASS(Name, flag) SPIRV_TOOLS_FACTORY Create##Name##Pass();
SPIRV_TOOLS_PLAIN_PASSES(SPIRV_TOOLS_DECLARE_PASS)

/* These three do nothing: lines follow their instructions through every pass. */
SPIRV_TOOLS_FACTORY CreateNullPass();
SPIRV_TOOLS_FACTORY CreatePropagateLineInfoPass();
SPIRV_TOOLS_FACTORY CreateRedundantLineInfoElimPass();

/* --eliminate-dead-code-aggressive. Outputs stay, whatever `remove_outputs` allows. */
SPIRV_TOOLS_FACTORY CreateAggressiveDCEPass();
SPIRV_TOOLS_FACTORY CreateAggressiveDCEPass(bool preserve_interface);
SPIRV_TOOLS_FACTORY CreateAggressiveDCEPass(bool preserve_interface, bool remove_outputs);

/* The optimizer's own budgets take the place of these limits. */
SPIRV_TOOLS_FACTORY CreateScalarReplacementPass(uint32_t size_limit = 0);
SPIRV_TOOLS_FACTORY CreateReduceLoadSizePass(double threshold = 0.9);

/* Only full unrolling does anything. The others give a warning. */
SPIRV_TOOLS_FACTORY CreateLoopUnrollPass(bool fully, int factor = 0);
SPIRV_TOOLS_FACTORY CreateLoopFissionPass(size_t threshold);
SPIRV_TOOLS_FACTORY CreateLoopFusionPass(size_t most_registers);

/* From a SpecId to its new default: as text, or as words with the lowest first. */
SPIRV_TOOLS_FACTORY
CreateSetSpecConstantDefaultValuePass(const std::unordered_map<uint32_t, std::string> &values);
SPIRV_TOOLS_FACTORY CreateSetSpecConstantDefaultValuePass(
    const std::unordered_map<uint32_t, std::vector<uint32_t>> &values);

/* The first adds the locations and built-ins of a stage's inputs to the sets. The second takes them
 * for the stage before, and removes stores to other outputs. Both use the sets during Run. */
SPIRV_TOOLS_FACTORY CreateAnalyzeLiveInputPass(std::unordered_set<uint32_t> *locations,
                                               std::unordered_set<uint32_t> *built_ins);
SPIRV_TOOLS_FACTORY CreateEliminateDeadOutputStoresPass(std::unordered_set<uint32_t> *locations,
                                                        std::unordered_set<uint32_t> *built_ins);

SPIRV_TOOLS_FACTORY
CreateConvertToSampledImagePass(const std::vector<opt::DescriptorSetAndBinding> &bindings);
SPIRV_TOOLS_FACTORY CreateModifyMaximalReconvergencePass(bool add);
SPIRV_TOOLS_FACTORY CreateStructPackingPass(const char *name, const char *rule);
SPIRV_TOOLS_FACTORY CreateSwitchDescriptorSetPass(uint32_t from, uint32_t to);

#undef SPIRV_TOOLS_DECLARE_PASS
#undef SPIRV_TOOLS_FACTORY

} /* namespace spvtools */

#endif
