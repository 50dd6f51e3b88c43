/* make_seeds FOLDER FILE.spvasm...: writes each case of some fixtures as text and as a module. */
#include "fixture_texts.h"
#include "fuzz.h"

typedef struct {
  const char *folder;
  unsigned count;
} Seeds;

static void write_seed(const Seeds *seeds, const char *kind, const void *data, size_t size) {
  char path[1024];
  (void)snprintf(path, sizeof path, "%s/%s/%04u", seeds->folder, kind, seeds->count);
  FILE *file = fopen(path, "wb");
  REQUIRE(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
}

static void write_seeds(const char *text, spvk_env env, void *user) {
  Seeds *seeds = user;
  spvk_assembly *assembly;
  seeds->count++;
  write_seed(seeds, "text", text, strlen(text));
  if (spvk_assemble(text, strlen(text), env, 0, NULL, &assembly) == SPVK_OK) {
    size_t count;
    const uint32_t *assembled = spvk_assembly_words(assembly, &count);
    uint32_t *words = memcpy(malloc(4 * count), assembled, 4 * count);
    words[SETTINGS_WORD] = env | 1u << ENV_BITS; /* the first flag is strict, or raw ids */
    write_seed(seeds, "modules", words, 4 * count);
    free(words);
  }
  spvk_assembly_destroy(assembly);
}

int main(int argc, char **argv) {
  Seeds seeds = {argv[1], 0};
  for (int i = 2; i < argc; i++) visit_fixture(argv[i], write_seeds, &seeds);
  return !seeds.count;
}
