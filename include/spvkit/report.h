/* Findings: what a check has to say about a module, and the rules behind them. */
#ifndef SPVKIT_REPORT_H
#define SPVKIT_REPORT_H

#include "spvkit/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Rules are static: their pointers and strings never go away. */
typedef struct spvk_rule spvk_rule;

/* Every rule, from 0; NULL past the last. The order may change between releases. */
SPVK_API const spvk_rule *spvk_rule_at(size_t index);

/* NULL if no rule has the name. */
SPVK_API const spvk_rule *spvk_rule_by_name(const char *name);

/* A name such as "composite-index-range", which later releases keep. */
SPVK_API const char *spvk_rule_name(const spvk_rule *rule);
SPVK_API const char *spvk_rule_summary(const spvk_rule *rule);

/* Where the rule stands in a specification. */
SPVK_API const char *spvk_rule_reference(const spvk_rule *rule);

#define SPVK_VUID_SIZE 128

/* Spells out the Vulkan VUIDs that the rule covers, from 0. False past the last. Takes `index`
 * steps. */
SPVK_API bool spvk_rule_vuid(const spvk_rule *rule, size_t index, char vuid[SPVK_VUID_SIZE]);

/* Whether only strict validation checks the rule. */
SPVK_API bool spvk_rule_is_strict(const spvk_rule *rule);

/* Whether the rule's errors may be turned into warnings. */
SPVK_API bool spvk_rule_is_allowable(const spvk_rule *rule);

/* The broad kind of a mistake, drawn as SPIRV-Tools draws its result codes. Later releases may add
 * categories, and may move a rule to another. */
typedef enum spvk_rule_category {
  SPVK_CATEGORY_DATA, /* operands that do not suit each other, and all that fits nowhere else */
  SPVK_CATEGORY_BINARY,
  SPVK_CATEGORY_LITERAL,
  SPVK_CATEGORY_ID,
  SPVK_CATEGORY_FLOW,
  SPVK_CATEGORY_ORDER,
  SPVK_CATEGORY_CAPABILITY,
  SPVK_CATEGORY_EXTENSION,
  SPVK_CATEGORY_VERSION
} spvk_rule_category;

SPVK_API spvk_rule_category spvk_rule_category_of(const spvk_rule *rule);

typedef enum spvk_severity { SPVK_SEVERITY_ERROR, SPVK_SEVERITY_WARNING } spvk_severity;

/* A place in the text that a module came from. Lines and columns count from 1; 0 is unknown. */
typedef struct spvk_source {
  const char *file; /* NULL if unknown */
  const char *text; /* of the line; NULL if unknown */
  uint32_t line, column;
} spvk_source;

/* A remark on a finding. Later releases may add fields at the end. */
typedef struct spvk_note {
  const char *message;
  uint32_t instruction; /* counted from 1; 0 if it is about no one instruction */
  spvk_source source;
} spvk_note;

/* Every string is valid UTF-8 without control characters. Later releases may add fields at the
 * end, and may reword messages. */
typedef struct spvk_finding {
  const spvk_rule *rule;
  spvk_severity severity;
  const char *message;
  const char *vuid;             /* NULL if none applies */
  uint32_t instruction;         /* counted from 1; 0 for the module as a whole */
  uint32_t offset;              /* of the instruction, in words */
  const char *instruction_text; /* as assembly; NULL if there is none */
  const char *function;         /* the name of the function around it, or NULL */
  spvk_source source;   /* in the shader if the module says where; otherwise as `assembly` */
  spvk_source assembly; /* in the text, if that is what was validated */
} spvk_finding;

/* An id that a finding speaks of. Later releases may add fields at the end. */
typedef struct spvk_named_id {
  uint32_t id;
  const char *name; /* as the finding writes it, with its % */
} spvk_named_id;

/* A list of findings in module order. It does not depend on the input's memory. NULL is the empty
 * report, and every function here accepts it. */
typedef struct spvk_report spvk_report;

SPVK_API void spvk_report_destroy(spvk_report *report);
SPVK_API size_t spvk_report_count(const spvk_report *report);

/* From 0; NULL past the last. Both last as long as the report. */
SPVK_API const spvk_finding *spvk_report_finding(const spvk_report *report, size_t index);
SPVK_API const spvk_note *spvk_finding_note(const spvk_finding *finding, size_t index);

/* The ids in a finding's message, notes and instruction, each once, from 0; NULL past the last.
 * They last as long as the report. */
SPVK_API const spvk_named_id *spvk_finding_id(const spvk_finding *finding, size_t index);

/* Whether checking ended early, on reaching the most errors allowed. */
SPVK_API bool spvk_report_is_cut_short(const spvk_report *report);

#ifdef __cplusplus
}
#endif

#endif
