/* What a shader binds, takes in and gives out.
 *
 * Everything here is read-only, and lasts as long as its reflection, which must not outlive its
 * module. Later releases may add fields at the end of any struct but spvk_dimension, which is why
 * lists hold pointers. A name is "" where the module gives none. docs/reflection.md explains the
 * finer points. */
#ifndef SPVKIT_REFLECT_H
#define SPVKIT_REFLECT_H

#include "spvkit/parse.h"
#include "spvkit/render.h"
#include "spvkit/specialize.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A number that the module does not give, such as the location of a built-in. */
#define SPVK_NONE UINT32_MAX

/* The values of VkDescriptorType. */
typedef enum spvk_descriptor_type {
  SPVK_DESCRIPTOR_SAMPLER = 0,
  SPVK_DESCRIPTOR_COMBINED_IMAGE_SAMPLER = 1,
  SPVK_DESCRIPTOR_SAMPLED_IMAGE = 2,
  SPVK_DESCRIPTOR_STORAGE_IMAGE = 3,
  SPVK_DESCRIPTOR_UNIFORM_TEXEL_BUFFER = 4,
  SPVK_DESCRIPTOR_STORAGE_TEXEL_BUFFER = 5,
  SPVK_DESCRIPTOR_UNIFORM_BUFFER = 6,
  SPVK_DESCRIPTOR_STORAGE_BUFFER = 7,
  SPVK_DESCRIPTOR_INPUT_ATTACHMENT = 10,
  SPVK_DESCRIPTOR_ACCELERATION_STRUCTURE = 1000150000,
  SPVK_DESCRIPTOR_SAMPLE_WEIGHT_IMAGE = 1000440000,
  SPVK_DESCRIPTOR_BLOCK_MATCH_IMAGE = 1000440001,
  SPVK_DESCRIPTOR_TENSOR = 1000460000,
  SPVK_DESCRIPTOR_UNKNOWN = 0x7FFFFFFF
} spvk_descriptor_type;

/* As in JSON: "combined_image_sampler". Never NULL. */
SPVK_API const char *spvk_descriptor_type_name(spvk_descriptor_type type);

typedef enum spvk_base_type {
  SPVK_TYPE_OTHER,
  SPVK_TYPE_BOOL,
  SPVK_TYPE_INT,
  SPVK_TYPE_UINT,
  SPVK_TYPE_FLOAT,
  SPVK_TYPE_STRUCT,
  SPVK_TYPE_POINTER
} spvk_base_type;

typedef struct spvk_dimension {
  uint32_t length; /* 0 for a runtime array */
  uint32_t stride; /* in bytes; 0 if the module gives none */
} spvk_dimension;

/* A type as arrays, of a matrix or vector, of a base type. */
typedef struct spvk_data_type {
  uint32_t id; /* of the type without its arrays */
  spvk_base_type base;
  uint32_t width;   /* of a number, in bits; otherwise 0 */
  uint32_t rows;    /* a vector's components, or a column's; otherwise 1 */
  uint32_t columns; /* 1 unless it is a matrix */
  uint32_t dimension_count;
  const spvk_dimension *dimensions; /* the outermost first */
  const char *name;                 /* the module's name for a struct */
  uint32_t encoding; /* of a float: an SPVK_FPEncoding value; otherwise SPVK_ENCODING_IEEE */
} spvk_data_type;

typedef enum spvk_memory_qualifier {
  SPVK_MEMORY_NON_WRITABLE = 1 << 0,
  SPVK_MEMORY_NON_READABLE = 1 << 1,
  SPVK_MEMORY_COHERENT = 1 << 2,
  SPVK_MEMORY_VOLATILE = 1 << 3,
  SPVK_MEMORY_RESTRICT = 1 << 4,
  SPVK_MEMORY_ALIASED = 1 << 5
} spvk_memory_qualifier;

