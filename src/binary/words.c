#include "binary/words.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/limits.h"

spvk_status set_error(spvk_error *error, spvk_cause cause, ErrorPlace place, const char *format,
                      ...) {
  if (!error) return SPVK_INVALID;
  *error = (spvk_error){.cause = cause,
                        .instruction = place.number,
                        .word = place.at + place.word,
                        .instruction_offset = place.at};
  va_list arguments;
  va_start(arguments, format);
  size_t length = 0;
  for (; *format; format++) {
    char digits[16] = {*format};
    const char *piece = digits;
    if (*format == '%' && *++format == 's')
      piece = va_arg(arguments, const char *);
    else if (digits[0] == '%')
      (void)snprintf(digits, sizeof digits, *format == 'x' ? "0x%lx" : "%lu",
                     (unsigned long)va_arg(arguments, uint32_t));
    for (; *piece && length + 1 < sizeof error->message; piece++)
      error->message[length++] = (char)(*piece >= ' ' && *piece <= '~' ? *piece : '?');
  }
  va_end(arguments);
  return SPVK_INVALID;
}

static const uint32_t *copy_words(Arena *arena, const void *data, uint32_t count, bool swap) {
  uint32_t *words = ARENA_RAW(arena, uint32_t, count);
  if (!words) return NULL;
  memcpy(words, data, (size_t)count * 4);
  if (swap)
    for (uint32_t i = 0; i < count; i++) words[i] = swap_bytes(words[i]);
  return words;
}

static spvk_status check_size(size_t size, spvk_error *error) {
  if (size > LIMIT_INPUT_BYTES)
    return set_error(error, SPVK_CAUSE_LIMIT, NO_PLACE, "the input is over the limit of %u bytes",
                     (uint32_t)LIMIT_INPUT_BYTES);
  if (size < (size_t)4 * SPVK_HEADER_WORDS)
    return set_error(error, SPVK_CAUSE_HEADER, NO_PLACE,
                     "the input has %u bytes, too few for a SPIR-V header", (uint32_t)size);
  if (size % 4)
    return set_error(error, SPVK_CAUSE_HEADER, NO_PLACE,
                     "the input has %u bytes, which is no multiple of four", (uint32_t)size);
  return SPVK_OK;
}

spvk_status binary_open(Binary *binary, Arena *arena, const void *data, size_t size,
                        spvk_error *error) {
  if (!data && size) return SPVK_BAD_ARGUMENT;
  if (check_size(size, error) != SPVK_OK || !data) return SPVK_INVALID;
  uint32_t magic;
  memcpy(&magic, data, sizeof magic);
  const bool swap = magic != SPVK_MAGIC;
  if (swap && swap_bytes(magic) != SPVK_MAGIC)
    return set_error(error, SPVK_CAUSE_HEADER, NO_PLACE,
                     "the input begins with %x, not with SPIR-V's magic number", magic);
  const uint32_t count = (uint32_t)(size / 4);
  const uint32_t *words = swap || (uintptr_t)data % 4 ? copy_words(arena, data, count, swap) : data;
  if (!words) return SPVK_OUT_OF_MEMORY;
  const void *bytes = words;
  if (host_is_big_endian()) bytes = swap ? data : copy_words(arena, words, count, true);
  if (!bytes) return SPVK_OUT_OF_MEMORY;
  const spvk_header header = {words[1], words[2], words[3], words[4], swap != host_is_big_endian()};
  *binary = (Binary){words, bytes, count, header};
  return SPVK_OK;
}

ErrorPlace binary_place(const Binary *binary, uint32_t at) {
  ErrorPlace place = NO_PLACE;
  for (uint32_t start = SPVK_HEADER_WORDS; start <= at && start < binary->count;) {
    const uint32_t length = binary->words[start] >> 16;
    place = (ErrorPlace){place.number + 1, start, at - start};
    if (!length) break;
    start += length;
  }
  return place;
}
