/* What every part of spvkit shares: results, errors, memory and target environments.
 *
 * The library has no global state. Any function may be called from any thread, and an object that
 * is passed as const may be used by many threads at once. */
#ifndef SPVKIT_BASE_H
#define SPVKIT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SPVK_VERSION "0.1.0"

#if defined(_WIN32) && defined(SPVK_BUILDING_SHARED)
#define SPVK_API __declspec(dllexport)
#elif defined(__GNUC__) && defined(SPVK_BUILDING_SHARED)
#define SPVK_API __attribute__((visibility("default")))
#else
#define SPVK_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the library that is running, as in SPVK_VERSION. */
SPVK_API const char *spvk_version(void);

/* Later releases may add values. Treat one that you do not know as a failure. */
typedef enum spvk_status {
  SPVK_OK = 0,
  SPVK_INVALID = 1,       /* the input is at fault */
  SPVK_OUT_OF_MEMORY = 2, /* says nothing about the input */
  SPVK_BAD_ARGUMENT = 3,  /* the call is at fault */
  SPVK_STOPPED = 4,       /* a callback asked to stop */
  SPVK_END = 5            /* an iterator has nothing more */
} spvk_status;

/* A short description of a status. Never NULL. */
SPVK_API const char *spvk_status_text(spvk_status status);

/* Why bytes could not be read as a module. Later releases may add values. */
typedef enum spvk_cause {
  SPVK_CAUSE_NONE = 0,
  SPVK_CAUSE_HEADER = 1,            /* no SPIR-V header, or a size that is no multiple of four */
  SPVK_CAUSE_CUT_SHORT = 2,         /* the module ends inside an instruction, or a length is 0 */
  SPVK_CAUSE_MISSING_OPERAND = 3,   /* the instruction ends before its operands do */
  SPVK_CAUSE_TOO_MANY_WORDS = 4,    /* the operands end before the instruction does */
  SPVK_CAUSE_UNKNOWN_OPCODE = 5,    /* extended instructions and their sets included */
  SPVK_CAUSE_UNKNOWN_ENUMERANT = 6, /* mask bits included */
  SPVK_CAUSE_ID_ZERO = 7,
  SPVK_CAUSE_ID_DEFINED_TWICE = 8,
  SPVK_CAUSE_UNTERMINATED_STRING = 9,
  SPVK_CAUSE_OPERAND_CONTEXT =
      10,                 /* an id that decides how later words read is of the wrong sort */
  SPVK_CAUSE_LIMIT = 11,  /* past one of the library's limits */
  SPVK_CAUSE_CONTENT = 12 /* readable, but not meaningful enough for what was asked */
} spvk_cause;

/* Filled in by a function that returns SPVK_INVALID. Every such parameter may be NULL. */
typedef struct spvk_error {
  spvk_cause cause;
  uint32_t instruction;       /* counted from 1; 0 for the header or the whole module */
  uint32_t word;              /* offset from the start of the module, in words */
  uint32_t other_instruction; /* for an id defined twice, the first definition; otherwise 0 */
  uint32_t other_word;
  uint32_t instruction_offset; /* where `instruction` starts, in words */
  uint32_t reserved[2];
  char message[224]; /* printable ASCII */
} spvk_error;

/* Where a function takes an allocator, NULL means malloc and free. The struct is copied. */
typedef struct spvk_allocator {
  void *(*allocate)(void *user, size_t size); /* aligned as by malloc, or NULL on failure */
  void (*release)(void *user, void *memory, size_t size);
  void *user;
} spvk_allocator;

/* Takes a piece of output, which is not terminated. Returning false gives SPVK_STOPPED. */
typedef bool (*spvk_writer)(void *user, const char *text, size_t length);

/* Writes text from anywhere, such as a name in a module, so that it cannot steer a terminal:
 * control characters and bytes that are not UTF-8 become \xNN. */
SPVK_API spvk_status spvk_write_printable(const char *text, size_t length, spvk_writer writer,
                                          void *user);

/* A SPIR-V version in the form of a module's header word. */
#define SPVK_SPIRV_VERSION(major, minor) ((uint32_t)(major) << 16 | (uint32_t)(minor) << 8)

/* The API that a module is meant for. Later releases may add values. */
typedef enum spvk_env {
  SPVK_ENV_SPV_1_0,
  SPVK_ENV_SPV_1_1,
  SPVK_ENV_SPV_1_2,
  SPVK_ENV_SPV_1_3,
  SPVK_ENV_SPV_1_4,
  SPVK_ENV_SPV_1_5,
  SPVK_ENV_SPV_1_6,
  SPVK_ENV_VULKAN_1_0,
  SPVK_ENV_VULKAN_1_1,
  SPVK_ENV_VULKAN_1_1_SPV_1_4,
  SPVK_ENV_VULKAN_1_2,
  SPVK_ENV_VULKAN_1_3,
  SPVK_ENV_VULKAN_1_4,
  SPVK_ENV_OPENCL_1_2,
  SPVK_ENV_OPENCL_1_2_EMBEDDED,
  SPVK_ENV_OPENCL_2_0,
  SPVK_ENV_OPENCL_2_0_EMBEDDED,
  SPVK_ENV_OPENCL_2_1,
  SPVK_ENV_OPENCL_2_1_EMBEDDED,
  SPVK_ENV_OPENCL_2_2,
  SPVK_ENV_OPENCL_2_2_EMBEDDED,
  SPVK_ENV_OPENGL_4_0,
  SPVK_ENV_OPENGL_4_1,
  SPVK_ENV_OPENGL_4_2,
  SPVK_ENV_OPENGL_4_3,
  SPVK_ENV_OPENGL_4_5,
  SPVK_ENV_OPENCL_3_0
} spvk_env;

/* Finds an environment by a name such as "vulkan1.3". Returns false if there is none. */
SPVK_API bool spvk_env_by_name(const char *name, spvk_env *env);

/* The name of an environment, or NULL past the last one. */
SPVK_API const char *spvk_env_name(spvk_env env);

/* The newest SPIR-V version that an environment takes, or 0 past the last one. */
SPVK_API uint32_t spvk_env_spirv_version(spvk_env env);

#ifdef __cplusplus
}
#endif

#endif