/* A block of memory, or a member of one at any depth. */
typedef struct spvk_member {
  const char *name;
  const spvk_data_type *type;
  uint32_t type_id;
  uint32_t offset;          /* in the struct that holds it */
  uint32_t absolute_offset; /* in the block, with every array index at 0 */
  /* In bytes. An array takes its length times its stride, and a struct ends with its last member.
   */
  uint64_t size;
  uint32_t matrix_stride;
  bool row_major;
  bool used; /* by any function of the module */
  uint32_t member_count;
  const struct spvk_member *const *members;
  const struct spvk_member *reference; /* what a buffer reference points to; may form a cycle */
  uint64_t padded_size; /* with the gap before the next member, or before the next element */
  uint32_t qualifiers;  /* its own: a set of spvk_memory_qualifier */
  bool relaxed_precision;
} spvk_member;

/* The operands of OpTypeImage. */
typedef struct spvk_image_traits {
  uint32_t dim; /* an SPVK_Dim value */
  uint32_t depth, arrayed, multisampled, sampled;
  uint32_t format; /* an SPVK_ImageFormat value */
  const spvk_data_type *texel;
} spvk_image_traits;

/* One declared variable that takes a descriptor. */
typedef struct spvk_binding {
  const char *name;
  uint32_t id;
  uint32_t set, binding;
  spvk_descriptor_type type;
  uint32_t count;                        /* of descriptors; 0 for a runtime array */
  const spvk_data_type *data_type;       /* with the arrays of descriptors */
  const spvk_member *block;              /* of a buffer; otherwise NULL */
  const spvk_image_traits *image;        /* of an image; otherwise NULL */
  uint32_t input_attachment_index;       /* or SPVK_NONE */
  bool non_writable, non_readable;       /* as declared, on the variable or on all of its members */
  const char *user_type;                 /* HLSL's, as in "rwstructuredbuffer:<uint>" */
  const struct spvk_binding *counter;    /* HLSL's counter buffer, or NULL */
  const struct spvk_binding *next_alias; /* a ring of those with one set and binding, or NULL */
  uint32_t qualifiers; /* a set of spvk_memory_qualifier, on the variable or on all its members */
  bool relaxed_precision;
} spvk_binding;

typedef enum spvk_access {
  SPVK_ACCESS_READ = 1 << 0,
  SPVK_ACCESS_WRITE = 1 << 1,
  SPVK_ACCESS_ATOMIC = 1 << 2,
  SPVK_ACCESS_DYNAMIC_INDEX = 1 << 3, /* an array of descriptors is indexed by no constant */
  SPVK_ACCESS_COMPARE = 1 << 4,       /* sampled with a depth reference */
  SPVK_ACCESS_NORMALIZED = 1 << 5     /* sampled in a way that needs normalized coordinates */
} spvk_access;

/* How one entry point uses a binding. */
typedef struct spvk_binding_use {
  const spvk_binding *binding;
  uint32_t access; /* a set of spvk_access */
  uint32_t index_count;
  const uint32_t *indices; /* the constant ones into the outermost array, rising */
  uint32_t sampler_count;
  const spvk_binding *const *samplers; /* those that this image is sampled with */
} spvk_binding_use;

/* Fit for a VkPushConstantRange: from the first member to the end of the last, in whole words. */
typedef struct spvk_push_constants {
  const char *name;
  uint32_t id;
  uint32_t offset, size;
  const spvk_member *block;
} spvk_push_constants;

/* The data that a ray-tracing shader finds in its record of the shader binding table. */
typedef struct spvk_shader_record {
  const char *name;
  uint32_t id;
  bool used; /* by the entry point's functions */
  const spvk_member *block;
} spvk_shader_record;

