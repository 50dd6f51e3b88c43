/* What a public spvk_device holds, and whether it meets a need. */
#ifndef DEVICE_DEVICE_H
#define DEVICE_DEVICE_H

#include "base/arena.h"
#include "device/tables.h"
#include "spvkit/device.h"

typedef enum { ORIGIN_UNKNOWN, ORIGIN_ASSUMED, ORIGIN_GIVEN } Origin;

/* Both are by slot. */
typedef struct {
  int64_t values[SLOT_COUNT];
  uint8_t origins[SLOT_COUNT];
} Facts;

/* The device has what one of these has. */
typedef struct {
  Facts *options;
  uint32_t count;
} Alternatives;

/* The structs in which a device lists its cooperative matrices and vectors. */
typedef enum {
  LIST_MATRICES,
  LIST_NV_MATRICES,
  LIST_GRANULAR_MATRICES,
  LIST_FLEXIBLE_MATRICES,
  LIST_VECTORS
} EntryList;

enum { MOST_ENTRY_VALUES = 10 };

typedef struct {
  EntryList list;
  uint32_t values[MOST_ENTRY_VALUES]; /* the struct's members after pNext */
} DeviceEntry;

struct spvk_device {
  Arena arena;
  const char *name;
  uint32_t version;
  /* It stands for no device at all, so what is unknown is lacking, not unchecked. */
  bool is_baseline;
  Facts facts;
  LIST(Alternatives) alternatives;
  LIST(DeviceEntry) entries;
};

/* Makes a zeroed device the baseline: Vulkan 1.0, with the limits that every device has. */
void make_baseline(spvk_device *device);

/* Gives a slot a value, unless it has a better one. */
void improve_fact(Facts *facts, uint32_t slot, FactType type, int64_t value);

/* 0 if it is unknown. */
static inline int64_t device_value(const spvk_device *device, uint32_t slot) {
  return device->facts.values[slot];
}

/* `figure` is what the ways compare with: a limit's figure, a stage's bit, or for a list whether
 * the device lacks the entry. */
bool device_meets(const spvk_device *device, Ways ways, int64_t figure);

static inline bool device_allows(const spvk_device *device, Need need) {
  return device_meets(device, vulkan_needs[need].ways, 0);
}

#endif
