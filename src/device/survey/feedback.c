/* Transform feedback and vertex streams. */
#include "base/sort.h"
#include "device/survey/survey.h"

/* An output that is captured. */
typedef struct {
  uint32_t stream, buffer;
  uint32_t at;
  uint64_t end; /* in the buffer */
} Capture;

typedef LIST(Capture) Captures;

/* A member takes what it does not say itself from its variable. */
static const Decoration *find_either(const Module *module, const Holder *own, const Holder *outer,
                                     uint32_t kind) {
  const Decoration *found = find_held(module, own, kind);
  return found ? found : find_held(module, outer, kind);
}

static void survey_output(Survey *s, Captures *captures, Inst variable, const Holder *holder,
                          const Type *type) {
  const Module *module = s->module;
  const Holder *outer = holder_of(module, variable.words[2]);
  const Decoration *stream = find_either(module, holder, outer, Decoration_Stream);
  const Decoration *buffer = find_either(module, holder, outer, Decoration_XfbBuffer);
  const Decoration *stride = find_held(module, holder, Decoration_XfbStride);
  const Decoration *offset = find_held(module, holder, Decoration_Offset);
  if (stream) need_size(s, variable, NEED_DECLARED_STREAMS, (uint64_t)stream->value + 1);
  if (stride) need_size(s, variable, NEED_FEEDBACK_STRIDE, stride->value);
  if (!buffer || !offset) return;
  const uint64_t end = add_sizes(offset->value, natural_extent(s, type).packed);
  need_size(s, variable, NEED_FEEDBACK_BUFFER, end);
  LIST_ADD(s->arena, *captures,
           (Capture){stream ? stream->value : 0, buffer->value, variable.at, end});
}

/* A stream takes, of each of its buffers, all up to the end of the last output. */
static void survey_stream_sizes(Survey *s, const Captures *captures) {
  SortEntry *order = ARENA_RAW(s->arena, SortEntry, captures->count);
  if (!order) return;
  for (uint32_t i = 0; i < captures->count; i++)
    order[i] = (SortEntry){pair_key(captures->items[i].stream, captures->items[i].buffer), i};
  if (!sort_entries(s->arena, order, captures->count)) return;
  uint64_t earlier_buffers = 0, buffer = 0;
  for (uint32_t i = 0; i < captures->count; i++) {
    const Capture *capture = &captures->items[order[i].item];
    if (i && order[i].key != order[i - 1].key) {
      const bool same_stream = order[i].key >> 32 == order[i - 1].key >> 32;
      earlier_buffers = same_stream ? add_sizes(earlier_buffers, buffer) : 0;
      buffer = 0;
    }
    if (capture->end > buffer) buffer = capture->end;
    need_size(s, inst_at(s->module, capture->at), NEED_FEEDBACK_STREAM,
              add_sizes(earlier_buffers, buffer));
  }
}

static void survey_emissions(Survey *s, const Shading *shading) {
  const bool has_points =
      find_mode(s->module, shading->entry->function, ExecutionMode_OutputPoints).at;
  uint64_t first = UINT64_MAX;
  FOR_EACH_LISTED(inst, s->module, shading->marked) {
    uint64_t stream = 0;
    const bool names_stream =
        inst.opcode == OpEmitStreamVertex || inst.opcode == OpEndStreamPrimitive;
    if (names_stream ? !known(s, inst.words[1], &stream) : inst.opcode != OpEmitVertex) continue;
    if (names_stream) need_size(s, inst, NEED_EMITTED_STREAMS, add_sizes(stream, 1));
    if (inst.opcode == OpEndStreamPrimitive) continue;
    if (first == UINT64_MAX) first = stream;
    if (stream != first && !has_points) need(s, inst, NEED_STREAMS_OF_LINES);
  }
}

void survey_feedback(Survey *s, const Shading *shading) {
  const Module *module = s->module;
  Captures captures = {0};
  for (uint32_t i = 0; i < shading->entry->interface_count; i++) {
    const Inst variable = interface_variable(module, shading->entry, i, StorageClass_Output);
    if (!variable.at) continue;
    const Type *type = variable_data_type(s->types, variable);
    const Type *block = is_kind(type, ARRAY) ? type->element : type;
    survey_output(s, &captures, variable, holder_of(module, variable.words[2]), type);
    /* A capture is kept, so it costs far more than a step. */
    if (block->kind != STRUCT || !spend_work(s, (uint64_t)64 * block->count)) continue;
    for (uint32_t n = 0; n < block->count; n++)
      survey_output(s, &captures, variable, member_holder(module, block->id, n),
                    member_type(s->types, block, n));
  }
  survey_stream_sizes(s, &captures);
  if (shading->stage == STAGE_GEOMETRY) survey_emissions(s, shading);
}
