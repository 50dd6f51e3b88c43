/* Control flow as Graphviz DOT. A block's node is named after its label, as in b12. */
#include "analysis/constructs.h"
#include "base/limits.h"
#include "base/text.h"
#include "module/handle.h"
#include "report/message.h"
#include "spvkit/cfg.h"
#include "text/instruction_text.h"

/* Indenting further would make the text grow with the square of the depth. */
enum { MOST_INDENT = 16 };

/* What lies directly in a construct, as linked lists that end in 0. */
typedef struct {
  uint32_t first_child, next_sibling, first_node;
} Contents;

typedef struct {
  const Module *module;
  Arena *arena;
  Subject subject;
  uint32_t flags;
  Text text;
  Text phrase; /* on its way into a quoted string */
  Text printable;
  uint32_t depth;
  Cfg cfg;
  Dominators tree;
  Constructs constructs;
  Scratch contents_memory, next_node_memory;
  Contents *contents;
  uint32_t *next_node;
} Drawing;

static void start_line(Drawing *d, const char *start) {
  text_drain_some(&d->text);
  text_add_repeated(&d->text, ' ', (size_t)2 * (d->depth < MOST_INDENT ? d->depth : MOST_INDENT));
  text_add(&d->text, start);
}

/* Moves the phrase into a quoted string. */
static void add_phrase(Drawing *d) {
  d->printable.length = 0;
  text_add_printable(&d->printable, text_string(&d->phrase), d->phrase.length, LIMIT_SHOWN_LINE);
  d->phrase.length = 0;
  for (const char *next = text_string(&d->printable); *next; next++) {
    if (*next == '"' || *next == '\\') text_add_char(&d->text, '\\');
    text_add_char(&d->text, *next);
    if (*next == '&') text_add(&d->text, "amp;");
  }
}

static void name_id(void *subject, Text *text, uint32_t id) { add_id(text, subject, id); }

static uint32_t label_of(const Drawing *d, uint32_t node) {
  return inst_at(d->module, cfg_block(&d->cfg, d->module, node)->label).words[1];
}

static void add_node_name(Drawing *d, uint32_t node) {
  text_add_char(&d->text, 'b');
  text_add_unsigned(&d->text, label_of(d, node));
}

/* Each line is a string of its own, since Graphviz limits their length. */
static void add_instructions(Drawing *d, const Block *block) {
  const Span span = {block->label, block->terminator + 1};
  FOR_EACH_INST(inst, d->module, span) {
    if (inst.at == block->label) continue;
    text_drain_some(&d->text);
    text_add(&d->text, "\\l\" + \"  ");
    text_add_instruction(&d->phrase, d->module, inst, (IdNamer){name_id, &d->subject});
    add_phrase(d);
  }
  text_add(&d->text, "\\l");
}

static void draw_block(Drawing *d, uint32_t node) {
  const CfgNode *block = &d->cfg.nodes[node];
  start_line(d, "");
  add_node_name(d, node);
  text_add(&d->text, " [label=\"");
  add_id(&d->phrase, &d->subject, label_of(d, node));
  add_phrase(d);
  if (d->flags & SPVK_CFG_INSTRUCTIONS) {
    add_instructions(d, cfg_block(&d->cfg, d->module, node));
  } else if (block->first_out == block->end_out) {
    text_add(&d->text, "\\n");
    text_add(&d->text, opcode_name(block->terminator));
  }
  text_add_char(&d->text, '"');
  if (node == ENTRY_NODE) text_add(&d->text, ", penwidth=2");
  if (!is_reached(&d->tree, node)) text_add(&d->text, ", color=gray60, fontcolor=gray40");
  text_add(&d->text, "];\n");
}

/* As it is asked for: the module's own name is not made to fit assembly. */
static void add_function_name(Drawing *d, uint32_t id) {
  const char *name = d->subject.assembly ? NULL : name_of(&d->subject.names, id);
  if (!name || !*name) {
    add_id(&d->phrase, &d->subject, id);
    return;
  }
  text_add_char(&d->phrase, '%');
  text_add_printable(&d->phrase, name, strlen(name), LIMIT_SHOWN_NAME);
}

static void open_box(Drawing *d, uint32_t function_id, uint32_t construct, ConstructKind kind) {
  static const char fills[][8] = {/* by ConstructKind */
                                  "#ffffff", "#e4eefa", "#efe6f8", "#f9f5fc", "#fcebd5", "#e2f3df"};
  start_line(d, "subgraph cluster_");
  text_add_unsigned(&d->text, function_id);
  text_add_char(&d->text, '_');
  text_add_unsigned(&d->text, construct);
  text_add(&d->text, " {\n");
  d->depth++;
  start_line(d, "label=\"");
  text_add(&d->text, construct_kind_name(kind));
  if (!construct) {
    text_add_char(&d->phrase, ' ');
    add_function_name(d, function_id);
    add_phrase(d);
  }
  text_add(&d->text, "\"; fillcolor=\"");
  text_add(&d->text, fills[kind]);
  text_add(&d->text, "\";\n");
}

