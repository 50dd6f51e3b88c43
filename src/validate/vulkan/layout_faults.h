/* What is wrong with one struct or array under one set of layout rules. */
#ifndef VALIDATE_VULKAN_LAYOUT_FAULTS_H
#define VALIDATE_VULKAN_LAYOUT_FAULTS_H

#include "analysis/layout.h"
#include "validate/checker.h"

typedef enum {
  FAULT_NONE,
  FAULT_NO_OFFSET,
  FAULT_NO_ARRAY_STRIDE,
  FAULT_NO_MATRIX_STRIDE,
  FAULT_NO_MATRIX_ORDER,
  FAULT_OFFSET_ALIGNMENT,
  FAULT_OVERLAP,
  FAULT_IN_PADDING,
  FAULT_AFTER_RUNTIME_ARRAY,
  FAULT_STRADDLE,
  FAULT_ARRAY_STRIDE_ALIGNMENT,
  FAULT_ARRAY_STRIDE_SMALL,
  FAULT_MATRIX_STRIDE_ALIGNMENT,
  FAULT_MATRIX_STRIDE_SMALL
} FaultKind;

typedef struct {
  FaultKind kind;
  const Type *type;  /* the struct or array whose decoration is at fault */
  uint32_t member;   /* of the struct that was examined */
  uint32_t previous; /* the member that it runs into */
  uint64_t found, needed;
} Fault;

/* Why a type needs a layout: an instruction puts it in a storage class. */
typedef struct {
  Inst inst;
  uint32_t storage_class;
  LayoutRules rules;
} LayoutUse;

/* The first fault of a struct's members, or of an array's stride. It looks no deeper, except at
 * arrays of matrices, which have no layout apart from the member that holds them. */
Fault find_layout_fault(const Layouts *layouts, Arena *arena, const Type *type, LayoutRules rules);

/* The same for the strides of an array of matrices that is in no struct. */
Fault find_matrix_array_fault(const Layouts *layouts, const Member *member, LayoutRules rules);

/* `examined` is the type in which the fault was found. */
COLD void report_layout_fault(Checker *c, const Layouts *layouts, const LayoutUse *use,
                              const Type *examined, Fault fault);

#endif