typedef enum spvk_qualifier {
  SPVK_QUALIFIER_FLAT = 1 << 0,
  SPVK_QUALIFIER_NO_PERSPECTIVE = 1 << 1,
  SPVK_QUALIFIER_CENTROID = 1 << 2,
  SPVK_QUALIFIER_SAMPLE = 1 << 3,
  SPVK_QUALIFIER_PATCH = 1 << 4,
  SPVK_QUALIFIER_INVARIANT = 1 << 5,
  SPVK_QUALIFIER_PER_PRIMITIVE = 1 << 6,
  SPVK_QUALIFIER_PER_VERTEX = 1 << 7 /* a fragment input that is not interpolated */
} spvk_qualifier;

/* An input, an output or a payload of a stage, or a member of one. */
typedef struct spvk_variable {
  const char *name;
  uint32_t id; /* of the variable */
  bool is_output;
  bool arrayed;            /* it has an outer array with an element for each vertex or primitive */
  uint32_t arrayed_length; /* of that array */
  const spvk_data_type *type; /* without that array */
  uint32_t location;          /* or SPVK_NONE */
  uint32_t location_count;
  uint32_t component;
  uint32_t index;       /* a fragment output's blend index */
  uint32_t format;      /* the VkFormat of its scalar, vector or column; 0 if there is none */
  uint32_t built_in;    /* an SPVK_BuiltIn value, or SPVK_NONE */
  uint32_t qualifiers;  /* a set of spvk_qualifier */
  const char *semantic; /* HLSL's */
  uint32_t member_count;
  const struct spvk_variable *const *members;
  uint32_t storage_class; /* an SPVK_StorageClass value */
  uint32_t access;        /* by the entry point: SPVK_ACCESS_READ and SPVK_ACCESS_WRITE */
  uint32_t view_count;    /* the length of a PerViewNV array, which `type` is without; or 0 */
  uint32_t xfb_buffer, xfb_offset, xfb_stride, stream; /* each may be SPVK_NONE */
  bool used;                                           /* the entry point's functions refer to it */
  bool relaxed_precision;
  bool passthrough; /* an input that a geometry shader hands on as it is */
  uint64_t size;    /* of a whole payload, in bytes; otherwise 0 */
} spvk_variable;

/* As in JSON: "R32G32_SFLOAT", or "UNDEFINED" for a format that reflection never gives. */
SPVK_API const char *spvk_vertex_format_name(uint32_t format);

typedef struct spvk_mode {
  uint32_t mode; /* an SPVK_ExecutionMode value */
  uint32_t operand_count;
  const uint32_t *operands; /* an id that names a constant is replaced by its value */
} spvk_mode;

/* A use of a descriptor heap. */
typedef struct spvk_heap_access {
  bool sampler_heap; /* otherwise the resource heap */
  spvk_descriptor_type type;
  uint32_t index; /* the first one, or SPVK_NONE if that is no constant */
} spvk_heap_access;

typedef struct spvk_entry_point {
  const char *name;
  uint32_t function_id;
  uint32_t model;         /* an SPVK_ExecutionModel value */
  uint32_t stage;         /* a VkShaderStageFlagBits value; 0 for a kernel */
  uint32_t local_size[3]; /* zeros if it has none */
  uint32_t binding_count, push_constant_count, input_count, output_count, built_in_count;
  uint32_t mode_count, heap_access_count;
  const spvk_binding_use *const *bindings; /* those that its call graph uses */
  const spvk_push_constants *const *push_constants;
  const spvk_variable *const *inputs, *const *outputs; /* built-ins aside, by location */
  const spvk_variable *const *built_ins;
  const spvk_mode *const *modes;
  const spvk_heap_access *const *heap_accesses;
  uint64_t workgroup_memory_size;  /* in bytes */
  uint32_t local_size_spec_ids[3]; /* the SpecId of each dimension, or SPVK_NONE */
  uint32_t payload_count, shader_record_count;
  uint32_t untouched_binding_count, untouched_push_constant_count;
  const spvk_variable *const *payloads; /* of rays, callables and tasks, and hit attributes */
  const spvk_shader_record *const *shader_records;
  /* Those that only its interface lists. Vulkan counts them as used, so a layout needs them. */
  const spvk_binding *const *untouched_bindings;
  const spvk_push_constants *const *untouched_push_constants;
} spvk_entry_point;

