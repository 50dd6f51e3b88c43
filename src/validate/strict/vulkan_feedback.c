/* Transform feedback: where an entry point's outputs are captured. */
#include "base/sort.h"
#include "validate/strict/vulkan_common.h"

#include "validate/strict/vulkan_feedback.def"

/* How a type lies in a buffer: packed, but with 64-bit numbers on multiples of 8. */
typedef struct {
  uint32_t size; /* to the end of its last number; it stops at UINT32_MAX */
  bool has_wide, has_unfit;
} Packing;

/* A variable or a member of its block, with what it inherits. */
typedef struct {
  Inst variable;
  const Type *type;
  const Decoration *offset, *buffer, *stride, *stream;
} Capture;

typedef struct {
  Checker *c;
  Packing *packings; /* these two by type index */
  bool *visited;
  LIST(Capture) list; /* those of one entry point that name a buffer */
  Scratch sort_room;
} Feedback;

static uint32_t saturated(uint64_t size) { return size < UINT32_MAX ? (uint32_t)size : UINT32_MAX; }

static uint64_t aligned_for(Packing packing, uint64_t offset) {
  return packing.has_wide ? (offset + 7) & ~(uint64_t)7 : offset;
}

static Packing packing_of(const Feedback *feedback, const Type *type) {
  return feedback->packings[type_index(&feedback->c->types, type)];
}

static Packing pack(const Feedback *feedback, const Type *type) {
  if (is_kind(type, NUMERIC_SCALAR))
    return (Packing){type->width / 8, type->width == 64, type->width != 32 && type->width != 64};
  if (is_kind(type, VECTOR | MATRIX | ARRAY)) {
    Packing packing = packing_of(feedback, type->element);
    const uint64_t others = type->count ? type->count - 1 : 0;
    packing.size = saturated(others * saturated(aligned_for(packing, packing.size)) + packing.size);
    return packing;
  }
  Packing whole = {.has_unfit = type->kind == BOOL_SCALAR};
  uint64_t next = 0;
  for (uint32_t i = 0; type->kind == STRUCT && i < type->count; i++) {
    const Packing member = packing_of(feedback, member_type(&feedback->c->types, type, i));
    next = aligned_for(member, next) + member.size;
    whole = (Packing){saturated(next), whole.has_wide || member.has_wide,
                      whole.has_unfit || member.has_unfit};
    next = aligned_for(member, next);
  }
  return whole;
}

static const Decoration *own_or(const Module *module, const Holder *holder, uint32_t kind,
                                const Decoration *inherited) {
  const Decoration *own = find_held(module, holder, kind);
  return own ? own : inherited;
}

static Capture capture_in(const Module *module, Capture outer, const Holder *holder,
                          const Type *type) {
  return (Capture){outer.variable,
                   type,
                   find_held(module, holder, Decoration_Offset),
                   own_or(module, holder, Decoration_XfbBuffer, outer.buffer),
                   own_or(module, holder, Decoration_XfbStride, outer.stride),
                   own_or(module, holder, Decoration_Stream, outer.stream)};
}

static uint64_t end_of(const Feedback *feedback, const Capture *capture) {
  return (uint64_t)capture->offset->value + packing_of(feedback, capture->type).size;
}

static void note_decoration(Checker *c, const Decoration *decoration) {
  if (decoration)
    note(c, inst_at(c->module, decoration->at), "%E %u is given", SPVK_KIND_Decoration,
         decoration->kind, decoration->value);
}

/* Returns whether the variable or member is captured. A default rule reports some of the stray
 * offsets, at the same variable and with the same VUID, so those are not said twice. */
