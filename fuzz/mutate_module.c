/* A mutator that keeps instructions whole, so that most of its output gets past the parser. */
#include "check.h"
#include "fuzz.h"

enum { MOST_WORDS = 1 << 16, MOST_NEW_WORDS = 64, BOUND_WORD = 3 };

typedef struct {
  uint32_t words[MOST_WORDS], starts[MOST_WORDS + 1];
  uint32_t count, room, instruction_count; /* the first two in words */
  uint64_t random;
} Mutant;

static uint32_t below(Mutant *m, uint32_t limit) {
  return limit ? random_below(&m->random, limit) : 0;
}
static uint32_t length_at(const Mutant *m, uint32_t start) { return m->words[start] >> 16; }
static uint32_t opcode_at(const Mutant *m, uint32_t start) { return m->words[start] & 0xFFFF; }
static uint32_t pick(Mutant *m) { return m->starts[below(m, m->instruction_count)]; }

/* False unless the words are a header and at least one whole instruction. */
static bool find_starts(Mutant *m) {
  uint32_t at = SPVK_HEADER_WORDS;
  for (m->instruction_count = 0; at < m->count && length_at(m, at); at += length_at(m, at))
    m->starts[m->instruction_count++] = at;
  return m->instruction_count && at == m->count && m->words[0] == SPVK_MAGIC;
}

static bool load(Mutant *m, const uint8_t *data, size_t size, size_t max_size, unsigned seed) {
  m->random = seed;
  m->room = max_size / 4 < MOST_WORDS ? (uint32_t)(max_size / 4) : MOST_WORDS;
  m->count = (uint32_t)(size / 4);
  if (m->count > m->room) return false;
  memcpy(m->words, data, 4 * (size_t)m->count);
  return find_starts(m);
}

/* `added` must not point into the mutant. False if there is no room. */
static bool splice(Mutant *m, uint32_t at, uint32_t removed, const uint32_t *added,
                   uint32_t count) {
  if (m->count - removed + count > m->room) return false;
  memmove(m->words + at + count, m->words + at + removed, 4 * (size_t)(m->count - at - removed));
  if (count) memcpy(m->words + at, added, 4 * (size_t)count);
  m->count = m->count - removed + count;
  return true;
}

/* The word that holds an instruction's result id, or 0. */
static uint32_t result_word(const Mutant *m, uint32_t start) {
  const spvk_symbol *symbol = spvk_opcode_by_value(opcode_at(m, start));
  spvk_operand_kind kind;
  for (uint32_t i = 0; symbol && i < 2 && i + 1 < length_at(m, start); i++)
    if (spvk_symbol_operand(symbol, i, &kind, NULL, NULL) && kind == SPVK_KIND_IdResult)
      return start + 1 + i;
  return 0;
}

/* The result of an instruction with an opcode in a range, if a few tries find one. */
static uint32_t some_id(Mutant *m, uint32_t first_opcode, uint32_t last_opcode) {
  for (int tries = 0; tries < 24; tries++) {
    const uint32_t start = pick(m), opcode = opcode_at(m, start);
    const uint32_t word =
        opcode >= first_opcode && opcode <= last_opcode ? result_word(m, start) : 0;
    if (word) return m->words[word];
  }
  return 1 + below(m, m->words[BOUND_WORD]);
}

static uint32_t some_number(Mutant *m) {
  static const uint32_t edges[] = {8,   16,     32,      64,         255,        256,
                                   512, 0xFFFF, 0x10000, 0x7FFFFFFF, 0x80000000, UINT32_MAX};
  if (below(m, 2)) return below(m, 6);
  return below(m, 2) ? edges[below(m, sizeof edges / sizeof *edges)] : 1u << below(m, 32);
}

/* An opcode or an enumerant. The grammar's values are small, or from 4096 up, or single bits. */
static const spvk_symbol *some_symbol(Mutant *m, const spvk_operand_kind *kind) {
  const uint32_t family = below(m, 3);
  for (int tries = 0; tries < 200; tries++) {
    const uint32_t value = family       ? below(m, kind ? 4u << below(m, 6) : 420)
                           : tries % 16 ? 4096 + below(m, 2600)
                                        : 1u << below(m, 20);
    const spvk_symbol *symbol =
        kind ? spvk_enumerant_by_value(*kind, value) : spvk_opcode_by_value(value);
    if (symbol) return symbol;
  }
  return NULL;
}

