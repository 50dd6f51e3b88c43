/* The instructions of a kernel's pipes, and of its device-side queues and events. */
#include "validate/expect.h"

#include "validate/opencl/pipes_and_queues.def"

typedef enum {
  NONE,
  ANY,
  BOOLEAN,
  INTEGER,
  WORD,
  PIPE,
  READ_PIPE,
  WRITE_PIPE,
  ONE_WAY_PIPE,
  PIPE_STORAGE,
  RESERVATION,
  PACKET,
  QUEUE,
  EVENT,
  EVENTS,
  RANGE,
  BYTES
} Part;

static const char part_names[][32] = {[BOOLEAN] = "a Boolean",
                                      [INTEGER] = "an integer",
                                      [WORD] = "a 32-bit integer",
                                      [PIPE] = "a pipe",
                                      [READ_PIPE] = "a ReadOnly pipe",
                                      [WRITE_PIPE] = "a WriteOnly pipe",
                                      [ONE_WAY_PIPE] = "a ReadOnly or WriteOnly pipe",
                                      [PIPE_STORAGE] = "a pipe storage",
                                      [RESERVATION] = "a reserve id",
                                      [PACKET] = "a typed pointer into Generic",
                                      [QUEUE] = "a queue",
                                      [EVENT] = "a device event",
                                      [EVENTS] = "a pointer to device events",
                                      [RANGE] = "a struct of four members",
                                      [BYTES] = "a pointer to 8-bit integers"};

enum { MOST_OPERANDS = 10 };

typedef struct {
  uint16_t opcode;
  uint8_t result, operands[MOST_OPERANDS];
} Signature;

static const Signature signatures[] = {
    {OpReadPipe, WORD, {READ_PIPE, PACKET, WORD, WORD}},
    {OpWritePipe, WORD, {WRITE_PIPE, PACKET, WORD, WORD}},
    {OpReservedReadPipe, WORD, {READ_PIPE, RESERVATION, WORD, PACKET, WORD, WORD}},
    {OpReserveReadPipePackets, RESERVATION, {READ_PIPE, WORD, WORD, WORD}},
    {OpCommitReadPipe, NONE, {READ_PIPE, RESERVATION, WORD, WORD}},
    {OpGroupReserveReadPipePackets, RESERVATION, {ANY, READ_PIPE, WORD, WORD, WORD}},
    {OpGroupCommitReadPipe, NONE, {ANY, READ_PIPE, RESERVATION, WORD, WORD}},
    {OpReservedWritePipe, WORD, {WRITE_PIPE, RESERVATION, WORD, PACKET, WORD, WORD}},
    {OpReserveWritePipePackets, RESERVATION, {WRITE_PIPE, WORD, WORD, WORD}},
    {OpCommitWritePipe, NONE, {WRITE_PIPE, RESERVATION, WORD, WORD}},
    {OpGroupReserveWritePipePackets, RESERVATION, {ANY, WRITE_PIPE, WORD, WORD, WORD}},
    {OpGroupCommitWritePipe, NONE, {ANY, WRITE_PIPE, RESERVATION, WORD, WORD}},
    {OpIsValidReserveId, BOOLEAN, {RESERVATION}},
    {OpGetNumPipePackets, WORD, {ONE_WAY_PIPE, WORD, WORD}},
    {OpGetMaxPipePackets, WORD, {ONE_WAY_PIPE, WORD, WORD}},
    {OpConstantPipeStorage, PIPE_STORAGE, {NONE}},
    {OpCreatePipeFromPipeStorage, PIPE, {NONE}},
    {OpEnqueueMarker, WORD, {QUEUE, WORD, EVENTS, EVENTS}},
    {OpEnqueueKernel, WORD, {QUEUE, INTEGER, RANGE, WORD, EVENTS, EVENTS, ANY, BYTES, WORD, WORD}},
    {OpGetKernelNDrangeSubGroupCount, WORD, {RANGE, ANY, BYTES, WORD, WORD}},
    {OpGetKernelNDrangeMaxSubGroupSize, WORD, {RANGE, ANY, BYTES, WORD, WORD}},
    {OpGetKernelWorkGroupSize, WORD, {ANY, BYTES, WORD, WORD}},
    {OpGetKernelPreferredWorkGroupSizeMultiple, WORD, {ANY, BYTES, WORD, WORD}},
    {OpGetKernelLocalSizeForSubgroupCount, WORD, {WORD, ANY, BYTES, WORD, WORD}},
    {OpGetKernelMaxNumSubgroups, WORD, {ANY, BYTES, WORD, WORD}},
    {OpRetainEvent, NONE, {EVENT}},
    {OpReleaseEvent, NONE, {EVENT}},
    {OpCreateUserEvent, EVENT, {NONE}},
    {OpIsValidEvent, BOOLEAN, {EVENT}},
    {OpSetUserEventStatus, NONE, {EVENT, WORD}},
    {OpCaptureEventProfilingInfo, NONE, {EVENT, INTEGER, BYTES}},
    {OpGetDefaultQueue, QUEUE, {NONE}},
    {OpBuildNDRange, RANGE, {NONE}},
};

