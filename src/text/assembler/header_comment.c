/* Reads back the header that a disassembly begins with. */
#include "text/assembler/assembler.h"

static bool skip_prefix(const char **at, const char *prefix) {
  if (strncmp(*at, prefix, strlen(prefix)) != 0) return false;
  *at += strlen(prefix);
  return true;
}

static bool take_number(const char **at, uint32_t largest, uint32_t *number) {
  const char *start = *at;
  uint32_t value;
  while (is_digit(**at)) ++*at;
  if (!read_word(start, *at, &value) || value > largest) return false;
  *number = value;
  return true;
}

static void read_version(const char *at, spvk_header *header) {
  uint32_t major, minor;
  if (take_number(&at, 255, &major) && skip_prefix(&at, ".") && take_number(&at, 255, &minor))
    header->version = SPVK_SPIRV_VERSION(major, minor);
}

/* "NAME; VERSION", or "Unknown(TOOL); VERSION". */
static void read_generator(const char *at, spvk_header *header) {
  uint32_t tool = 0, version;
  if (skip_prefix(&at, "Unknown(")) {
    if (!take_number(&at, 0xFFFF, &tool) || !skip_prefix(&at, ")")) return;
  } else {
    const size_t length = strcspn(at, ";\n");
    for (; tool < GENERATOR_COUNT; tool++) {
      const char *name = spvk_generator_name(tool << 16);
      if (name && strlen(name) == length && skip_prefix(&at, name)) break;
    }
    if (tool == GENERATOR_COUNT) return;
  }
  if (skip_prefix(&at, "; ") && take_number(&at, 0xFFFF, &version))
    header->generator = tool << 16 | version;
}

bool read_header_comment(const char *text, spvk_header *header) {
  bool has_bound = false;
  for (const char *at = text; *(at += strspn(at, " \t\r\n")) == ';'; at += strcspn(at, "\n")) {
    if (skip_prefix(&at, "; Version: "))
      read_version(at, header);
    else if (skip_prefix(&at, "; Generator: "))
      read_generator(at, header);
    else if (skip_prefix(&at, "; Bound: "))
      has_bound |= take_number(&at, UINT32_MAX, &header->bound);
    else if (skip_prefix(&at, "; Schema: "))
      take_number(&at, UINT32_MAX, &header->schema);
  }
  return has_bound;
}
