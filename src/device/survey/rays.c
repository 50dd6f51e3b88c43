/* The operands of ray instructions, where constants give them. */
#include <math.h>

#include "device/survey/survey.h"

/* The run of needs of each sort of ray. */
enum { INFINITE_VECTOR, NEGATIVE_DISTANCE, BACKWARDS, HOLDS_NAN, BAD_TIME };

typedef struct {
  Need first;
  uint8_t flags_word;
  uint8_t origin_word; /* Tmin, the direction, Tmax and the time follow it */
  bool has_time;
} Ray;

static Ray ray_of(uint32_t opcode) {
  switch (opcode) {
  case OpRayQueryInitializeKHR: return (Ray){NEED_QUERY_INFINITE, 3, 5, false};
  case OpTraceRayKHR: return (Ray){NEED_TRACE_INFINITE, 2, 7, false};
  case OpTraceRayMotionNV: return (Ray){NEED_MOTION_INFINITE, 2, 7, true};
  case OpHitObjectTraceRayNV: return (Ray){NEED_HIT_NV_INFINITE, 3, 8, false};
  case OpHitObjectTraceRayMotionNV: return (Ray){NEED_HIT_NV_INFINITE, 3, 8, true};
  case OpHitObjectTraceRayEXT:
  case OpHitObjectTraceReorderExecuteEXT: return (Ray){NEED_HIT_INFINITE, 3, 8, false};
  case OpHitObjectTraceRayMotionEXT:
  case OpHitObjectTraceMotionReorderExecuteEXT: return (Ray){NEED_HIT_INFINITE, 3, 8, true};
  default: return (Ray){NEED_COUNT, 0, 0, false};
  }
}

static void survey_vector(Survey *s, Inst inst, Need first, uint32_t word) {
  const Value vector = value_of(&s->folder, inst.words[word]);
  float part;
  for (uint32_t i = 0; i < 3; i++)
    if (is_known_float(part_of(&s->folder, &vector, i), &part) && !isfinite(part))
      need(s, inst, need_after(first, isnan(part) ? HOLDS_NAN : INFINITE_VECTOR));
}

static bool survey_distance(Survey *s, Inst inst, Need first, uint32_t word, float *distance) {
  if (!is_constant(s->module, inst.words[word]) ||
      !is_known_float(value_of(&s->folder, inst.words[word]), distance))
    return false;
  if (isnan(*distance)) need(s, inst, need_after(first, HOLDS_NAN));
  if (*distance < 0) need(s, inst, need_after(first, NEGATIVE_DISTANCE));
  return true;
}

static void survey_ray(Survey *s, Inst inst, Ray ray) {
  float near, far, time;
  uint64_t flags;
  survey_vector(s, inst, ray.first, ray.origin_word);
  survey_vector(s, inst, ray.first, ray.origin_word + 2u);
  const bool knows_near = survey_distance(s, inst, ray.first, ray.origin_word + 1u, &near);
  const bool knows_far = survey_distance(s, inst, ray.first, ray.origin_word + 3u, &far);
  if (knows_near && knows_far && near > far) need(s, inst, need_after(ray.first, BACKWARDS));
  if (ray.has_time &&
      is_known_float(value_of(&s->folder, inst.words[ray.origin_word + 4]), &time) &&
      !(time >= 0 && time <= 1))
    need(s, inst, need_after(ray.first, BAD_TIME));
  if (known(s, inst.words[ray.flags_word], &flags) &&
      flags & RayFlags_ForceOpacityMicromap2StateKHR &&
      !can(s, Capability_RayTracingOpacityMicromapKHR))
    need(s, inst, NEED_MICROMAP_FLAG);
}

void survey_ray_instruction(Survey *s, Inst inst) {
  const Ray ray = ray_of(inst.opcode);
  uint64_t number;
  if (ray.first != NEED_COUNT) survey_ray(s, inst, ray);
  if (inst.opcode == OpReportIntersectionKHR && known(s, inst.words[4], &number) && number > 127)
    need(s, inst, NEED_HIT_KIND);
  if (inst.opcode == OpHitObjectSetShaderBindingTableRecordIndexEXT &&
      known(s, inst.words[2], &number))
    need_size(s, inst, NEED_RECORD_INDEX, number);
  /* These let other shaders run, after which invocations may be in other subgroups. */
  if (inst.opcode == OpTraceRayKHR || inst.opcode == OpTraceRayMotionNV ||
      inst.opcode == OpExecuteCallableKHR || inst.opcode == OpReportIntersectionKHR)
    LIST_ADD(s->arena, s->marked, inst.at);
}