static bool add_capture(Feedback *feedback, Capture capture) {
  Checker *c = feedback->c;
  const uint32_t id = capture.variable.words[2];
  const bool is_output = capture.variable.words[3] == StorageClass_Output;
  if (is_output && capture.buffer) LIST_ADD(c->arena, feedback->list, capture);
  if (!capture.offset) return false;
  const Packing packing = packing_of(feedback, capture.type);
  const uint32_t alignment = packing.has_wide ? 8 : 4;
  if (!is_output)
    report_vuid(c, capture.variable, RULE_FEEDBACK_STRAY_OFFSET, 12509,
                "input %I has an Offset, but is not PerTaskNV", id);
  else if (!capture.buffer || !capture.stride)
    report_vuid(c, capture.variable, RULE_FEEDBACK_STRAY_OFFSET, 4716,
                "output %I has an Offset, so it needs an %s too", id,
                capture.buffer ? "XfbStride" : "XfbBuffer");
  else if (packing.has_unfit)
    report(c, capture.variable, RULE_FEEDBACK_TYPE,
           "only numbers of 32 or 64 bits can be captured, but %I gives an Offset to %T", id,
           capture.type);
  else if (capture.offset->value % alignment)
    report_vuid(c, capture.variable, RULE_FEEDBACK_ALIGNMENT, packing.has_wide ? 4687 : 4691,
                "%I captures %T, whose Offset must be a multiple of %u, but is %u", id,
                capture.type, alignment, capture.offset->value);
  else
    return true;
  note_decoration(c, capture.offset);
  return false;
}

/* How many of a block's members to visit; `visited` is by type index. Any number of entry points
 * and variables may share a block, so after the first visit the cost is bounded, by more members
 * than any device passes between stages. */
static uint32_t members_to_visit(const Checker *c, bool *visited, const Type *block) {
  enum { MOST_MEMBERS = 256 };
  bool *seen = &visited[type_index(&c->types, block)];
  const uint32_t count = *seen && block->count > MOST_MEMBERS ? MOST_MEMBERS : block->count;
  *seen = true;
  return count;
}

static void add_block(Feedback *feedback, Capture whole, const Type *block) {
  Checker *c = feedback->c;
  const uint32_t id = whole.variable.words[2];
  const Decoration *buffer = NULL, *first = NULL;
  uint64_t end = 0;
  bool has_wide = false, is_sound = true;
  whole = capture_in(c->module, whole, holder_of(c->module, block->id), block);
  const uint32_t count = members_to_visit(c, feedback->visited, block);
  for (uint32_t i = 0; i < count; i++) {
    const Holder *holder = member_holder(c->module, block->id, i);
    if (holds(c->module, holder, Decoration_PerTaskNV)) continue;
    const Capture member = capture_in(c->module, whole, holder, member_type(&c->types, block, i));
    if (!buffer) buffer = member.buffer;
    if (member.buffer && member.buffer->value != buffer->value)
      report_vuid(c, whole.variable, RULE_FEEDBACK_BUFFER, 4697,
                  "a block goes to one buffer, but the members of %I have XfbBuffer %u and %u", id,
                  buffer->value, member.buffer->value);
    const bool is_captured = add_capture(feedback, member);
    if (!member.offset) continue;
    is_sound &= is_captured;
    if (!first) first = member.offset;
    if (end_of(feedback, &member) > end) end = end_of(feedback, &member);
    has_wide |= packing_of(feedback, member.type).has_wide;
  }
  if (!first || !has_wide || !is_sound || count < block->count) return;
  if (first->value % 8)
    report_vuid(c, whole.variable, RULE_FEEDBACK_ALIGNMENT, 4690,
                "block %I captures 64-bit numbers, so it must start at a multiple of 8, not at %u",
                id, first->value);
  else if (end % 8)
    report_vuid(c, whole.variable, RULE_FEEDBACK_ALIGNMENT, 4689,
                "block %I captures 64-bit numbers, so it must end at a multiple of 8, not at %U",
                id, end);
}

static void add_variable(Feedback *feedback, Stages stage, Inst variable) {
  Checker *c = feedback->c;
  const Holder *holder = holder_of(c->module, variable.words[2]);
  if (!is_input_or_output(variable.words[3]) || holds(c->module, holder, Decoration_PerTaskNV))
    return;
  const Type *type = interface_type(&c->types, stage, variable), *block = innermost_type(c, type);
  const bool has_members = block->kind == STRUCT && def_of(c->module, block->id)->holder;
  /* The later elements of an array of blocks go to later buffers. */
  const bool is_one_block = has_members && is_any_block(c->module, block);
  Capture whole =
      capture_in(c->module, (Capture){.variable = variable}, holder, is_one_block ? block : type);
  const uint32_t before = feedback->list.count;
  if (has_members) add_block(feedback, whole, block);
  /* Members' own offsets say more than their variable's. */
  for (uint32_t i = before; i < feedback->list.count; i++)
    if (feedback->list.items[i].offset) whole.offset = NULL;
  add_capture(feedback, whole);
}

