#include "sources/safe_paths.h"

enum { MOST_PARTS = 8, LONGEST_PART = 100 };
enum { IS_FREE, IS_FOLDER, IS_FILE };

typedef struct {
  const char *chars;
  size_t length;
} Part;

static char lower_case(char character) {
  return (char)(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character);
}

/* Windows takes these for devices in every folder, whatever follows a dot. A "#" is any digit. */
static bool is_device(Part part) {
  static const char devices[][8] = {"con", "conin$", "conout$", "prn",
                                    "aux", "nul",    "com#",    "lpt#"};
  for (size_t i = 0; i < COUNT_OF(devices); i++) {
    size_t at = 0;
    for (; devices[i][at] && at < part.length; at++) {
      const char character = lower_case(part.chars[at]);
      if (devices[i][at] == '#' ? character < '0' || character > '9' : character != devices[i][at])
        break;
    }
    if (!devices[i][at] && (at == part.length || strchr(". ", part.chars[at]))) return true;
  }
  return false;
}

/* A "~" is kept for telling equal names apart. */
static bool is_safe_at(Part part, size_t at) {
  const unsigned char *bytes = (const unsigned char *)part.chars + at;
  if (bytes[0] == 0xC2) return bytes[1] >= 0xA0; /* below that are more control characters */
  if (at == 0 && strchr(".- ", bytes[0])) return false;
  if (at + 1 == part.length && strchr(". ", bytes[0])) return false;
  return bytes[0] >= ' ' && !strchr("<>:\"|?*~\x7F", bytes[0]);
}

static void add_part(Text *draft, Part part) {
  if (part.length > LONGEST_PART) /* the end has the extension */
    part = (Part){part.chars + part.length - LONGEST_PART, LONGEST_PART};
  if (is_device(part)) text_add_char(draft, '_');
  for (size_t at = 0; at < part.length;) {
    const size_t length = utf8_sequence_length(part.chars + at, part.length - at);
    if (length && is_safe_at(part, at))
      text_add_chars(draft, part.chars + at, length);
    else
      text_add_char(draft, '_');
    at += length ? length : 1;
  }
}

/* Takes the draft as the path of a file or a folder. False if it is somebody else's. */
static bool claim(SafePaths *paths, uint32_t sort) {
  uint64_t hash = 0;
  for (uint32_t i = 0; i < paths->draft.length; i++)
    hash = hash_word(hash, (unsigned char)lower_case(paths->draft.chars[i]));
  uint32_t *taken = int_map_at(paths->draft.arena, &paths->taken, hash);
  if (!taken) return true;
  if (*taken == IS_FILE || (*taken == IS_FOLDER && sort == IS_FILE)) return false;
  *taken = sort;
  return true;
}

/* A part that is taken gets the file's number in front, which leaves its extension as it is. */
static void add_distinct_part(SafePaths *paths, Part part, uint32_t sort) {
  Text *draft = &paths->draft;
  const uint32_t start = draft->length;
  add_part(draft, part);
  if (claim(paths, sort)) return;
  draft->length = start;
  text_add_unsigned(draft, paths->file_count);
  text_add_char(draft, '~');
  add_part(draft, part);
}

/* Gives how many parts there are, the last one first. Roots, drives, "." and ".." are left out. */
static size_t split(const char *name, Part *parts, size_t most) {
  if (lower_case(name[0]) >= 'a' && lower_case(name[0]) <= 'z' && name[1] == ':') name += 2;
  size_t count = 0;
  for (size_t end = strlen(name); end && count < most;) {
    size_t start = end;
    while (start && name[start - 1] != '/' && name[start - 1] != '\\') start--;
    const Part part = {name + start, end - start};
    if (part.length > 2 || strncmp(part.chars, "..", part.length) != 0) parts[count++] = part;
    end = start ? start - 1 : 0;
  }
  return count;
}

const char *next_safe_path(SafePaths *paths, const char *name, const char *extension) {
  Text *draft = &paths->draft;
  Part parts[MOST_PARTS];
  size_t count = split(name, parts, paths->is_flat ? 1 : MOST_PARTS);
  paths->file_count++;
  if (!count) {
    Text made = text_in(draft->arena);
    text_add(&made, "unnamed-");
    text_add_unsigned(&made, paths->unnamed_count++);
    text_add(&made, extension);
    parts[count++] = (Part){text_string(&made), made.length};
  }
  draft->length = 0;
  while (--count) {
    add_distinct_part(paths, parts[count], IS_FOLDER);
    text_add_char(draft, '/');
  }
  add_distinct_part(paths, parts[0], IS_FILE);
  return text_string(draft);
}
