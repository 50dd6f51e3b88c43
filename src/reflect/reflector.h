/* What the steps of reflection share. A step that fails sets `status`, or the arena's `failed`, and
 * leaves what it has built safe to walk. */
#ifndef REFLECT_REFLECTOR_H
#define REFLECT_REFLECTOR_H

#include "analysis/layout.h"
#include "analysis/locations.h"
#include "base/sort.h"
#include "module/decorations.h"
#include "module/handle.h"
#include "reflect/summary.h"
#include "specialize/fold.h"
#include "spvkit/reflect.h"

typedef struct {
  Arena arena;
  spvk_reflection shown;
  const spvk_module *module;
} Reflection;

static inline const Reflection *whole_reflection(const spvk_reflection *shown) {
  return (const Reflection *)(const void *)((const char *)shown - offsetof(Reflection, shown));
}

/* The VkShaderStageFlagBits value of the lowest stage in a set that is not empty, or 0. */
uint32_t vulkan_stage_of(Stages stages);

typedef struct MemberNode {
  spvk_member shown; /* first, so that a public pointer leads back here */
  struct MemberNode *members;
  uint32_t depth;
  bool all_used; /* it is read or written whole */
} MemberNode;

typedef enum {
  RESOURCE_BINDING,
  RESOURCE_PUSH_CONSTANTS,
  RESOURCE_HEAP, /* the last that reflect_uses lists */
  RESOURCE_SHADER_RECORD,
  RESOURCE_PAYLOAD,
  RESOURCE_WORKGROUP,
  RESOURCE_INTERFACE, /* an input or an output, or a member of one */
  NO_RESOURCE
} ResourceSort;

/* A global variable whose uses are traced. So that each entry point has its own answer for them,
 * the members of an input or output are resources too. */
typedef struct {
  uint32_t id; /* 0 for a member */
  ResourceSort sort;
  const Type *type;
  MemberNode *block;
  spvk_binding *binding;
  spvk_push_constants *push_constants;
  uint32_t first_member; /* of an input or output: its index among the resources, or 0 */
  uint32_t member_count; /* in `block`, at any depth */
  /* The numbers of the last entry points to touch it and to list it, and what the first did. */
  uint32_t touched_by, listed_by, access;
  Stages judged_stages, arrayed_stages; /* see is_arrayed */
} Resource;

typedef enum { PACKING_SCALAR, PACKING_STD430, PACKING_COUNT } Packing;

/* What has been worked out about a type so far. */
typedef struct {
  const spvk_data_type *data_type;
  MemberNode *referent;
  uint64_t size;              /* of a composite */
  uint32_t common_qualifiers; /* of a struct: the spvk_memory_qualifier bits of all its members */
} ShownType;

typedef struct {
  const Module *module;
  const Names *names;
  Types types;
  Folder folder;
  Locations locations; /* built when first needed, as are the next two */
  Layouts layouts;
  struct Extent *extents[PACKING_COUNT];
  Summaries summaries;
  Arena *arena; /* for the result */
  Arena *scratch;
  spvk_reflection *shown;
  spvk_error *error;
  spvk_status status;
  uint64_t budget;

  ShownType *shown_types;     /* by type index */
  bool measured;              /* their sizes are filled in */
  LIST(MemberNode *) members; /* each after the one that holds it */
  uint32_t members_filled;
  LIST(const spvk_member *) references;
  LIST(Resource) resources; /* the bindings first, in their public order */
  struct Usage *usage;
  IntMap spec_ids; /* by constant: 1 more than its SpecId */
  Scratch sort_room;

  uint32_t entry_number; /* of the present entry point, from 1 */
  WordList static_uses;  /* the indices of its resources that reflect_static_uses deals with */
} Reflector;

static inline bool is_touched(const Reflector *r, const Resource *resource) {
  return resource->touched_by == r->entry_number;
}

static inline Summary summarize_id(Reflector *r, uint32_t id) {
  return summary_of(&r->summaries, holder_of(r->module, id));
}