static uint32_t stream_of(const Capture *capture) {
  return capture->stream ? capture->stream->value : 0;
}

/* `furthest` reaches the furthest of the captures that start no later than `next`. */
static void check_neighbours(const Feedback *feedback, const Capture *furthest,
                             const Capture *next) {
  Checker *c = feedback->c;
  if (stream_of(furthest) != stream_of(next)) {
    report_vuid(c, next->variable, RULE_FEEDBACK_BUFFER, 4694,
                "XfbBuffer %u takes one stream, but %I is in Stream %u and %I in Stream %u",
                next->buffer->value, furthest->variable.words[2], stream_of(furthest),
                next->variable.words[2], stream_of(next));
    note_decoration(c, furthest->stream);
  } else if (next->offset->value < end_of(feedback, furthest)) {
    report(c, next->variable, RULE_FEEDBACK_OVERLAP,
           "%I is captured at byte %u of XfbBuffer %u, but %I takes bytes %u to %U",
           next->variable.words[2], next->offset->value, next->buffer->value,
           furthest->variable.words[2], furthest->offset->value, end_of(feedback, furthest) - 1);
    note_decoration(c, furthest->offset);
  }
}

static void check_buffers(Feedback *feedback) {
  Checker *c = feedback->c;
  SortEntry *order = take_sort_room(c->arena, &feedback->sort_room, feedback->list.count);
  if (!order) return;
  for (uint32_t i = 0; i < feedback->list.count; i++) {
    const Capture *capture = &feedback->list.items[i];
    order[i] = (SortEntry){
        pair_key(capture->buffer->value, capture->offset ? capture->offset->value : 0), i};
  }
  sort_in_room(order, feedback->list.count);
  const Capture *furthest = NULL;
  const Decoration *stride = NULL;
  for (uint32_t i = 0; i < feedback->list.count; i++) {
    const Capture *next = &feedback->list.items[order[i].item];
    if (i && order[i].key >> 32 != order[i - 1].key >> 32) {
      furthest = NULL;
      stride = NULL;
    }
    if (!stride) stride = next->stride;
    if (next->stride && next->stride->value != stride->value) {
      report_vuid(c, next->variable, RULE_FEEDBACK_BUFFER, 4693,
                  "XfbBuffer %u has an XfbStride of %u, but %I gives it %u", next->buffer->value,
                  stride->value, next->variable.words[2], next->stride->value);
      note_decoration(c, stride);
    }
    if (!next->offset) continue;
    if (furthest) check_neighbours(feedback, furthest, next);
    if (!furthest || end_of(feedback, next) > end_of(feedback, furthest)) furthest = next;
  }
}

void check_transform_feedback(Checker *c) {
  if (!c->vulkan) return;
  const Interface *interfaces = interfaces_of(c);
  Feedback feedback = {.c = c,
                       .packings = ARENA_NEW(c->arena, Packing, c->module->types.count),
                       .visited = ARENA_NEW(c->arena, bool, c->module->types.count)};
  if (!interfaces || !feedback.packings || !feedback.visited) return;
  for (uint32_t i = 1; i < c->module->types.count; i++)
    feedback.packings[i] = pack(&feedback, &c->types.all[i]);
  for (uint32_t i = 0; i < c->module->entry_points.count; i++) {
    const Stages stage = stage_of_model(c->module->entry_points.items[i].model);
    feedback.list.count = 0;
    for (uint32_t k = 0; k < interfaces[i].count; k++)
      add_variable(&feedback, stage, inst_at(c->module, interfaces[i].variables[k]));
    if (feedback.list.count > 1) check_buffers(&feedback);
  }
}
