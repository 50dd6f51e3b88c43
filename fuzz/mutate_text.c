/* A mutator for assembly, which trades whole tokens and lines as well as bytes. */
#include "check.h"
#include "fuzz.h"

enum { MOST_PIECE = 256 };

typedef struct {
  size_t start, length;
} Piece;

static const char *const odd_tokens[] = {"!0x10001",
                                         "!4294967296",
                                         "-0x1p-1074",
                                         "0x1.8p+128",
                                         "1e-400",
                                         "1e99999999999",
                                         "65520.0",
                                         "-2147483649",
                                         "%4294967295",
                                         "%0",
                                         "\"\\",
                                         "\"\xF0\x9F\"",
                                         "None|None",
                                         "OpUnknown(1, 2)",
                                         "18446744073709551616",
                                         "=",
                                         "\r\n",
                                         "; Version: 1.3\n"};

/* The run of bytes around a random one that holds none of the separators. */
static Piece some_piece(const uint8_t *data, size_t size, const char *separators,
                        uint64_t *random) {
  size_t start = random_below(random, (uint32_t)size), end = start;
  while (start && end - start < MOST_PIECE / 2 && !strchr(separators, data[start - 1])) start--;
  while (end < size && end - start < MOST_PIECE && !strchr(separators, data[end])) end++;
  return (Piece){start, end - start};
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
  uint64_t random = seed;
  if (!size || !random_below(&random, 4)) return LLVMFuzzerMutate(data, size, max_size);
  const char *separators = random_below(&random, 4) ? " \n" : "\n";
  const Piece old = some_piece(data, size, separators, &random);
  const uint32_t choice = random_below(&random, 4);
  Piece source = choice ? some_piece(data, size, separators, &random) : old;
  uint8_t fresh[MOST_PIECE];
  memcpy(fresh, data + source.start, source.length);
  if (choice == 0 && source.length) {
    source.length = LLVMFuzzerMutate(fresh, source.length, MOST_PIECE);
  } else if (choice == 1) {
    const char *token = odd_tokens[random_below(&random, sizeof odd_tokens / sizeof *odd_tokens)];
    source.length = strlen(token);
    memcpy(fresh, token, source.length);
  }
  if (size - old.length + source.length > max_size) return size;
  memmove(data + old.start + source.length, data + old.start + old.length,
          size - old.start - old.length);
  memcpy(data + old.start, fresh, source.length);
  return size - old.length + source.length;
}