/* Appends operands as the grammar lists them, and gives the new count. */
static uint32_t invent_operands(Mutant *m, const spvk_symbol *symbol, uint32_t *words,
                                uint32_t count) {
  spvk_operand_kind kind;
  spvk_quantifier quantifier;
  for (size_t i = 0; spvk_symbol_operand(symbol, i, &kind, &quantifier, NULL); i++) {
    const char *name = spvk_operand_kind_name(kind);
    uint32_t repeats = quantifier == SPVK_ONE ? 1 : below(m, quantifier == SPVK_OPTIONAL ? 2 : 5);
    if (strncmp(name, "Pair", 4) == 0) repeats *= 2;
    for (; repeats && count < MOST_NEW_WORDS; repeats--) {
      const spvk_symbol *enumerant;
      if (kind == SPVK_KIND_IdResult) {
        words[count++] = m->words[BOUND_WORD]++;
      } else if (kind == SPVK_KIND_IdResultType) {
        words[count++] = some_id(m, SPVK_OpTypeVoid, SPVK_OpTypePipe);
      } else if (strstr(name, "Id")) {
        words[count++] = some_id(m, 0, UINT16_MAX);
      } else if (!strstr(name, "Literal") && (enumerant = some_symbol(m, &kind))) {
        words[count] = spvk_symbol_value(enumerant);
        count = invent_operands(m, enumerant, words, count + 1);
      } else {
        words[count++] = some_number(m) & (kind == SPVK_KIND_LiteralString ? 0xFF : UINT32_MAX);
      }
    }
  }
  return count;
}

static void invent_at(Mutant *m, uint32_t at, const spvk_symbol *opcode) {
  uint32_t words[MOST_NEW_WORDS];
  if (!opcode) return;
  const uint32_t count = invent_operands(m, opcode, words, 1);
  words[0] = count << 16 | spvk_symbol_value(opcode);
  splice(m, at, 0, words, count);
}

static void invent(Mutant *m, uint32_t start) { invent_at(m, start, some_symbol(m, NULL)); }

static void invent_sibling(Mutant *m, uint32_t start) {
  invent_at(m, start, spvk_opcode_by_value(opcode_at(m, start)));
}

static void drop(Mutant *m, uint32_t start) { splice(m, start, length_at(m, start), NULL, 0); }

static void move(Mutant *m, uint32_t start) {
  uint32_t words[MOST_NEW_WORDS];
  const uint32_t length = length_at(m, start), to = pick(m);
  if (length > MOST_NEW_WORDS) return;
  memcpy(words, m->words + start, 4 * (size_t)length);
  drop(m, start);
  splice(m, to > start ? to - length : to, 0, words, length);
}

static void duplicate(Mutant *m, uint32_t start) {
  uint32_t words[MOST_NEW_WORDS];
  const uint32_t length = length_at(m, start), result = result_word(m, start);
  if (length > MOST_NEW_WORDS) return;
  memcpy(words, m->words + start, 4 * (size_t)length);
  if (result) words[result - start] = m->words[BOUND_WORD]++;
  splice(m, below(m, 4) ? start + length : pick(m), 0, words, length);
}

/* Some operand's word, the result id aside, or else the bound. */
static uint32_t *some_operand(Mutant *m, uint32_t start) {
  const uint32_t word = start + 1 + below(m, length_at(m, start) - 1);
  const bool exists = length_at(m, start) > 1 && word != result_word(m, start);
  static uint32_t nowhere;
  return exists ? &m->words[word] : below(m, 16) ? &nowhere : &m->words[BOUND_WORD];
}

static void use_any_id(Mutant *m, uint32_t start) {
  *some_operand(m, start) = some_id(m, 0, UINT16_MAX);
}

