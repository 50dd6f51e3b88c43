/* Image types: their fields, and the checks that the image instructions share. */
#ifndef VALIDATE_CORE_IMAGE_TYPES_H
#define VALIDATE_CORE_IMAGE_TYPES_H

#include "validate/expect.h"

#include "validate/core/image_types.def"

/* A set of Dim values. */
typedef uint8_t Dims;
enum {
  DIM_1D = 1 << Dim_1D,
  DIM_2D = 1 << Dim_2D,
  DIM_3D = 1 << Dim_3D,
  DIM_CUBE = 1 << Dim_Cube,
  DIM_RECT = 1 << Dim_Rect,
  DIM_BUFFER = 1 << Dim_Buffer,
  DIM_SUBPASS = 1 << Dim_SubpassData,
  DIM_TILE = 1 << 7,
  DIMS_WITH_LEVELS = DIM_1D | DIM_2D | DIM_3D | DIM_CUBE,
  DIMS_OF_RESOURCES = DIMS_WITH_LEVELS | DIM_RECT | DIM_BUFFER,
  DIMS_ALL = 0xFF
};

/* The values of the Sampled field. */
enum { USED_EITHER_WAY, USED_WITH_SAMPLER, USED_AS_STORAGE };

/* The operands of an OpTypeImage, laid out as its words are. */
typedef struct {
  uint32_t opcode_and_count, id, sampled_type_id, dim, depth, arrayed, multisampled, sampled,
      format;
} Image;

/* All zeros for any other type. */
static inline const Image *image_fields(const Checker *c, const Type *type) {
  return (const Image *)(type->kind == IMAGE ? type : c->types.all)->words;
}

static inline const Type *sampled_type_of(const Checker *c, const Image *image) {
  return type_named(&c->types, image->sampled_type_id);
}

static inline bool has_dim(const Image *image, Dims dims) {
  return dims & (image->dim <= Dim_SubpassData ? 1u << image->dim : DIM_TILE);
}

/* The components that address a point in one layer. */
static inline uint32_t axis_count(const Image *image) {
  return has_dim(image, DIM_1D | DIM_BUFFER) ? 1 : has_dim(image, DIM_3D | DIM_CUBE) ? 3 : 2;
}

/* Without a sampler, a cube's face and layer share the third component. */
static inline uint32_t texel_address_size(const Image *image) {
  return image->dim == Dim_Cube ? 3 : axis_count(image) + image->arrayed;
}

/* The image behind an operand, which must be of `kind`: IMAGE or SAMPLED_IMAGE. If the image type
 * is itself at fault, the instruction is muted. */
const Image *expect_image(Checker *c, Inst inst, uint32_t word, Kinds kind);

COLD void wrong_dim(Checker *c, Inst inst, const Image *image, Dims allowed, uint32_t vuid,
                    const char *what);

/* `what` names the thing that needs these dimensionalities; NULL means the instruction. */
static inline void expect_dim(Checker *c, Inst inst, const Image *image, Dims allowed,
                              const char *what) {
  if (UNLIKELY(!has_dim(image, allowed))) wrong_dim(c, inst, image, allowed, 0, what);
}

void expect_single_sample(Checker *c, Inst inst, const Image *image, const char *what);

/* A coordinate of `kinds`, with 32-bit components, of which there are at least `count`. */
void expect_coordinate(Checker *c, Inst inst, uint32_t word, Kinds kinds, uint32_t count);

/* Requires that a texel's components are of the image's sampled type. */
void expect_texel_of(Checker *c, Inst inst, const Image *image, const Type *texel);

/* UINT_SCALAR, SINT_SCALAR or FLOAT_SCALAR: how a known image format is seen by a shader. */
Kinds format_kind(uint32_t format);

/* OpenCL 3.0 counts in its extensions for mipmaps and multisampled images. */
static inline bool is_opencl_3(const Checker *c) { return c->opencl && c->env->api_version >= 30; }

#endif
