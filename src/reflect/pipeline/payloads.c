/* Payloads: from a task stage to a mesh stage, and between the stages of ray tracing. */
#include "reflect/pipeline/pipeline_checker.h"

static const spvk_variable *task_payload(const Shader *shader) {
  for (uint32_t i = 0; shader && i < shader->entry->payload_count; i++)
    if (shader->entry->payloads[i]->storage_class == StorageClass_TaskPayloadWorkgroupEXT)
      return shader->entry->payloads[i];
  return NULL;
}

static const char *describe(PipelineChecker *checker, const spvk_variable *payload) {
  return describe_value(checker, payload->type, payload->name);
}

void check_task_payload(PipelineChecker *checker) {
  const Shader *mesh = find_shader(checker, STAGE_MESH_EXT);
  const Shader *task = find_shader(checker, STAGE_TASK_EXT);
  const spvk_variable *taken = task_payload(mesh), *given = task_payload(task);
  if (!taken || !taken->used || (given && same_shape(checker, taken, given))) return;
  Fault fault = {.shader = mesh, .id = taken->id, .rule = RULE_PIPELINE_TASK_PAYLOAD};
  /* Stages may mean to see the same bytes in two ways. */
  if (given && taken->size <= given->size) fault.severity = SPVK_SEVERITY_WARNING;
  if (!task)
    complain(checker, fault, "payload %s comes from a task stage, and the pipeline has none",
             describe(checker, taken));
  else if (!given)
    complain(checker, fault, "payload %s is used here, but %s has no payload",
             describe(checker, taken), describe_shader(checker, task));
  else
    complain(checker, fault, "payload %s, of %U bytes, has another type than %s, of %U, in %s",
             describe(checker, taken), taken->size, describe(checker, given), given->size,
             describe_shader(checker, task));
}

/* For a variable that receives: the storage class of what is sent. Otherwise its own. */
static uint32_t channel_of(const spvk_variable *payload) {
  switch (payload->storage_class) {
  case StorageClass_IncomingRayPayloadKHR: return StorageClass_RayPayloadKHR;
  case StorageClass_IncomingCallableDataKHR: return StorageClass_CallableDataKHR;
  default: return payload->storage_class;
  }
}

static bool is_received(const Shader *shader, const spvk_variable *payload) {
  return payload->storage_class == StorageClass_HitAttributeKHR
             ? shader->stage != STAGE_INTERSECTION
             : channel_of(payload) != payload->storage_class;
}

static uint64_t key_of(PipelineChecker *checker, const spvk_variable *payload) {
  return pair_key(channel_of(payload), shape_of_variable(checker, payload));
}

/* What a triangle supplies. HLSL wraps it in a struct. */
static bool is_barycentrics(const spvk_variable *attribute) {
  const spvk_variable *inner = attribute;
  while (inner->member_count) inner = inner->members[0];
  return attribute->size == 8 && inner->type->base == SPVK_TYPE_FLOAT && inner->type->width == 32;
}

static void check_received(PipelineChecker *checker, const IntMap *sent, const Shader *shader,
                           const spvk_variable *payload) {
  const bool is_attribute = payload->storage_class == StorageClass_HitAttributeKHR;
  if (!payload->used || !has_room(shader, SPVK_SEVERITY_WARNING) ||
      (is_attribute && is_barycentrics(payload)) || int_map_get(sent, key_of(checker, payload)))
    return;
  const Fault fault = {.shader = shader,
                       .id = payload->id,
                       .rule = RULE_PIPELINE_RAY_PAYLOAD,
                       .severity = SPVK_SEVERITY_WARNING};
  if (is_attribute)
    complain(checker, fault,
             "hit attribute %s is not the two floats of a triangle, and no intersection stage has "
             "one of its type",
             describe(checker, payload));
  else
    complain(checker, fault, "no stage has a %E variable of the type of %s", SPVK_KIND_StorageClass,
             channel_of(payload), describe(checker, payload));
}

/* The shader binding table says which shader gets which ray, so any sender will do. Without a ray
 * generation stage this is a library, and the senders may be elsewhere. */
void check_ray_payloads(PipelineChecker *checker) {
  if (!find_shader(checker, STAGE_RAY_GENERATION)) return;
  const Shader *end = checker->shaders + checker->count;
  IntMap sent = {{0}};
  for (const Shader *shader = checker->shaders; shader < end; shader++)
    for (uint32_t i = 0; i < shader->entry->payload_count; i++) {
      const spvk_variable *payload = shader->entry->payloads[i];
      if (is_received(shader, payload)) continue;
      uint32_t *place = int_map_at(checker->scratch, &sent, key_of(checker, payload));
      if (!place) return;
      *place = 1;
    }
  for (const Shader *shader = checker->shaders; shader < end; shader++)
    for (uint32_t i = 0; i < shader->entry->payload_count; i++)
      if (is_received(shader, shader->entry->payloads[i]))
        check_received(checker, &sent, shader, shader->entry->payloads[i]);
}
