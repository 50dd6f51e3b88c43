/* What the steps of reflection share. A step that fails sets `status`, or the arena's `failed`, and
 * leaves what it has built safe to walk. */
#ifndef REFLECT_REFLECTOR_H
#define REFLECT_REFLECTOR_H

#include "analysis/locations.h"
#include "module/decorations.h"
#include "module/handle.h"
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

typedef struct MemberNode {
  spvk_member shown; /* first, so that a public pointer leads back here */
  struct MemberNode *members;
  uint32_t depth;
  bool all_used; /* it is read or written whole */
} MemberNode;

typedef enum { RESOURCE_BINDING, RESOURCE_PUSH_CONSTANTS, RESOURCE_HEAP } ResourceSort;

/* A global variable whose uses are traced. */
typedef struct {
  uint32_t id;
  ResourceSort sort;
  const Type *type;
  MemberNode *block;
  spvk_binding *binding;
  spvk_push_constants *push_constants;
} Resource;

/* What has been worked out about a type so far. */
typedef struct {
  const spvk_data_type *data_type;
  MemberNode *referent;
  uint64_t size; /* of a composite */
} ShownType;

typedef struct {
  const Module *module;
  const Names *names;
  Types types;
  Folder folder;
  Locations locations;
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
  bool *is_listed; /* by slot, and set only for the ids of the present interface */
} Reflector;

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

/* The string of a decoration, or "". */
const char *find_held_string(const Reflector *r, const Holder *holder, uint32_t kind);

static inline const char *held_string(const Reflector *r, const Holder *holder, uint32_t kind) {
  return holder->kinds & decoration_bit(kind) ? find_held_string(r, holder, kind) : "";
}

/* member_trees.c */
bool start_blocks(Reflector *r);
const spvk_data_type *data_type_of(Reflector *r, const Type *type);
MemberNode *reflect_block(Reflector *r, const Type *type, const char *name);
void finish_blocks(Reflector *r);

/* resources.c */
void reflect_resources(Reflector *r);
spvk_descriptor_type descriptor_type_of(const Reflector *r, const Type *type,
                                        uint32_t storage_class);

/* trace.c and uses.c */
void trace_resources(Reflector *r);
void reflect_uses(Reflector *r, uint32_t function, spvk_entry_point *shown);

/* variables.c */
void reflect_interface(Reflector *r, const EntryPoint *entry, spvk_entry_point *shown);

/* entry_points.c */
void reflect_entry_points(Reflector *r);

#endif
