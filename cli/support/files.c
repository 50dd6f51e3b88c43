#include "support/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "support/paths.h"
#include "support/system.h"

/* The library refuses anything larger, so an endless input is not read to its end. */
enum { MOST_BYTES = 1 << 30, FIRST_CAPACITY = 64 << 10 };

static int reserve(Bytes *bytes, size_t capacity) {
  if (capacity <= bytes->capacity) return 0;
  unsigned char *larger = realloc(bytes->data, capacity);
  if (!larger) return ENOMEM;
  bytes->data = larger;
  bytes->capacity = capacity;
  return 0;
}

/* Makes room once the buffer is full. A regular file's size is known, and saves the doubling. */
static int grow_for(int file, Bytes *bytes) {
  const uint64_t known_size = bytes->size ? size_of_file(file) : 0;
  if (bytes->size > MOST_BYTES || known_size > MOST_BYTES) return EFBIG;
  size_t capacity = bytes->size ? 2 * bytes->size : FIRST_CAPACITY;
  if (known_size && known_size >= bytes->size) capacity = (size_t)known_size + 1;
  return reserve(bytes, capacity > MOST_BYTES ? MOST_BYTES + 1 : capacity);
}

static int read_all(int file, Bytes *bytes) {
  for (bytes->size = 0;;) {
    const int error = bytes->size == bytes->capacity ? grow_for(file, bytes) : 0;
    if (error) return error;
    const ptrdiff_t count =
        read_some(file, bytes->data + bytes->size, bytes->capacity - bytes->size);
    if (count == 0) return 0;
    if (count < 0 && errno != EINTR) return errno;
    if (count > 0) bytes->size += (size_t)count;
  }
}

int read_file(const char *path, Bytes *bytes) {
  if (strcmp(path, "-") == 0) return read_all(standard_input(), bytes);
  const int file = open_to_read(path);
  if (file < 0) return errno;
  const int error = read_all(file, bytes);
  close_file(file);
  return error;
}

typedef struct {
  void *file;
  WriteAll *write_all;
  int error;
} Sink;

static bool write_piece(void *user, const char *piece, size_t size) {
  Sink *sink = user;
  if (!sink->error) sink->error = sink->write_all(sink->file, piece, size);
  return !sink->error;
}

int produce_into(void *file, WriteAll *write_all, Contents contents) {
  Sink sink = {file, write_all, 0};
  return contents.produce(contents.job, write_piece, &sink) || sink.error ? sink.error : ECANCELED;
}

char *path_beside(const char *path, const char *name) {
  size_t length = strlen(path);
  while (length && !strchr(folder_separators, path[length - 1])) length--;
  const size_t size = length + strlen(name) + 1;
  char *joined = malloc(size);
  if (joined) (void)snprintf(joined, size, "%.*s%s", (int)length, path, name);
  return joined;
}

char *temporary_path(const char *path, unsigned owner, unsigned serial) {
  char name[32];
  (void)snprintf(name, sizeof name, ".spvkit-%x-%x", owner, serial);
  return path_beside(path, name);
}

int make_folders_for(char *path) {
  for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = '\0';
    const int error = is_folder(path) ? 0 : make_folder(path);
    if (error && !is_folder(path)) return error; /* another thread may have made it */
  }
  return 0;
}

const char *file_error_text(int error) {
  return error == EFBIG ? "too large (spvkit's limit is 1 GiB)" : strerror(error);
}

bool wants_colour(FILE *stream) {
  const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
  return is_terminal(stream) && prepare_terminal(stream) && !(no_colour && *no_colour) &&
         !(terminal && strcmp(terminal, "dumb") == 0);
}
