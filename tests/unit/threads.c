/* Threads share one module and one set of options, and work on modules of their own. Each must get
 * what a single thread gets. `make tsan` runs this under ThreadSanitizer. */
#include "posix_threads.h"

#include "entries.h"
#include "large_samples.h"

#if HAS_THREADS

enum { THREAD_COUNT = 4, ROUNDS = 5 };

typedef struct {
  const Sample *shared;
  const spvk_val_options *options;
  char *text;
  Sample own;
  Digest digest;
} Worker;

static void enter_all(Digest *digest, const Sample *sample, const char *text) {
  for (size_t i = 0; i < ENTRY_COUNT; i++) {
    Call call = {sample->words, sample->size, text, SPVK_ENV_VULKAN_1_3, .module = sample->module};
    digest_number(digest, enter(&entries[i], &call));
    digest_number(digest, call.digest);
  }
}

static void *work(void *user) {
  Worker *worker = user;
  worker->digest = 0;
  for (int round = 0; round < ROUNDS; round++) {
    enter_all(&worker->digest, worker->shared, NULL);
    enter_all(&worker->digest, &worker->own, worker->text);
    digest_number(&worker->digest, spvk_validate_module(worker->own.module, worker->options, NULL));
  }
  return NULL;
}

int main(void) {
  Sample shared = sample_in("modules/resources.spvasm");
  spvk_val_options *options = spvk_val_options_create(NULL);
  Worker workers[THREAD_COUNT];
  pthread_t threads[THREAD_COUNT];
  for (unsigned i = 0; i < THREAD_COUNT; i++) {
    const Shape shape = mixed_shape(1 + 30 * i);
    char *text = shape_text(&shape, i % 2 ? "%sum = OpIAdd %bool %zero %zero" : "");
    workers[i] = (Worker){&shared, options, text, sample_from(text), 0};
  }
  /* The threads go first, so that they would meet anything that is set up on first use. */
  for (unsigned i = 0; i < THREAD_COUNT; i++)
    if (!ASSERT(pthread_create(&threads[i], NULL, work, &workers[i]) == 0)) exit(1);
  for (unsigned i = 0; i < THREAD_COUNT; i++) pthread_join(threads[i], NULL);
  for (unsigned i = 0; i < THREAD_COUNT; i++) {
    const Digest in_company = workers[i].digest;
    work(&workers[i]);
    ASSERT(workers[i].digest == in_company);
    free_sample(&workers[i].own);
    free(workers[i].text);
  }
  spvk_val_options_destroy(options);
  free_sample(&shared);
  return test_result();
}

#else
int main(void) { return puts("skipped: this system has no POSIX threads") < 0; }
#endif
