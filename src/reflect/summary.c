#include "reflect/summary.h"

#include "spvkit/reflect.h"

static void take_in(Summary *summary, const Decoration *decoration) {
  switch (decoration->kind) {
  case Decoration_Location: summary->location = decoration->value; break;
  case Decoration_BuiltIn: summary->built_in = decoration->value; break;
  case Decoration_Offset: summary->offset = decoration->value; break;
  case Decoration_MatrixStride: summary->matrix_stride = decoration->value; break;
  case Decoration_XfbBuffer: summary->xfb_buffer = decoration->value; break;
  case Decoration_XfbStride: summary->xfb_stride = decoration->value; break;
  case Decoration_Stream: summary->stream = decoration->value; break;
  case Decoration_Component: summary->component = decoration->value; break;
  case Decoration_Index: summary->index = decoration->value; break;
  case Decoration_UserSemantic: summary->semantic_at = decoration->at; break;
  case Decoration_RowMajor: summary->row_major = true; break;
  case Decoration_RelaxedPrecision: summary->relaxed_precision = true; break;
  case Decoration_PerViewNV: summary->per_view = true; break;
  case Decoration_PerTaskNV: summary->per_task = true; break;
  case Decoration_PassthroughNV: summary->passthrough = true; break;
  case Decoration_Flat: summary->qualifiers |= SPVK_QUALIFIER_FLAT; break;
  case Decoration_NoPerspective: summary->qualifiers |= SPVK_QUALIFIER_NO_PERSPECTIVE; break;
  case Decoration_Centroid: summary->qualifiers |= SPVK_QUALIFIER_CENTROID; break;
  case Decoration_Sample: summary->qualifiers |= SPVK_QUALIFIER_SAMPLE; break;
  case Decoration_Patch: summary->qualifiers |= SPVK_QUALIFIER_PATCH; break;
  case Decoration_Invariant: summary->qualifiers |= SPVK_QUALIFIER_INVARIANT; break;
  case Decoration_PerPrimitiveEXT: summary->qualifiers |= SPVK_QUALIFIER_PER_PRIMITIVE; break;
  case Decoration_PerVertexKHR: summary->qualifiers |= SPVK_QUALIFIER_PER_VERTEX; break;
  case Decoration_NonWritable: summary->memory_qualifiers |= SPVK_MEMORY_NON_WRITABLE; break;
  case Decoration_NonReadable: summary->memory_qualifiers |= SPVK_MEMORY_NON_READABLE; break;
  case Decoration_Coherent: summary->memory_qualifiers |= SPVK_MEMORY_COHERENT; break;
  case Decoration_Volatile: summary->memory_qualifiers |= SPVK_MEMORY_VOLATILE; break;
  case Decoration_Restrict: summary->memory_qualifiers |= SPVK_MEMORY_RESTRICT; break;
  case Decoration_Aliased: summary->memory_qualifiers |= SPVK_MEMORY_ALIASED; break;
  default: break;
  }
}

/* It goes backwards, so that the first of a kind counts. */
static ALWAYS_INLINE Summary summarize(const Module *module, const Holder *holder) {
  Summary summary = {.location = SPVK_NONE,
                     .built_in = SPVK_NONE,
                     .offset = SPVK_NONE,
                     .matrix_stride = SPVK_NONE,
                     .xfb_buffer = SPVK_NONE,
                     .xfb_stride = SPVK_NONE,
                     .stream = SPVK_NONE};
  for (uint32_t i = holder->count; i; i--)
    take_in(&summary, &module->decorations[holder->first + i - 1]);
  return summary;
}

static COLD Summary kept_summary(Summaries *summaries, const Holder *holder) {
  const Module *module = summaries->module;
  uint32_t *number = int_map_at(summaries->arena, &summaries->by_holder,
                                (uint64_t)(holder - module->holders.items));
  if (number && *number) return summaries->kept.items[*number - 1];
  const Summary summary = summarize(module, holder);
  if (number && LIST_ADD(summaries->arena, summaries->kept, summary))
    *number = summaries->kept.count;
  return summary;
}

Summary summary_of(Summaries *summaries, const Holder *holder) {
  enum { MOST_READ_AGAIN = 16 };
  return UNLIKELY(holder->count > MOST_READ_AGAIN) ? kept_summary(summaries, holder)
                                                   : summarize(summaries->module, holder);
}