/* An id from the same sort of instruction leaves a module valid more often than any other. */
static void use_like_id(Mutant *m, uint32_t start) {
  uint32_t *word = some_operand(m, start);
  for (uint32_t i = 0; i < m->instruction_count; i++) {
    const uint32_t at = m->starts[i], opcode = opcode_at(m, at);
    const bool may_define =
        length_at(m, at) > 1 &&
        (m->words[at + 1] == *word || (length_at(m, at) > 2 && m->words[at + 2] == *word));
    if (!may_define || !result_word(m, at) || m->words[result_word(m, at)] != *word) continue;
    const uint32_t spread = 3 * below(m, 2);
    *word = some_id(m, opcode - spread, opcode + spread);
    return;
  }
}

static void use_number(Mutant *m, uint32_t start) { *some_operand(m, start) = some_number(m); }
static void nudge(Mutant *m, uint32_t start) { *some_operand(m, start) += below(m, 9) - 4; }

static void change_opcode(Mutant *m, uint32_t start) {
  const spvk_symbol *symbol = below(m, 2)
                                  ? spvk_opcode_by_value(opcode_at(m, start) + below(m, 13) - 6)
                                  : some_symbol(m, NULL);
  if (symbol) m->words[start] = length_at(m, start) << 16 | spvk_symbol_value(symbol);
}

static void lengthen(Mutant *m, uint32_t start) {
  const uint32_t word = below(m, 2) ? some_id(m, 0, UINT16_MAX) : some_number(m);
  if (splice(m, start + length_at(m, start), 0, &word, 1)) m->words[start] += 1 << 16;
}

static void shorten(Mutant *m, uint32_t start) {
  if (length_at(m, start) > 1 && splice(m, start + length_at(m, start) - 1, 1, NULL, 0))
    m->words[start] -= 1 << 16;
}

static void scramble(Mutant *m, uint32_t start) {
  const size_t size = 4 * (size_t)(length_at(m, start) - 1);
  if (size) LLVMFuzzerMutate((uint8_t *)(m->words + start + 1), size, size);
}

static void change_settings(Mutant *m, uint32_t start) {
  (void)start;
  uint32_t *settings = &m->words[SETTINGS_WORD];
  switch (below(m, 8)) {
  case 0: m->words[1] = SPVK_SPIRV_VERSION(1, below(m, 7)); break;
  case 1: *settings ^= below(m, 1 << ENV_BITS); break;
  case 2: *settings = (*settings & 0xFFFFFF) | below(m, 1u << below(m, 9)) << 24; break;
  case 3: *settings &= 0xFFFFFF; break;
  default: *settings ^= 1u << (ENV_BITS + below(m, FLAG_BITS + CHOICE_BITS));
  }
}

/* Those that are listed twice run twice as often. */
static void (*const mutations[])(Mutant *, uint32_t start) = {
    invent,     invent_sibling, drop,          move,        duplicate,       use_any_id,
    use_any_id, use_like_id,    use_like_id,   use_like_id, use_number,      nudge,
    lengthen,   shorten,        change_opcode, scramble,    change_settings, change_settings};

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
  static Mutant m;
  if (!load(&m, data, size, max_size, seed) || !below(&m, 40))
    return LLVMFuzzerMutate(data, size, max_size);
  do mutations[below(&m, sizeof mutations / sizeof *mutations)](&m, pick(&m));
  while (!below(&m, 4) && find_starts(&m));
  memcpy(data, m.words, 4 * (size_t)m.count);
  return 4 * (size_t)m.count;
}

/* Copies one instruction of the second module into the first, beside its like if there is one. */
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t max_size, unsigned seed) {
  static Mutant m, donor;
  if (!load(&m, first, first_size, max_size, seed) ||
      !load(&donor, second, second_size, max_size, ~seed))
    return 0;
  const uint32_t from = pick(&donor), result = result_word(&donor, from);
  uint32_t to = pick(&m);
  for (int tries = 0; tries < 32 && opcode_at(&m, to) != opcode_at(&donor, from); tries++)
    to = pick(&m);
  if (result) donor.words[result] = m.words[BOUND_WORD]++;
  splice(&m, to, 0, donor.words + from, length_at(&donor, from));
  memcpy(out, m.words, 4 * (size_t)m.count);
  return 4 * (size_t)m.count;
}