static bool is_pipe(const Type *type, uint32_t access) {
  return type->opcode == OpTypePipe && type->words[2] == access;
}

static bool is_part(const Type *type, Part part) {
  switch (part) {
  case BOOLEAN: return type->kind == BOOL_SCALAR;
  case INTEGER: return is_kind(type, INT_SCALAR);
  case WORD: return is_sized(type, INT_SCALAR, 32);
  case PIPE: return type->opcode == OpTypePipe;
  case READ_PIPE: return is_pipe(type, AccessQualifier_ReadOnly);
  case WRITE_PIPE: return is_pipe(type, AccessQualifier_WriteOnly);
  case ONE_WAY_PIPE: return type->opcode == OpTypePipe && !is_pipe(type, AccessQualifier_ReadWrite);
  case PIPE_STORAGE: return type->opcode == OpTypePipeStorage;
  case RESERVATION: return type->opcode == OpTypeReserveId;
  case PACKET: return type->kind == TYPED_POINTER && type->storage_class == StorageClass_Generic;
  case QUEUE: return type->opcode == OpTypeQueue;
  case EVENT: return type->opcode == OpTypeDeviceEvent;
  case EVENTS:
    return type->kind == UNTYPED_POINTER ||
           (type->kind == TYPED_POINTER && type->element->opcode == OpTypeDeviceEvent);
  case RANGE: return type->kind == STRUCT && type->count == 4;
  case BYTES:
    return type->kind == UNTYPED_POINTER ||
           (type->kind == TYPED_POINTER && is_sized(type->element, INT_SCALAR, 8));
  default: return true;
  }
}

/* Each opcode that the .def file sends here has a row. */
static void check_signature(Checker *c, Inst inst, const Rule *rule) {
  const Signature *row = signatures;
  while (row->opcode != inst.opcode) row++;
  if (row->result && !is_part(result_type(c, inst), row->result))
    report(c, inst, rule, "the result of %N must be %s, but is %T", part_names[row->result],
           result_type(c, inst));
  for (uint32_t i = 0; i < MOST_OPERANDS && row->operands[i]; i++) {
    const uint32_t word = (row->result ? 3 : 1) + i;
    if (is_part(operand_type(c, inst, word), row->operands[i])) continue;
    report(c, inst, rule, "%O of %N must be %s, but is %T", word, part_names[row->operands[i]],
           operand_type(c, inst, word));
    note_definition(c, inst.words[word]);
  }
}

void check_pipe_instruction(Checker *c, Inst inst) {
  check_signature(c, inst, RULE_PIPE_SIGNATURE);
}

/* SPIRV-Tools does not check these operands. */
void check_enqueue_instruction(Checker *c, Inst inst) {
  if (has_option(c, SPVK_VAL_STRICT)) check_signature(c, inst, RULE_ENQUEUE_SIGNATURE);
}
