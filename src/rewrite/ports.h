/* The inputs or the outputs of a stage, which are called ports here, and every access to them. */
#ifndef REWRITE_PORTS_H
#define REWRITE_PORTS_H

#include "ir/notes.h"
#include "ir/types.h"
#include "ir/users.h"

/* Both are far beyond any device. What passes them is not understood, and so left alone. */
enum { MOST_LOCATIONS = 256, MOST_PORTS = 1024 };

/* In place of an execution model or a built-in. */
#define NO_MODEL UINT32_MAX
#define NO_BUILT_IN UINT32_MAX
#define ANY_BUILT_IN (UINT32_MAX - 1)

/* The same components of consecutive locations. It may cover more than it has to. */
typedef struct {
  uint32_t first, count;
  uint8_t components; /* four bits */
} SlotSpan;

/* Four bits for each location. */
typedef struct {
  uint8_t components[MOST_LOCATIONS];
} Slots;

/* In place of the number of a vector's component. */
enum { EVERY_LANE = 4, UNKNOWN_LANE };

typedef enum { PORT_LOAD, PORT_STORE, PORT_OTHER_USE } AccessKind;

typedef struct {
  Node *node;
  AccessKind kind;
  SlotSpan span;
  uint32_t built_in;
  Node *vertex;  /* the index into an arrayed port, or NULL */
  uint32_t lane; /* UNKNOWN_LANE unless the port is a scalar or a vector of 32-bit numbers */
} PortAccess;

typedef struct {
  Node *variable;
  Node *type; /* without the array of an arrayed port */
  bool is_arrayed;
  bool is_built_in;
  bool is_understood; /* it is a built-in, or its spans are known */
  bool is_pinned;     /* an output that is captured, exported or read by its own stage */
  SlotSpan span;
  LIST(PortAccess) accesses;
  WordList chains;
} Port;

typedef struct {
  Ir *ir;
  Users users;
  LIST(Port) list;
} Ports;

#define FOR_EACH_PORT(port, ports)                                                                 \
  for (Port *port = (ports)->list.items;                                                           \
       (port) && (port) < (ports)->list.items + (ports)->list.count; (port)++)

#define FOR_EACH_ACCESS(access, port)                                                              \
  for (const PortAccess *access = (port)->accesses.items;                                          \
       (access) && (access) < (port)->accesses.items + (port)->accesses.count; (access)++)

/* The execution model that all entry points have, or NO_MODEL. */
uint32_t common_model(const Ir *ir);

/* Whether a stage sees a variable as an array, with an element for each vertex or primitive. */
bool is_arrayed_port(const Ir *ir, uint32_t model, const Node *variable);

/* More than MOST_LOCATIONS if that is so, or if it is not known. */
uint32_t locations_taken(const Ir *ir, const Node *type);

/* `storage` is Input or Output. False if memory ran out, or the module has no common model or too
 * many ports. */
bool find_ports(Ports *ports, Ir *ir, uint32_t storage);

/* The type that a port's variable needs in order to hold another type. */
Node *port_pointer_type(Ir *ir, const Port *port, const Node *type);

static inline bool spans_overlap(SlotSpan a, SlotSpan b) {
  return a.components & b.components && a.first < b.first + b.count && b.first < a.first + a.count;
}

void add_span(Slots *slots, SlotSpan span);
bool has_any_of(const Slots *slots, SlotSpan span);

/* The components of its port that a load's users look at, as bits from 0. Its lane is known. */
uint32_t lanes_read(const Ports *ports, const Port *port, const PortAccess *load);

/* What one stage needs from the stage before it. */
typedef struct {
  Slots slots;
  uint32_t built_ins; /* a bit for each of OPTIONAL_BUILT_INS, by its number */
} Demand;

/* The built-in outputs that do nothing unless the next stage, or the rasterizer, reads them. */
enum {
  OPTIONAL_BUILT_INS =
      1 << BuiltIn_PointSize | 1 << BuiltIn_ClipDistance | 1 << BuiltIn_CullDistance
};

Demand demand_of(const Ports *inputs);

/* Removes the stores to outputs that meet no demand, and gives their number. */
uint32_t remove_undemanded_stores(const Ports *outputs, const Demand *demand);

#endif
