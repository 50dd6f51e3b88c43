/* What the checks of a pipeline share. They work on reflections, and go back to a module only to
 * place a finding. When memory runs out they stop, and an arena says so. */
#ifndef REFLECT_PIPELINE_PIPELINE_CHECKER_H
#define REFLECT_PIPELINE_PIPELINE_CHECKER_H

#include "base/int_map.h"
#include "reflect/reflector.h"
#include "report/findings.h"
#include "spvkit/pipeline.h"

#define RULE(id, ...) extern const Rule RULE_##id[];
#include "reflect/pipeline/pipeline.def"
#undef RULE

typedef struct {
  Arena arena;
  spvk_pipeline shown;
} Pipeline;

static inline const Pipeline *whole_pipeline(const spvk_pipeline *shown) {
  return (const Pipeline *)(const void *)((const char *)shown - offsetof(Pipeline, shown));
}

/* A module, which several stages may come from. */
typedef struct {
  Findings findings;
  Types types; /* built for the first finding */
  const struct Shader *first_shader;
  uint32_t stages; /* VkShaderStageFlags */
} ShaderFile;

typedef struct Shader {
  const spvk_stage *shown;
  const spvk_entry_point *entry;
  Stages stage;
  ShaderFile *file;
} Shader;

struct PipelineChecker;

/* Checks of a higher layer, which run after all the others. */
typedef struct {
  void (*check)(struct PipelineChecker *checker, const void *context);
  const void *context;
  bool knows_device; /* so a feature that the flags do not name is lacking */
} MoreChecks;

spvk_status check_pipeline_and(const spvk_stage *stages, size_t count, uint32_t flags,
                               MoreChecks more, const spvk_pipeline **pipeline);

typedef struct PipelineChecker {
  Arena *arena; /* for the result */
  Arena *scratch;
  spvk_pipeline *shown;
  uint32_t flags;
  MoreChecks more;
  Shader *shaders; /* in the order in which they run */
  uint32_t count;
  IntMap sequences, array_shapes; /* see shapes.c */
  IntMap compared_blocks;
  IntMap declared; /* by spvk_binding: 1 more than its index among its place's declarations */
} PipelineChecker;

static inline uint64_t pointer_key(const void *pointer) { return (uintptr_t)pointer; }

/* Where a finding goes, and what it breaks. */
typedef struct {
  const Shader *shader;
  uint32_t id; /* of a variable, or 0 for the entry point */
  const Rule *rule;
  spvk_severity severity;
  bool outside_vuid; /* the rule's VUID does not cover this case */
  uint32_t vuid;     /* the number of one, for a rule that has several */
} Fault;

/* complaints.c. The functions that describe give text for a %s. */

/* False once a module has its fill of findings. Ask before describing anything. */
bool has_room(const Shader *shader, spvk_severity severity);
COLD void complain(PipelineChecker *checker, Fault fault, const char *format, ...);

/* As in "the Vertex stage of a.spv". */
COLD const char *describe_shader(PipelineChecker *checker, const Shader *shader);

/* As in "vec3 normal". */
COLD const char *describe_value(PipelineChecker *checker, const spvk_data_type *type,
                                const char *name);

/* stages.c */
uint32_t running_order(Stages stage);
const Shader *find_shader(const PipelineChecker *checker, Stages stages); /* the first, or NULL */

/* Whether the stages make up a pipeline, so that each feeds the next. */
bool check_stage_set(PipelineChecker *checker);

/* shapes.c. Variables of any modules have the same shape if their types are equivalent. */
uint32_t shape_of_variable(PipelineChecker *checker, const spvk_variable *whole);
bool same_shape(PipelineChecker *checker, const spvk_variable *one, const spvk_variable *other);

/* interfaces.c */
void match_interfaces(PipelineChecker *checker, const Shader *producer, const Shader *consumer);

/* built_ins.c */
void match_built_ins(PipelineChecker *checker, const Shader *producer, const Shader *consumer);

/* modes.c, for a graphics pipeline */
void check_modes(PipelineChecker *checker);

/* payloads.c */
void check_task_payload(PipelineChecker *checker);
void check_ray_payloads(PipelineChecker *checker);

/* shared_memory.c */
typedef struct {
  const Shader *shader;
  uint32_t id;
  const spvk_member *block;
} BlockView;
typedef LIST(BlockView) BlockViews;

/* Warns where views of the same memory disagree. */
void compare_blocks(PipelineChecker *checker, const BlockViews *views, const Rule *rule);

/* merged_layout.c */
void merge_bindings(PipelineChecker *checker);
void merge_push_constants(PipelineChecker *checker);

#endif
