/* digest_mutants COUNT FILE.spvasm...: prints a digest of what the library makes of each case of
 * some fixtures, and of COUNT mutants of each. `make routes` compares the lines of two builds. */
#include "entries.h"
#include "fixture_texts.h"
#include "fuzz.h"

enum { MOST_BYTES = 1 << 16 };

/* Those that have short routes, or that show what the index holds. */
static const char *const chosen[] = {"parser", "index", "verdict", "strict findings",
                                     "disassembler"};

typedef struct {
  const char *path;
  unsigned mutant_count, case_number;
} Run;

/* It follows from a case's text alone, so that a new fixture leaves the others' mutants alone. */
static uint64_t random_state;

/* The mutator asks libFuzzer for changes to plain bytes. This one flips a bit. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size) {
  (void)max_size;
  const uint32_t bit = random_below(&random_state, 8 * (uint32_t)size);
  data[bit / 8] ^= (uint8_t)(1u << bit % 8);
  return size;
}

static void print_digests(const uint8_t *data, size_t size, spvk_env env) {
  for (size_t i = 0; i < ENTRY_COUNT; i++) {
    for (size_t k = 0; k < sizeof chosen / sizeof *chosen; k++) {
      if (strcmp(entries[i].name, chosen[k]) != 0) continue;
      Call call = {.data = data, .size = size, .env = env};
      const spvk_status status = enter(&entries[i], &call);
      printf(" %d:%llx", (int)status, (unsigned long long)call.digest);
    }
  }
  putchar('\n');
}

/* With SAVE_MUTANT set to a line's case and number, as in "12.3", writes that one to mutant.spv. */
static void save_if_asked(const char *label, const uint8_t *data, size_t size) {
  const char *asked = getenv("SAVE_MUTANT");
  FILE *file = asked && strcmp(asked, label) == 0 ? fopen("mutant.spv", "wb") : NULL;
  if (file) REQUIRE(fwrite(data, 1, size, file) == size && fclose(file) == 0);
}

static void digest_case(const char *text, spvk_env env, void *user) {
  static uint8_t mutant[MOST_BYTES];
  Run *run = user;
  spvk_assembly *assembly;
  size_t count = 0;
  spvk_assemble(text, strlen(text), env, 0, NULL, &assembly);
  const uint32_t *words = assembly ? spvk_assembly_words(assembly, &count) : NULL;
  run->case_number++;
  Digest seed = 0;
  digest_text(&seed, text);
  random_state = seed;
  for (unsigned i = 0; words && 4 * count <= MOST_BYTES && i <= run->mutant_count; i++) {
    char label[32];
    size_t size = 4 * count;
    memcpy(mutant, words, size);
    if (i)
      size =
          LLVMFuzzerCustomMutator(mutant, size, MOST_BYTES, (unsigned)next_random(&random_state));
    (void)snprintf(label, sizeof label, "%u.%u", run->case_number, i);
    save_if_asked(label, mutant, size);
    printf("%s %s %s", run->path, label, spvk_env_name(env));
    print_digests(mutant, size, env);
  }
  spvk_assembly_destroy(assembly);
}

int main(int argc, char **argv) {
  Run run = {.mutant_count = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 0};
  for (int i = 2; i < argc; i++) visit_fixture(run.path = argv[i], digest_case, &run);
  return !run.case_number;
}
