/* The library's own limits. docs/limits.md repeats them. Those that the SPIR-V specification sets
 * are validator options. */
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

enum {
  /* Keeps every offset and count well inside 32 bits. */
  LIMIT_INPUT_BYTES = 1 << 30,
  /* Groups multiply decorations by targets; this bounds the product, beyond one for each word. */
  LIMIT_GROUP_DECORATIONS = 1 << 18,
  /* A disassembly may take this many bytes, and this many more for each byte of its module. */
  LIMIT_TEXT_BYTES = 64 << 20,
  LIMIT_TEXT_PER_BYTE = 256,
  /* All the names in a disassembly. One name may be part of many, so they can outgrow the module.
   */
  LIMIT_NAME_BYTES = 4 << 20,
  LIMIT_NAME_BYTES_PER_WORD = 8,
  /* The assembler stops after this many errors. */
  LIMIT_TEXT_ERRORS = 100,
  /* Errors in one report, and as many warnings, beyond one for each KiB of the module. */
  LIMIT_FINDINGS = 1 << 12,
  /* Parts of composites that folding may make, beyond one for every four words. */
  LIMIT_FOLDED_PARTS = 1 << 17,
  /* Members, variables and uses that reflection may list, beyond one for every four words. */
  LIMIT_REFLECTED_ITEMS = 1 << 16,
  LIMIT_REFLECTED_DEPTH = 256,
  /* Bytes that the lines about one side of an interface diff may take, beyond one for each word. */
  LIMIT_INTERFACE_BYTES = 1 << 20,
  /* Nodes and edges of the graph that lint builds, beyond three for each word. */
  LIMIT_LINT_STEPS = 1 << 18,
  /* Bytes of source files and their names, repeats included, beyond four for each byte. */
  LIMIT_SOURCE_BYTES = 8 << 20,
  /* Instructions that inlining may make, and this many more for each of the input's. */
  LIMIT_INLINING = 1 << 12,
  LIMIT_INLINING_PER_INSTRUCTION = 8,
  /* The same for unrolling. The optimizer's other budgets are multiples of this one. */
  LIMIT_GROWTH = 1 << 16,
  LIMIT_GROWTH_PER_INSTRUCTION = 4,
  /* What legalization adds to both. */
  LIMIT_LEGALIZING = 1 << 21,
  /* Instructions that an edit of resources may make, and this many more for each of the input's. */
  LIMIT_EDITING = 1 << 17,
  LIMIT_EDITING_PER_INSTRUCTION = 4,
  /* A variable that an edit makes from another gets no name that would be longer. */
  LIMIT_MADE_NAME = 256,
  /* Steps that following the entry points may take in the check against a device, and how many more
   * for each word. */
  LIMIT_SURVEY_STEPS = 1 << 22,
  LIMIT_SURVEY_STEPS_PER_WORD = 32,
  /* Longer names, and deeper or wider types, are cut short in messages. */
  LIMIT_SHOWN_NAME = 96,
  LIMIT_SHOWN_ID = 272, /* any name that a disassembly gives fits */
  LIMIT_SHOWN_LINE = 400,
  LIMIT_SHOWN_TYPE_DEPTH = 4,
  /* Ids that one finding lists, and steps that it shows of a path. */
  LIMIT_FINDING_IDS = 32,
  LIMIT_SHOWN_STEPS = 8
};

#endif
