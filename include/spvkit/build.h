/* Builds a module, from nothing or from another. docs/builder.md is the guide.
 *
 * Errors are sticky. After the first wrong call, or once memory has run out, every call does
 * nothing and gives 0, and spvk_builder_finish says why. So a caller checks once, at the end. A
 * NULL builder is one whose memory has run out. One thread at a time may use a builder.
 *
 * The ids that a builder gives are those in its output. Operands are words, as in a module: the
 * grammar says which of them are ids. Arrays and strings are copied. */
#ifndef SPVKIT_BUILD_H
#define SPVKIT_BUILD_H

#include "spvkit/binary.h"
#include "spvkit/validate.h"

/* Two arguments: an array of the words, and its length. For no words, pass NULL and 0. */
#ifdef __cplusplus
#include <initializer_list>
typedef uint32_t spvk_word_array[];
#define SPVK_WORDS(...)                                                                            \
  std::initializer_list<uint32_t>{__VA_ARGS__}.begin(),                                            \
      sizeof(spvk_word_array{__VA_ARGS__}) / sizeof(uint32_t)
extern "C" {
#else
#define SPVK_WORDS(...)                                                                            \
  (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)
#endif

typedef struct spvk_builder spvk_builder;

/* An empty module of a version, as by SPVK_SPIRV_VERSION. NULL if memory ran out. */
SPVK_API spvk_builder *spvk_builder_create(uint32_t version, const spvk_allocator *allocator);

/* A copy of a module, with the same ids. It uses the module's allocator, and may outlive it. A
 * module that is too broken to load gives a builder with an error. NULL if memory ran out. */
SPVK_API spvk_builder *spvk_builder_from_module(const spvk_module *module);

/* Accepts NULL. */
SPVK_API void spvk_builder_destroy(spvk_builder *builder);

/* The header's word for the tool that made the module. */
SPVK_API void spvk_builder_set_generator(spvk_builder *builder, uint32_t generator);

/* The result is validated, unless `on` is false. `options` is borrowed, and NULL means the
 * validator's defaults. */
SPVK_API void spvk_builder_set_validation(spvk_builder *builder, bool on,
                                          const spvk_val_options *options);

/* What has gone wrong so far, or NULL. It lasts as long as the builder. */
SPVK_API const char *spvk_builder_error(const spvk_builder *builder);

/* Writes the module. First it puts declarations and blocks in an order that SPIR-V allows, and adds
 * to each entry point the variables that it has to list. The builder can go on afterwards.
 *
 * Gives SPVK_BAD_ARGUMENT after a wrong call, or if an id that is used is not defined, and
 * SPVK_INVALID if the result is invalid. `*binary` is NULL unless the result is SPVK_OK. `*report`
 * receives the findings, or NULL if there are none; `report` itself may be NULL. */
SPVK_API spvk_status spvk_builder_finish(spvk_builder *builder, spvk_binary **binary,
                                         spvk_report **report);

/* Any instruction. */

/* Adds an instruction, and gives its result id, or 0 if it has none. `type` is 0 for an opcode with
 * no result type, and `words` are the operands that follow the result.
 *
 * It goes where it belongs: in its section, or in a block at the cursor. A Function variable goes
 * to the start of the current function, and a phi to the start of the current block. Capabilities,
 * extensions, imports, strings, types, constants and OpUndef are made once: asking again gives the
 * same id. Structs and specialization constants are always new. */
SPVK_API uint32_t spvk_build_op(spvk_builder *builder, uint32_t opcode, uint32_t type,
                                const uint32_t *words, size_t count);

/* The same, with a string after the words. */
SPVK_API uint32_t spvk_build_op_with_string(spvk_builder *builder, uint32_t opcode,
                                            const uint32_t *words, size_t count,
                                            const char *string);

/* Reserves an id, which may be used and decorated before it is defined. */
SPVK_API uint32_t spvk_build_id(spvk_builder *builder);

/* Like spvk_build_op, but defines a reserved id, even if there is an instruction just like it. */
SPVK_API uint32_t spvk_build_define(spvk_builder *builder, uint32_t id, uint32_t opcode,
                                    uint32_t type, const uint32_t *words, size_t count);

/* Shorthand. Each of these that gives an id gives that of its instruction. */

SPVK_API void spvk_build_capability(spvk_builder *builder, uint32_t capability);
SPVK_API void spvk_build_extension(spvk_builder *builder, const char *name);
SPVK_API uint32_t spvk_build_import(spvk_builder *builder, const char *set);

/* `variables` need only be those that it should list though it does not use them. */
SPVK_API void spvk_build_entry_point(spvk_builder *builder, uint32_t model, uint32_t function,
                                     const char *name, const uint32_t *variables, size_t count);

/* In place of a member's number, for the target as a whole. */
#define SPVK_NO_MEMBER UINT32_MAX

/* A name replaces the one before it. */
SPVK_API void spvk_build_name(spvk_builder *builder, uint32_t target, const char *name);
SPVK_API void spvk_build_member_name(spvk_builder *builder, uint32_t target, uint32_t member,
                                     const char *name);

/* `member` may be SPVK_NO_MEMBER. The opcode follows from the decoration's parameters. */
SPVK_API void spvk_build_decorate(spvk_builder *builder, uint32_t target, uint32_t member,
                                  uint32_t decoration, const uint32_t *parameters, size_t count);

/* Removes the target's own decorations of a kind; those of its groups stay. */
SPVK_API void spvk_build_undecorate(spvk_builder *builder, uint32_t target, uint32_t member,
                                    uint32_t decoration);

SPVK_API uint32_t spvk_build_void_type(spvk_builder *builder);
SPVK_API uint32_t spvk_build_bool_type(spvk_builder *builder);
SPVK_API uint32_t spvk_build_int_type(spvk_builder *builder, uint32_t width, bool is_signed);
SPVK_API uint32_t spvk_build_float_type(spvk_builder *builder, uint32_t width);
SPVK_API uint32_t spvk_build_vector_type(spvk_builder *builder, uint32_t component, uint32_t count);
SPVK_API uint32_t spvk_build_pointer_type(spvk_builder *builder, uint32_t storage_class,
                                          uint32_t pointee);

/* `length` is the id of a constant, or 0 for a runtime array. `stride` is in bytes, or 0 for none.
 * Arrays with different strides are different types. */
SPVK_API uint32_t spvk_build_array_type(spvk_builder *builder, uint32_t element, uint32_t length,
                                        uint32_t stride);

/* A Boolean, integer or float constant of up to 64 bits, from the low bits of `bits`. */
SPVK_API uint32_t spvk_build_scalar(spvk_builder *builder, uint32_t type, uint64_t bits);

/* Constants of 32 bits. */
SPVK_API uint32_t spvk_build_uint(spvk_builder *builder, uint32_t value);
SPVK_API uint32_t spvk_build_float(spvk_builder *builder, float value);

/* `type` is what the variable holds. `initializer` may be 0. */
SPVK_API uint32_t spvk_build_variable(spvk_builder *builder, uint32_t storage_class, uint32_t type,
                                      uint32_t initializer);

/* Functions and blocks. Where one of these takes an `id`, that is a reserved one, or 0 for a new
 * one. */

/* Starts a function, with a parameter of each type. The one before it needs no ending. */
SPVK_API uint32_t spvk_build_function(spvk_builder *builder, uint32_t id, uint32_t control,
                                      uint32_t result_type, const uint32_t *parameter_types,
                                      size_t count);

/* The id of a function's parameter, from 0. */
SPVK_API uint32_t spvk_build_parameter(spvk_builder *builder, uint32_t function, uint32_t index);

/* Starts a block of the current function, and puts the cursor in it. The first is the entry. */
SPVK_API uint32_t spvk_build_block(spvk_builder *builder, uint32_t id);

/* The label of the block that the cursor is in, or 0. */
SPVK_API uint32_t spvk_build_current_block(const spvk_builder *builder);

/* Gives a phi one more value, which it takes from the block `parent`. */
SPVK_API void spvk_build_add_to_phi(spvk_builder *builder, uint32_t phi, uint32_t value,
                                    uint32_t parent);

/* Changing what is there. */

/* One instruction of one builder, which need not have an id. All zeros is none. */
typedef struct spvk_handle {
  uint32_t index;
} spvk_handle;

/* The instruction that defines an id. */
SPVK_API spvk_handle spvk_build_definition(spvk_builder *builder, uint32_t id);

/* The instruction that was at an offset, in words, of the module that the builder came from. It is
 * an error to ask for one that only ends something, as OpFunctionEnd and OpNoLine do, or for an
 * OpTypeForwardPointer. */
SPVK_API spvk_handle spvk_build_original(spvk_builder *builder, uint32_t offset);

/* The instruction that was last added, or found to be there already. */
SPVK_API spvk_handle spvk_build_latest(const spvk_builder *builder);

/* These move the cursor, and make its function the current one. It stays after the phis and
 * variables of its block. What is added there has the source line of its neighbour. */
SPVK_API void spvk_build_before(spvk_builder *builder, spvk_handle instruction);
SPVK_API void spvk_build_after(spvk_builder *builder, spvk_handle instruction);
SPVK_API void spvk_build_at_start(spvk_builder *builder, uint32_t block);
SPVK_API void spvk_build_at_end(spvk_builder *builder, uint32_t block); /* before any terminator */

/* Moves what follows the cursor to a new block, and gives that. The cursor stays in the old block,
 * which now wants a terminator. Phis are kept right. A selection's merge instruction moves too,
 * and a loop's stays. */
SPVK_API uint32_t spvk_build_split_block(spvk_builder *builder);

/* Turns an instruction into another, where it stands and with the same id, names and decorations.
 * Both must have a result or neither, and both must belong in that place. */
SPVK_API void spvk_build_replace(spvk_builder *builder, spvk_handle instruction, uint32_t opcode,
                                 uint32_t type, const uint32_t *words, size_t count);

/* Removes an instruction with its names and decorations; a function or a block with all that it
 * holds. A variable leaves the lists of entry points. Other uses have to be gone by the end. */
SPVK_API void spvk_build_remove(spvk_builder *builder, spvk_handle instruction);

/* Makes each present use of `id` a use of `replacement`, except in the definition of that. The
 * definition of `id` stays, with its names and decorations. The first call takes time in proportion
 * to the module, and later ones to the uses. */
SPVK_API void spvk_build_replace_uses(spvk_builder *builder, uint32_t id, uint32_t replacement);

#ifdef __cplusplus
}
#endif

#endif
