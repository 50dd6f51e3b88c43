/* Numbers and strings as words. */
#include "text/assembler/assembler.h"

static COLD bool fail_number(Assembler *as, Token token, NumberType type, NumberStatus status) {
  const char *kind = type.kind == SPVK_NUMBER_UNSIGNED ? "unsigned integer"
                     : type.kind == SPVK_NUMBER_SIGNED ? "signed integer"
                     : type.encoding == SPVK_ENCODING_IEEE
                         ? "float"
                         : enumerant_name(SPVK_KIND_FPEncoding, type.encoding);
  static const char *const formats[] = {
      [NUMBER_MALFORMED] = "expected a literal of type %u-bit %s, but found %t",
      [NUMBER_OUT_OF_RANGE] = "%t is outside the range of type %u-bit %s",
      [NUMBER_INEXACT] = "type %u-bit %s cannot hold %t exactly",
      [NUMBER_UNSUPPORTED] = "type %u-bit %s has no literals; write each of its words as !WORD"};
  return fail_at(as, token, formats[status], type.width, kind);
}

bool assemble_number(Assembler *as, Token token, NumberType type) {
  uint64_t bits = 0;
  const NumberStatus status = type.kind == SPVK_NUMBER_FLOAT
                                  ? read_float(token.start, token.end, type, &bits)
                                  : read_integer(token.start, token.end, type, &bits);
  if (status != NUMBER_OK) return fail_number(as, token, type, status);
  return add_word(as, (uint32_t)bits) && (type.width <= 32 || add_word(as, (uint32_t)(bits >> 32)));
}

bool assemble_string(Assembler *as, Token token) {
  if (*token.start != '"') return fail_at(as, token, "expected a string in quotes, but found %t");
  if (token_length(token) < 2 || token.end[-1] != '"')
    return fail_at(as, token, "the string %t does not end in a quote");
  const char *at = token.start + 1, *end = token.end - 1;
  const char *escape = memchr(at, '\\', (size_t)(end - at));
  for (const char *plain_end = escape ? escape : end; plain_end - at >= 4; at += 4) {
    const unsigned char *bytes = (const unsigned char *)at;
    if (!add_word(as, bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                          (uint32_t)bytes[3] << 24))
      return false;
  }
  uint32_t word = 0, shift = 0;
  for (; at < end; at++) {
    if (*at == '\\' && ++at == end) break;
    word |= (uint32_t)(unsigned char)*at << shift;
    if ((shift += 8) < 32) continue;
    if (!add_word(as, word)) return false;
    word = shift = 0;
  }
  return add_word(as, word);
}