typedef struct spvk_spec_constant {
  const char *name;
  uint32_t id;
  uint32_t spec_id;
  const spvk_data_type *type;
  uint64_t default_bits;                       /* as in the module */
  uint64_t bits;                               /* after specialization */
  const struct spvk_spec_constant *next_alias; /* another of this SpecId and type, or NULL */
} spvk_spec_constant;

typedef struct spvk_reflection {
  uint32_t source_language; /* an SPVK_SourceLanguage value */
  uint32_t source_version;
  const char *source_file;
  uint32_t binding_count, spec_constant_count, entry_point_count, reference_count;
  const spvk_binding *const *bindings;             /* by set and binding */
  const spvk_spec_constant *const *spec_constants; /* one for each SpecId and type */
  const spvk_entry_point *const *entry_points;
  const spvk_member *const *references; /* each type that a buffer reference points to, once */
  uint32_t push_constant_count;
  const spvk_push_constants *const *push_constants; /* all that the module declares */
  /* Why the specialization constants, with these values, make the module invalid; or "". */
  const char *warning;
} spvk_reflection;

/* The module need not have been validated: one too broken to reflect gives SPVK_INVALID, as do
 * settings that leave an array or a workgroup without elements. A setting that does not suit the
 * module gives SPVK_BAD_ARGUMENT. Both fill in `error`. `specialization` may be NULL. The module's
 * allocator is used. */
SPVK_API spvk_status spvk_reflect(const spvk_module *module,
                                  const spvk_specialization *specialization,
                                  const spvk_reflection **reflection, spvk_error *error);

/* Accepts NULL. */
SPVK_API void spvk_reflection_destroy(const spvk_reflection *reflection);

/* Each look-up gives the first match, or NULL. A binding is also found by the name of its block,
 * and a variable by its semantic. */
SPVK_API const spvk_binding *spvk_find_binding(const spvk_reflection *reflection, uint32_t set,
                                               uint32_t binding);
SPVK_API const spvk_binding *spvk_find_binding_by_name(const spvk_reflection *reflection,
                                                       const char *name);
SPVK_API const spvk_spec_constant *spvk_find_spec_constant(const spvk_reflection *reflection,
                                                           uint32_t spec_id);
SPVK_API const spvk_spec_constant *
spvk_find_spec_constant_by_name(const spvk_reflection *reflection, const char *name);
SPVK_API const spvk_variable *spvk_find_variable(const spvk_variable *const *variables,
                                                 uint32_t count, const char *name);

/* `model` is an SPVK_ExecutionModel value, or SPVK_NONE for any. */
SPVK_API const spvk_entry_point *spvk_find_entry_point(const spvk_reflection *reflection,
                                                       const char *name, uint32_t model);

/* A path is as in "lights.colour", with no indices. `block` may be NULL. */
SPVK_API const spvk_member *spvk_find_member(const spvk_member *block, const char *path);

/* Writes a table for SPVK_FORMAT_TEXT, or one line for SPVK_FORMAT_JSON. */
SPVK_API spvk_status spvk_write_reflection(const spvk_reflection *reflection, spvk_format format,
                                           spvk_writer writer, void *user);

/* The same for some of its entry points, with only the bindings that those use; or for all, if
 * `entry_points` is NULL. `file` is what to call the module, or NULL. */
SPVK_API spvk_status spvk_write_entry_points(const spvk_reflection *reflection,
                                             const spvk_entry_point *const *entry_points,
                                             size_t count, const char *file, spvk_format format,
                                             spvk_writer writer, void *user);

#ifdef __cplusplus
}
#endif

#endif
