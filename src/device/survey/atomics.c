/* Atomic operations by type and storage class, and memory scopes. */
#include "device/survey/survey.h"

void survey_memory_scope(Survey *s, Inst inst, uint32_t word) {
  uint64_t scope;
  if (!known(s, inst.words[word], &scope)) return;
  if (scope == Scope_Device) need(s, inst, NEED_DEVICE_SCOPE);
  if (scope == Scope_QueueFamily) need(s, inst, NEED_QUEUE_FAMILY_SCOPE);
}

typedef struct {
  Need int64, any_float;
  Need first_float; /* of a run by width, and within a width by operation */
  uint32_t first_width, last_width;
} Storage;

static const Storage *storage_of(uint32_t storage_class) {
  static const Storage buffer = {NEED_BUFFER_INT64_ATOMIC, NEED_ANY_BUFFER_FLOAT_ATOMIC,
                                 NEED_BUFFER_FLOAT16_ATOMIC, 16, 64};
  static const Storage shared = {NEED_SHARED_INT64_ATOMIC, NEED_ANY_SHARED_FLOAT_ATOMIC,
                                 NEED_SHARED_FLOAT16_ATOMIC, 16, 64};
  static const Storage image = {NEED_IMAGE_INT64_ATOMIC, NEED_ANY_IMAGE_FLOAT_ATOMIC,
                                NEED_IMAGE_FLOAT32_ATOMIC, 32, 32};
  switch (storage_class) {
  case StorageClass_Uniform:
  case StorageClass_StorageBuffer:
  case StorageClass_PhysicalStorageBuffer: return &buffer;
  case StorageClass_Workgroup:
  case StorageClass_TaskPayloadWorkgroupEXT: return &shared;
  case StorageClass_Image: return &image;
  default: return NULL;
  }
}

static void survey_float_atomic(Survey *s, Inst inst, const Storage *storage, uint32_t width) {
  enum { EXCHANGES, ADDS, COMPARES, OPERATION_COUNT };
  const bool compares = inst.opcode == OpAtomicFMinEXT || inst.opcode == OpAtomicFMaxEXT;
  const uint32_t operation = inst.opcode == OpAtomicFAddEXT ? ADDS
                             : compares                     ? COMPARES
                                                            : EXCHANGES;
  /* Vulkan has a rule for the storage class and one for the type. The second says more. */
  if (!s->is_listing) need(s, inst, storage->any_float);
  if (width < storage->first_width || width > storage->last_width) return;
  const uint32_t widths_before = width / 32 - storage->first_width / 32;
  need(s, inst, need_after(storage->first_float, widths_before * OPERATION_COUNT + operation));
}

void survey_atomic(Survey *s, Inst inst) {
  const bool has_result = opcode_is(inst.opcode, CLASS(ATOMIC_LOAD));
  const uint32_t pointer_word = has_result ? 3 : 1;
  survey_memory_scope(s, inst, pointer_word + 1);
  if (inst.opcode == OpAtomicFlagClear) return;
  const Type *type = type_at(s, inst, has_result ? 2 : 4);
  const Storage *storage = storage_of(type_at(s, inst, pointer_word)->storage_class);
  if (!storage) return;
  if (is_sized(type, INT_SCALAR, 64)) need(s, inst, storage->int64);
  if (type->kind == FLOAT_SCALAR) survey_float_atomic(s, inst, storage, type->width);
  if (type->kind == FLOAT_VECTOR) need(s, inst, NEED_FLOAT_VECTOR_ATOMIC);
}
