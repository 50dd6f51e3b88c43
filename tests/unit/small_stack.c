/* The deepest types, constructs and call chains go through every entry on a stack of 256 KB. */
#include "posix_threads.h"

#include "entries.h"
#include "large_samples.h"

#if HAS_THREADS

/* Where the specification sets no limit, 16 bytes of stack for each level would be too much. */
enum { STACK_BYTES = 256 << 10, STRUCT_DEPTH = 255, FLOW_DEPTH = 1023, UNLIMITED = 17000 };

#define BUFFER_DECORATIONS                                                                         \
  "OpDecorate %block Block\nOpMemberDecorate %block 0 Offset 0\n"                                  \
  "OpDecorate %buffer DescriptorSet 0\nOpDecorate %buffer Binding 0"
#define BUFFER_OF_LAST_TYPE                                                                        \
  "%block = OpTypeStruct %type#\n%pointer = OpTypePointer StorageBuffer %block\n"                  \
  "%buffer = OpVariable %pointer StorageBuffer"

static const Shape shapes[] = {
    {"structs", STRUCT_DEPTH - 1, .decorations = "OpMemberDecorate %type# 0 Offset 0",
     .globals = "%type# = OpTypeStruct %type@\n%value# = OpConstantComposite %type# %value@",
     .last_decorations = BUFFER_DECORATIONS, .last_globals = BUFFER_OF_LAST_TYPE},
    {"arrays", UNLIMITED, .decorations = "OpDecorate %type# ArrayStride 4",
     .globals = "%type# = OpTypeArray %type@ %value0\n"
                "%value# = OpSpecConstantComposite %type# %value@",
     .last_decorations = BUFFER_DECORATIONS, .last_globals = BUFFER_OF_LAST_TYPE},
    {"operations", UNLIMITED, .globals = "%spec# = OpSpecConstantOp %type0 IAdd %spec@ %value0",
     .last_globals = "%array = OpTypeArray %type0 %spec#"},
    {"selections", FLOW_DEPTH,
     .code = "OpSelectionMerge %merge# None\nOpBranchConditional %true %then# %merge#\n"
             "%then# = OpLabel",
     .closing_code = "OpBranch %merge#\n%merge# = OpLabel"},
    {"loops", FLOW_DEPTH / 2,
     .code = "OpBranch %head#\n%head# = OpLabel\nOpLoopMerge %merge# %next# None\n"
             "OpBranchConditional %true %body# %merge#\n%body# = OpLabel",
     .closing_code = "OpBranch %next#\n%next# = OpLabel\nOpBranch %head#\n%merge# = OpLabel"},
    {"blocks", UNLIMITED, .code = "OpBranch %block#\n%block# = OpLabel"},
    {"copies", UNLIMITED, .code = "%value# = OpCopyObject %type0 %value@"},
    {"calls", UNLIMITED, .functions = CHAINED_FUNCTION},
};

static void try_shape(const Shape *shape) {
  char *text = shape_text(shape, "");
  Sample sample = sample_from(text);
  for (const Entry *entry = entries; entry < entries + ENTRY_COUNT; entry++) {
    Call call = {sample.words, sample.size, text, SPVK_ENV_VULKAN_1_3, .module = sample.module};
    const spvk_status status = enter(entry, &call);
    /* Reflection and its like may refuse at a limit of their own. */
    if (!ASSERT(status == SPVK_OK || (status == SPVK_INVALID && entry->needs == NEEDS_MODULE)))
      fprintf(stderr, "  %s: %s\n", shape->name, entry->name);
  }
  free_sample(&sample);
  free(text);
}

/* A finding spells out the deepest type. */
static void try_mistake(const Shape *shape) {
  char *text = shape_text(shape, "%sum = OpIAdd %type# %value# %zero");
  ASSERT(enter_assembler(&(Call){.text = text, .env = SPVK_ENV_VULKAN_1_3}) == SPVK_INVALID);
  free(text);
}

static void *try_shapes(void *unused) {
  for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) try_shape(&shapes[i]);
  try_mistake(&shapes[0]);
  try_mistake(&shapes[1]);
  return unused;
}

int main(void) {
  pthread_attr_t attributes;
  pthread_t thread;
  if (ASSERT(pthread_attr_init(&attributes) == 0) &&
      ASSERT(pthread_attr_setstacksize(&attributes, STACK_BYTES) == 0) &&
      ASSERT(pthread_create(&thread, &attributes, try_shapes, NULL) == 0))
    pthread_join(thread, NULL);
  return test_result();
}

#else
int main(void) { return puts("skipped: this system has no POSIX threads") < 0; }
#endif
