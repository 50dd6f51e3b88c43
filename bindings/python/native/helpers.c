/* What the package needs beside the public interface. spvkit/_library.py has the other side. */
#include <stdlib.h>
#include <string.h>

#include "spvkit/spvkit.h"
#include "support/input.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

/* Python reads the fields before `input`. */
typedef struct {
  spvk_status status;
  const void *data;
  size_t size;
  const spvk_assembly *assembly;
  const char *failure;
  Input input;
} Opened;

/* Takes any form of module, or with `as_flags` only assembly. NULL if memory ran out. */
EXPORTED Opened *helper_open(unsigned char *data, size_t size, spvk_env env,
                             const uint32_t *as_flags);
EXPORTED void helper_close(Opened *opened);

/* A spvk_writer into Bytes. Unlike a callback in Python, it runs without the GIL. */
EXPORTED bool helper_append(void *bytes, const char *text, size_t length);
EXPORTED void helper_release(Bytes *bytes);

/* The stage as the manual spells it, or "" for one that the grammar lacks. */
EXPORTED const char *helper_stage_name(const spvk_entry_point *entry);

Opened *helper_open(unsigned char *data, size_t size, spvk_env env, const uint32_t *as_flags) {
  Opened *opened = malloc(sizeof *opened);
  if (!opened) return NULL;
  Bytes bytes = {.size = size};
  bytes.data = data;
  Input *input = &opened->input;
  opened->status =
      as_flags ? open_assembly(input, &bytes, env, *as_flags) : open_input(input, &bytes, env);
  opened->data = input->data;
  opened->size = input->size;
  opened->assembly = input->assembly;
  opened->failure = input->failure;
  return opened;
}

void helper_close(Opened *opened) {
  close_input(&opened->input);
  free(opened);
}

bool helper_append(void *bytes, const char *text, size_t length) {
  Bytes *all = bytes;
  if (!length) return true;
  if (length > SIZE_MAX / 2 - all->size) return false;
  if (all->size + length > all->capacity) {
    const size_t capacity = 2 * (all->size + length);
    unsigned char *grown = realloc(all->data, capacity);
    if (!grown) return false;
    all->data = grown;
    all->capacity = capacity;
  }
  memcpy(all->data + all->size, text, length);
  all->size += length;
  return true;
}

void helper_release(Bytes *bytes) { free(bytes->data); }

const char *helper_stage_name(const spvk_entry_point *entry) {
  const spvk_symbol *model = spvk_enumerant_by_value(SPVK_KIND_ExecutionModel, entry->model);
  return model ? spvk_symbol_name(model) : "";
}