static inline Summary summarize_member(Reflector *r, const Type *structure, uint32_t member) {
  return summary_of(&r->summaries, member_holder(r->module, structure->id, member));
}

static inline uint32_t given_or(uint32_t value, uint32_t otherwise) {
  return value == SPVK_NONE ? otherwise : value;
}

/* Sizes stop here, so that adding an offset cannot overflow. */
#define MOST_SIZE ((uint64_t)1 << 62)

static inline uint64_t times(uint64_t size, uint32_t count) {
  return size >> 30 && count && size > MOST_SIZE / count ? MOST_SIZE : size * count;
}

static inline bool has_failed(const Reflector *r) {
  return r->status != SPVK_OK || r->arena->failed || r->scratch->failed;
}

/* Says why the module cannot be reflected. The format takes the id as %u. */
COLD void refuse_id(Reflector *r, uint32_t id, const char *format);

COLD void refuse_for_size(Reflector *r);

/* Shared types and calls can make the answer far larger than the module. False past the limit. */
static inline bool afford(Reflector *r, uint64_t items) {
  if (UNLIKELY(items > r->budget)) {
    refuse_for_size(r);
    return false;
  }
  r->budget -= items;
  return true;
}

enum { ITEM_SIZE_IN_CHARACTERS = 64 };

/* Entry points share a block, but each prints it again. */
enum { MEMBERS_PER_ITEM = 16 };

/* For a string that many items may share. Both give "" for NULL. */
const char *afforded_string(Reflector *r, const char *string);

static inline const char *afforded_name(Reflector *r, const char *name) {
  if (UNLIKELY(r->names->most_words > ITEM_SIZE_IN_CHARACTERS / 4)) return afforded_string(r, name);
  return name ? name : "";
}

static inline const char *shown_name(const Reflector *r, uint32_t id) {
  const char *name = name_of(r->names, id);
  return name ? name : "";
}

static inline uint32_t held_value(const Reflector *r, const Holder *holder, uint32_t kind,
                                  uint32_t otherwise) {
  const Decoration *decoration = find_held(r->module, holder, kind);
  return decoration ? decoration->value : otherwise;
}

/* The string of the decoration that an instruction spells out. */
static inline const char *decoration_string(const Reflector *r, uint32_t at) {
  const Inst inst = inst_at(r->module, at);
  return string_at(r->module, inst, first_parameter_word(inst));
}

/* member_trees.c */
bool start_blocks(Reflector *r);
const spvk_data_type *data_type_of(Reflector *r, const Type *type);
MemberNode *reflect_block(Reflector *r, const Type *type, const char *name);
uint32_t common_qualifiers(Reflector *r, const Type *structure);
void finish_blocks(Reflector *r);

/* implied_sizes.c: where a value ends, if it is put at the first offset from `start` that suits. */
uint64_t implied_end(Reflector *r, uint64_t start, const Type *type, Packing packing);

/* spec_constants.c */
void reflect_spec_constants(Reflector *r);
uint32_t spec_id_of(const Reflector *r, uint32_t id); /* or SPVK_NONE */

/* resources.c */
void reflect_resources(Reflector *r);
spvk_descriptor_type descriptor_type_of(const Reflector *r, const Type *type,
                                        uint32_t storage_class);

/* trace.c and uses.c */
void trace_resources(Reflector *r);
Resource *resource_of(const Reflector *r, uint32_t id); /* or NULL */
void reflect_uses(Reflector *r, uint32_t function, spvk_entry_point *shown);

/* variables.c */
void reflect_interface(Reflector *r, const EntryPoint *entry, spvk_entry_point *shown);
const spvk_variable *reflect_payload(Reflector *r, const Resource *resource); /* or NULL */

/* static_uses.c */
void reflect_static_uses(Reflector *r, spvk_entry_point *shown);

/* entry_points.c */
void reflect_entry_points(Reflector *r);

#endif
