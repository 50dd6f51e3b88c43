/* A module's bytes as words, and an instruction as a view of them. */
#ifndef BINARY_WORDS_H
#define BINARY_WORDS_H

#include "base/arena.h"
#include "grammar/grammar.h"
#include "spvkit/parse.h"

typedef struct {
  const uint32_t *words; /* in the host's byte order, header included */
  const char *bytes;     /* the same words, lowest byte first: the order in which strings read */
  uint32_t count;
  spvk_header header;
} Binary;

/* An instruction. Words are numbered as in the specification: word 0 holds the opcode. */
typedef struct {
  const uint32_t *words;
  uint32_t at; /* its offset in the module, which is also its identity; 0 for no instruction */
  uint16_t opcode;
  uint16_t count;
} Inst;

/* How far ahead of a pass its input is asked for. A module that has waited in memory is far from
 * the cache, and most are too short for the processor's own prefetching to get going. */
enum { PREFETCHED_BYTES = 768 };

/* A compiler drops a call that only prefetches, so this has to be inlined. */
static ALWAYS_INLINE void prefetch_start(const void *data) {
  enum { CACHE_LINE = 64 };
  for (size_t at = 0; at < PREFETCHED_BYTES; at += CACHE_LINE) PREFETCH(data, at);
}

/* Checks the size and the magic number, and borrows `data` unless it must swap or align it. */
spvk_status binary_open(Binary *binary, Arena *arena, const void *data, size_t size,
                        spvk_error *error);

static ALWAYS_INLINE Inst binary_inst(const Binary *binary, uint32_t at) {
  const uint32_t *words = binary->words + at;
  return (Inst){words, at, (uint16_t)words[0], (uint16_t)(words[0] >> 16)};
}

/* The string that starts at a word of a decoded instruction. */
static inline const char *binary_string(const Binary *binary, Inst inst, uint32_t word) {
  return binary->bytes + 4 * ((size_t)inst.at + word);
}

/* How many words a string takes, with its terminator. */
static inline uint32_t string_words(const char *string) {
  return (uint32_t)(strlen(string) / 4 + 1);
}

typedef struct {
  uint32_t number; /* of the instruction, from 1 */
  uint32_t at;
  uint32_t word; /* in the instruction */
} ErrorPlace;

#define NO_PLACE ((ErrorPlace){0, 0, 0})

/* The place of the word at `at`. It walks the module, so it is for errors only. */
ErrorPlace binary_place(const Binary *binary, uint32_t at);

/* Fills in an error, if there is one to fill, and returns SPVK_INVALID. The format takes %u for a
 * uint32_t, %x for one in hexadecimal, and %s. */
COLD spvk_status set_error(spvk_error *error, spvk_cause cause, ErrorPlace place,
                           const char *format, ...);

#endif