static void close_box(Drawing *d) {
  d->depth--;
  start_line(d, "}\n");
}

static bool list_contents(Drawing *d) {
  const Constructs *constructs = &d->constructs;
  d->contents = SCRATCH_RAW(d->arena, &d->contents_memory, Contents, constructs->count);
  d->next_node = SCRATCH_RAW(d->arena, &d->next_node_memory, uint32_t, (size_t)d->cfg.count + 1);
  if (!d->contents || !d->next_node) return false;
  memset(d->contents, 0, constructs->count * sizeof(Contents));
  for (uint32_t construct = constructs->count - 1; construct; construct--) {
    Contents *parent = &d->contents[constructs->all[construct].parent];
    d->contents[construct].next_sibling = parent->first_child;
    parent->first_child = construct;
  }
  for (uint32_t node = d->cfg.count; node; node--) {
    Contents *holder = &d->contents[constructs->nesting[node].innermost];
    d->next_node[node] = holder->first_node;
    holder->first_node = node;
  }
  return true;
}

/* Walks the tree of constructs by its links, so depth costs no stack. */
static void draw_constructs(Drawing *d, uint32_t function_id) {
  for (uint32_t construct = 0;;) {
    open_box(d, function_id, construct, d->constructs.all[construct].kind);
    for (uint32_t node = d->contents[construct].first_node; node; node = d->next_node[node])
      draw_block(d, node);
    uint32_t next = d->contents[construct].first_child;
    for (; !next; construct = d->constructs.all[construct].parent) {
      close_box(d);
      if (!construct) return;
      next = d->contents[construct].next_sibling;
    }
    construct = next;
  }
}

/* Leaves the edge's attributes open. */
static void start_edge(Drawing *d, uint32_t from, uint32_t to) {
  start_line(d, "");
  add_node_name(d, from);
  text_add(&d->text, " -> ");
  add_node_name(d, to);
}

static void add_case_value(Drawing *d, Inst inst, uint32_t word, uint32_t word_count) {
  const Type *selector = type_of(d->subject.types, inst.words[1]);
  uint64_t bits = inst.words[word];
  if (word_count > 1) bits |= (uint64_t)inst.words[word + 1] << 32;
  if (selector->kind == SINT_SCALAR)
    text_add_signed(&d->text, word_count > 1 ? (int64_t)bits : (int32_t)bits);
  else
    text_add_unsigned(&d->text, bits);
}

/* `word` holds the target. A case's value takes the `value_words` before it. */
static void draw_branch(Drawing *d, uint32_t from, Inst inst, uint32_t word, const char *label,
                        uint32_t value_words) {
  const uint32_t to = cfg_node_of(&d->cfg, d->module, inst.words[word]);
  if (!to) return;
  start_edge(d, from, to);
  text_add(&d->text, " [label=\"");
  text_add(&d->text, label);
  if (value_words) add_case_value(d, inst, word - value_words, value_words);
  const bool is_back =
      is_reached(&d->tree, from) && leads_back(&d->tree, &(const CfgEdge){.from = from, .to = to});
  text_add(&d->text, is_back ? "\", color=\"#c05a00\", constraint=false];\n" : "\"];\n");
}

static void draw_declared_edge(Drawing *d, uint32_t from, uint32_t to, const char *style) {
  if (!to || to == from) return;
  start_edge(d, from, to);
  text_add(&d->text, " [color=gray55, arrowhead=empty, style=");
  text_add(&d->text, style);
  text_add(&d->text, "];\n");
}

static void draw_edges(Drawing *d, uint32_t node) {
  const Inst inst = inst_at(d->module, cfg_block(&d->cfg, d->module, node)->terminator);
  if (inst.opcode == OpBranch) {
    draw_branch(d, node, inst, 1, "", 0);
  } else if (inst.opcode == OpBranchConditional) {
    draw_branch(d, node, inst, 2, "true", 0);
    draw_branch(d, node, inst, 3, "false", 0);
  } else if (inst.opcode == OpSwitch) {
    const uint32_t stride = switch_stride(d->module, inst);
    for (uint32_t word = 2; word < inst.count; word += stride)
      draw_branch(d, node, inst, word, word == 2 ? "default" : "", word == 2 ? 0 : stride - 1);
  }
  draw_declared_edge(d, node, d->cfg.nodes[node].merge, "dashed");
  draw_declared_edge(d, node, d->cfg.nodes[node].continue_target, "dotted");
}

/* Graphviz leaves out a box with nothing in it. */
static void draw_declaration(Drawing *d, uint32_t function_id) {
  open_box(d, function_id, 0, CONSTRUCT_FUNCTION);
  start_line(d, "f");
  text_add_unsigned(&d->text, function_id);
  text_add(&d->text, " [label=\"no body\", shape=plaintext];\n");
  close_box(d);
}

