/* Matches the arguments of printf with its format, where that is a constant of the module. */
#include "validate/strict/core_walk.h"

#include "validate/strict/opencl_printf.def"

enum { FORMAT_WORD = 5, MOST_POINTER_STEPS = 4, MOST_CHAIN_WORDS = 8 };

/* Many calls may share a long format, so each is read once. */
typedef struct {
  IntMap starts;      /* by the id of a format: 1 more than the index of its first shape */
  LIST(Shape) shapes; /* what each conversion takes; a shape with no kinds ends a format */
} Formats;

/* The `count` of a shape that ends a format early, at a conversion that OpenCL does not define. */
enum { UNDEFINED_CONVERSION = 1 };

typedef struct {
  const Checker *c;
  Inst text; /* an OpConstantComposite of bytes */
  uint32_t word;
} Reader;

static char peek(const Reader *reader) {
  uint64_t byte = 0;
  if (reader->word < reader->text.count)
    int_constant(&reader->c->types, reader->text.words[reader->word], &byte);
  return (char)(byte < 128 ? byte : '?');
}

/* Takes the next character if it is one of `set`, and gives it or 0. */
static char take(Reader *reader, const char *set) {
  const char next = peek(reader);
  if (!next || !strchr(set, next)) return 0;
  reader->word++;
  return next;
}

static uint16_t take_number(Reader *reader) {
  uint16_t number = 0;
  for (char digit; (digit = take(reader, "0123456789"));)
    if (number < 1000) number = (uint16_t)(10 * number + digit - '0');
  return number;
}

/* The width that a length modifier stands for, or 0 if there is none. */
static uint16_t take_length(Reader *reader) {
  if (take(reader, "l")) return 64;
  if (!take(reader, "h")) return 0;
  return take(reader, "h") ? 8 : take(reader, "l") ? 32 : 16;
}

/* Reads what follows a percent sign. */
static Shape take_conversion(Reader *reader) {
  const Shape undefined = {0, 0, UNDEFINED_CONVERSION};
  while (take(reader, "-+ #0123456789.")) continue;
  const bool is_vector = take(reader, "v");
  const uint16_t count = take_number(reader), width = take_length(reader);
  if (is_vector ? !width || count < 2 : width == 32) return undefined;
  if (take(reader, "diouxX"))
    return is_vector ? (Shape){INT_VECTOR, width, count}
                     : (Shape){INT_SCALAR, width == 64 ? 64 : 32, 1};
  if (take(reader, "aAeEfFgG"))
    return is_vector ? (Shape){FLOAT_VECTOR, width, count} : (Shape){FLOAT_SCALAR, 0, 1};
  if (width) return undefined;
  if (take(reader, "c")) return (Shape){INT_SCALAR, 0, 1};
  return take(reader, "sp") ? (Shape){POINTER, 0, 0} : undefined;
}

static void read_format(Checker *c, Formats *formats, Inst text) {
  Reader reader = {c, text, 3};
  while (peek(&reader)) {
    if (!take(&reader, "%")) {
      reader.word++;
    } else if (!take(&reader, "%")) {
      const Shape shape = take_conversion(&reader);
      if (!LIST_ADD(c->arena, formats->shapes, shape) || !shape.kinds) return;
    }
  }
  LIST_ADD(c->arena, formats->shapes, (Shape){0, 0, 0});
}

/* The pointer that a cast or a chain of zeros starts from, or 0. */
static uint32_t same_address(const Checker *c, Inst inst) {
  const bool is_folded = inst.opcode == OpSpecConstantOp;
  const uint32_t opcode = is_folded ? inst.words[3] : inst.opcode, base = 3u + is_folded;
  if (inst.count <= base || inst.count > MOST_CHAIN_WORDS) return 0;
  if (opcode != OpBitcast && opcode != OpAccessChain && opcode != OpInBoundsAccessChain &&
      opcode != OpPtrAccessChain && opcode != OpInBoundsPtrAccessChain)
    return 0;
  for (uint32_t word = base + 1; word < inst.count; word++) {
    uint64_t index;
    if (!int_constant(&c->types, inst.words[word], &index) || index) return 0;
  }
  return inst.words[base];
}

/* The constant bytes that a pointer leads to, or no_inst. */
static Inst find_text(const Checker *c, uint32_t pointer) {
  Inst inst = inst_of(c->module, pointer);
  for (uint32_t i = 0; i < MOST_POINTER_STEPS && inst.opcode != OpVariable; i++)
    inst = inst_of(c->module, same_address(c, inst));
  if (inst.opcode != OpVariable || inst.count < 5 || inst.words[3] != StorageClass_UniformConstant)
    return no_inst(c->module);
  const Inst text = inst_of(c->module, inst.words[4]);
  return text.opcode == OpConstantComposite ? text : no_inst(c->module);
}

static void check_arguments(Checker *c, Inst inst, const Shape *shape) {
  uint32_t number = 1;
  for (; shape->kinds; shape++, number++) {
    const uint32_t word = FORMAT_WORD + number;
    if (word >= inst.count) {
      report(c, inst, RULE_OPENCL_PRINTF, "conversion %u of the format has no argument", number);
      return;
    }
    if (has_shape(operand_type(c, inst, word), *shape)) continue;
    report(c, inst, RULE_OPENCL_PRINTF,
           "conversion %u of the format does not print %T, the type of %I", number,
           operand_type(c, inst, word), inst.words[word]);
    if (shape->width)
      note(c, no_inst(c->module), "it takes %K, with %u times %u bits", shape->kinds,
           (uint32_t)shape->count, (uint32_t)shape->width);
    else
      note(c, no_inst(c->module), "it takes %K", shape->kinds);
    return;
  }
  if (shape->count == UNDEFINED_CONVERSION)
    report(c, inst, RULE_OPENCL_PRINTF, "conversion %u of the format is not one that %s defines",
           number, c->env->name);
}

static void visit(Checker *c, Inst inst) {
  static const char key = 0;
  if (inst.opcode != OpExtInst || inst.count <= FORMAT_WORD || inst.words[4] != OpenCL_printf ||
      def_of(c->module, inst.words[2])->ext_set != SPVK_SET_OpenCL)
    return;
  const Inst text = find_text(c, inst.words[FORMAT_WORD]);
  Formats *formats = text.at ? kept_state(c, &key, sizeof *formats) : NULL;
  uint32_t *start = formats ? int_map_at(c->arena, &formats->starts, text.words[2]) : NULL;
  if (!start) return;
  if (!*start) {
    *start = formats->shapes.count + 1;
    read_format(c, formats, text);
  }
  if (!c->arena->failed) check_arguments(c, inst, formats->shapes.items + *start - 1);
}

void check_opencl_formats(Checker *c) {
  if (c->opencl) walk_sound_instructions(c, visit);
}