/* False if the function has no sound graph, or if memory ran out. */
static void draw_function(Drawing *d, uint32_t index) {
  const Function *function = &d->module->functions.items[index];
  if (!function->block_count) {
    draw_declaration(d, function->id);
    return;
  }
  if (!cfg_build(&d->cfg, d->arena, d->module, index) ||
      !dominators_build(&d->tree, d->arena, &d->cfg, STRUCTURED_PATHS) ||
      !constructs_build(&d->constructs, d->arena, &d->cfg, &d->tree) || !list_contents(d))
    return;
  draw_constructs(d, function->id);
  for (uint32_t node = ENTRY_NODE; node <= d->cfg.count; node++) draw_edges(d, node);
}

/* An assembly's own spelling of an id hides its number. */
static bool is_called(Drawing *d, const Function *function, const char *wanted) {
  for (uint32_t entry = function->first_entry_point; entry;
       entry = d->module->entry_points.items[entry - 1].next)
    if (strcmp(d->module->entry_points.items[entry - 1].name, wanted) == 0) return true;
  wanted += *wanted == '%';
  const size_t length = strlen(wanted);
  const char *name = name_of(&d->subject.names, function->id);
  if (name && strncmp(name, wanted, length) == 0 && (!name[length] || name[length] == '('))
    return true;
  size_t spelt_length = 0;
  const char *spelt = d->subject.assembly
                          ? spvk_assembly_id_name(d->subject.assembly, function->id, &spelt_length)
                          : NULL;
  if (spelt) return spelt_length == length && memcmp(spelt, wanted, length) == 0;
  text_add_unsigned(&d->phrase, function->id);
  const bool is_its_number = strcmp(text_string(&d->phrase), wanted) == 0;
  d->phrase.length = 0;
  return is_its_number;
}

/* Comes first, so that a refusal writes nothing. */
static spvk_status check_functions(Drawing *d, const char *wanted, spvk_error *error) {
  const Module *module = d->module;
  bool found = !wanted;
  for (uint32_t i = 1; i < module->functions.count; i++) {
    const Function *function = &module->functions.items[i];
    if (wanted && !is_called(d, function, wanted)) continue;
    found = true;
    if (function->block_count && !cfg_build(&d->cfg, d->arena, module, i))
      return set_error(error, SPVK_CAUSE_CONTENT,
                       binary_place(&module->binary, function->span.begin),
                       "function %u has a block with no terminator, a misplaced merge instruction "
                       "or a target that is none of its blocks",
                       function->id);
  }
  if (found) return SPVK_OK;
  set_error(error, SPVK_CAUSE_NONE, NO_PLACE, "no function has that name or id");
  return SPVK_BAD_ARGUMENT;
}

static void draw_module(Drawing *d, const char *wanted) {
  text_add(&d->text,
           "digraph {\n"
           "  graph [fontname=Helvetica, fontsize=11, labeljust=l, style=filled, color=gray50];\n"
           "  node [fontname=Courier, fontsize=11, shape=box, style=filled, fillcolor=white];\n"
           "  edge [fontname=Helvetica, fontsize=10];\n");
  for (uint32_t i = 1; i < d->module->functions.count && !d->arena->failed; i++)
    if (!wanted || is_called(d, &d->module->functions.items[i], wanted)) draw_function(d, i);
  text_add(&d->text, "}\n");
}

spvk_status spvk_write_cfg(const spvk_module *module, const spvk_assembly *assembly,
                           const char *function, uint32_t flags, spvk_writer writer, void *user,
                           spvk_error *error) {
  if (flags & ~(uint32_t)SPVK_CFG_INSTRUCTIONS) {
    set_error(error, SPVK_CAUSE_NONE, NO_PLACE, "a flag is unknown");
    return SPVK_BAD_ARGUMENT;
  }
  Arena arena;
  arena_init(&arena, &module->arena.allocator, NULL);
  Types types;
  Drawing drawing = {.module = &module->index,
                     .arena = &arena,
                     .subject = {.module = &module->index,
                                 .types = &types,
                                 .scratch = &arena,
                                 .names = module->names,
                                 .assembly = assembly},
                     .flags = flags,
                     .text = {.arena = &arena, .drain = writer, .user = user},
                     .phrase = text_in(&arena),
                     .printable = text_in(&arena),
                     .depth = 1};
  spvk_status status = types_build(&types, &arena, &module->index)
                           ? check_functions(&drawing, function, error)
                           : SPVK_OUT_OF_MEMORY;
  if (status == SPVK_OK) draw_module(&drawing, function);
  if (arena.failed) status = SPVK_OUT_OF_MEMORY;
  if (status == SPVK_OK) status = text_drain_all(&drawing.text);
  arena_release(&arena);
  return status;
}
