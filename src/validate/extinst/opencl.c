/* The OpenCL.std set. */
#include "validate/extinst/sets.h"

#include "validate/extinst/opencl.def"

enum {
  OTHER,
  SAME,
  PREVIOUS,
  NOTHING,
  ANY_FLOATS,
  MATCHING_FLOATS,
  ONE_FLOAT,
  HALF,
  WIDE_FLOAT,
  FLOAT_XN,
  WIDE_FLOAT_XN,
  FLOAT_X3_X4,
  POINT,
  POINT_OF_IT,
  ANY_INTS,
  LIKE_INTS,
  EXPONENTS,
  INTS32,
  INT32,
  WIDE_INTS,
  HALVES,
  NUMBERS,
  NUMBER_VECTOR,
  SHUFFLED,
  SHUFFLE_SOURCE,
  SHUFFLE_MASK
};

#define POINT_COUNTS (COUNT(1) | COUNT(2) | COUNT(3) | COUNT(4))
#define SHUFFLE_COUNTS (COUNT(2) | COUNT(4) | COUNT(8) | COUNT(16))

static const Need needs[] = {
    [SAME] = {.ties = SAME_TYPE},
    [PREVIOUS] = {.ties = SAME_AS_PREVIOUS},
    [NOTHING] = {.kinds = VOID_TYPE},
    [ANY_FLOATS] = {.kinds = FLOATS},
    [MATCHING_FLOATS] = {FLOATS, .ties = SAME_COUNT},
    [ONE_FLOAT] = {.kinds = FLOAT_SCALAR},
    [HALF] = {FLOAT_SCALAR, .widths = 16},
    [WIDE_FLOAT] = {FLOAT_SCALAR, .widths = 32 | 64},
    [FLOAT_XN] = {.kinds = FLOAT_VECTOR},
    [WIDE_FLOAT_XN] = {FLOAT_VECTOR, .widths = 32 | 64},
    [FLOAT_X3_X4] = {FLOAT_VECTOR, .counts = COUNT(3) | COUNT(4)},
    [POINT] = {FLOATS, .counts = POINT_COUNTS},
    [POINT_OF_IT] = {FLOATS, POINT_COUNTS, .ties = SAME_SCALAR},
    [ANY_INTS] = {.kinds = INTS},
    [LIKE_INTS] = {INTS, .ties = SAME_COUNT | SAME_WIDTH},
    [EXPONENTS] = {INTS, .widths = 32, .ties = SAME_COUNT},
    [INTS32] = {INTS, .widths = 32},
    [INT32] = {INT_SCALAR, .widths = 32},
    [WIDE_INTS] = {INTS, .widths = 16 | 32 | 64},
    [HALVES] = {INTS | FLOATS, .ties = SAME_COUNT | HALF_WIDTH},
    [NUMBERS] = {.kinds = INTS | FLOATS},
    [NUMBER_VECTOR] = {.kinds = NUMERIC_VECTOR},
    [SHUFFLED] = {NUMERIC_VECTOR, .counts = SHUFFLE_COUNTS},
    [SHUFFLE_SOURCE] = {NUMERIC_VECTOR, SHUFFLE_COUNTS, .ties = SAME_SCALAR},
    [SHUFFLE_MASK] = {INT_VECTOR, .ties = SAME_COUNT | SAME_WIDTH},
};

/* Pointers and offsets are left to the functions below. */
static const Signature signatures[] = {
    [OpenCL_acos] = {ANY_FLOATS, SAME},
    [OpenCL_acosh] = {ANY_FLOATS, SAME},
    [OpenCL_acospi] = {ANY_FLOATS, SAME},
    [OpenCL_asin] = {ANY_FLOATS, SAME},
    [OpenCL_asinh] = {ANY_FLOATS, SAME},
    [OpenCL_asinpi] = {ANY_FLOATS, SAME},
    [OpenCL_atan] = {ANY_FLOATS, SAME},
    [OpenCL_atan2] = {ANY_FLOATS, SAME, SAME},
    [OpenCL_atanh] = {ANY_FLOATS, SAME},
    [OpenCL_atanpi] = {ANY_FLOATS, SAME},
    [OpenCL_atan2pi] = {ANY_FLOATS, SAME, SAME},
    [OpenCL_cbrt] = {ANY_FLOATS, SAME},
    [OpenCL_ceil] = {ANY_FLOATS, SAME},
    [OpenCL_copysign] = {ANY_FLOATS, SAME, SAME},
    [OpenCL_cos] = {ANY_FLOATS, SAME},
    [OpenCL_cosh] = {ANY_FLOATS, SAME},
    [OpenCL_cospi] = {ANY_FLOATS, SAME},
    [OpenCL_erfc] = {ANY_FLOATS, SAME},
    [OpenCL_erf] = {ANY_FLOATS, SAME},
    [OpenCL_exp] = {ANY_FLOATS, SAME},
    [OpenCL_exp2] = {ANY_FLOATS, SAME},
    [OpenCL_exp10] = {ANY_FLOATS, SAME},
    [OpenCL_expm1] = {ANY_FLOATS, SAME},
    [OpenCL_fabs] = {ANY_FLOATS, SAME},
    [OpenCL_fdim] = {ANY_FLOATS, SAME, SAME},
    [OpenCL_floor] = {ANY_FLOATS, SAME},
    [OpenCL_fma] = {ANY_FLOATS, SAME, SAME, SAME},
    [OpenCL_fmax] = {ANY_FLOATS, SAME, SAME},
    [OpenCL_fmin] = {ANY_FLOATS, SAME, SAME},
    [OpenCL_fmod] = {ANY_FLOATS, SAME, SAME},
    [OpenCL_fract] = {ANY_FLOATS, SAME},
    [OpenCL_frexp] = {ANY_FLOATS, SAME},
    [OpenCL_hypot] = {ANY_FLOATS, SAME, SAME},
    [OpenCL_ilogb] = {INTS32, MATCHING_FLOATS},
    [OpenCL_ldexp] = {ANY_FLOATS, SAME, EXPONENTS},
    [OpenCL_lgamma] = {ANY_FLOATS, SAME},
    [OpenCL_lgamma_r] = {ANY_FLOATS, SAME},
    [OpenCL_log] = {ANY_FLOATS, SAME},
    [OpenCL_log2] = {ANY_FLOATS, SAME},
    [OpenCL_log10] = {ANY_FLOATS, SAME},
    [OpenCL_log1p] = {ANY_FLOATS, SAME},
    [OpenCL_logb] = {ANY_FLOATS, SAME},
    [OpenCL_mad] = {ANY_FLOATS, SAME, SAME, SAME},
    [OpenCL_maxmag] = {ANY_FLOATS, SAME, SAME},
    [OpenCL_minmag] = {ANY_FLOATS, SAME, SAME},
    [OpenCL_modf] = {ANY_FLOATS, SAME},
    [OpenCL_nan] = {ANY_FLOATS, LIKE_INTS},
    [OpenCL_nextafter] = {ANY_FLOATS, SAME, SAME},
    [OpenCL_pow] = {ANY_FLOATS, SAME, SAME},
    [OpenCL_pown] = {ANY_FLOATS, SAME, EXPONENTS},
    [OpenCL_powr] = {ANY_FLOATS, SAME, SAME},
    [OpenCL_remainder] = {ANY_FLOATS, SAME, SAME},
    [OpenCL_remquo] = {ANY_FLOATS, SAME, SAME},
    [OpenCL_rint] = {ANY_FLOATS, SAME},
    [OpenCL_rootn] = {ANY_FLOATS, SAME, EXPONENTS},
    [OpenCL_round] = {ANY_FLOATS, SAME},
    [OpenCL_rsqrt] = {ANY_FLOATS, SAME},
    [OpenCL_sin] = {ANY_FLOATS, SAME},
    [OpenCL_sincos] = {ANY_FLOATS, SAME},
    [OpenCL_sinh] = {ANY_FLOATS, SAME},
    [OpenCL_sinpi] = {ANY_FLOATS, SAME},
    [OpenCL_sqrt] = {ANY_FLOATS, SAME},
    [OpenCL_tan] = {ANY_FLOATS, SAME},
    [OpenCL_tanh] = {ANY_FLOATS, SAME},
    [OpenCL_tanpi] = {ANY_FLOATS, SAME},
    [OpenCL_tgamma] = {ANY_FLOATS, SAME},
    [OpenCL_trunc] = {ANY_FLOATS, SAME},
    [OpenCL_half_cos] = {ANY_FLOATS, SAME},
    [OpenCL_half_divide] = {ANY_FLOATS, SAME, SAME},
    [OpenCL_half_exp] = {ANY_FLOATS, SAME},
    [OpenCL_half_exp2] = {ANY_FLOATS, SAME},
    [OpenCL_half_exp10] = {ANY_FLOATS, SAME},
    [OpenCL_half_log] = {ANY_FLOATS, SAME},
    [OpenCL_half_log2] = {ANY_FLOATS, SAME},
    [OpenCL_half_log10] = {ANY_FLOATS, SAME},
    [OpenCL_half_powr] = {ANY_FLOATS, SAME, SAME},
    [OpenCL_half_recip] = {ANY_FLOATS, SAME},
    [OpenCL_half_rsqrt] = {ANY_FLOATS, SAME},
    [OpenCL_half_sin] = {ANY_FLOATS, SAME},
    [OpenCL_half_sqrt] = {ANY_FLOATS, SAME},
    [OpenCL_half_tan] = {ANY_FLOATS, SAME},
    [OpenCL_native_cos] = {ANY_FLOATS, SAME},
    [OpenCL_native_divide] = {ANY_FLOATS, SAME, SAME},
    [OpenCL_native_exp] = {ANY_FLOATS, SAME},
    [OpenCL_native_exp2] = {ANY_FLOATS, SAME},
    [OpenCL_native_exp10] = {ANY_FLOATS, SAME},
    [OpenCL_native_log] = {ANY_FLOATS, SAME},
    [OpenCL_native_log2] = {ANY_FLOATS, SAME},
    [OpenCL_native_log10] = {ANY_FLOATS, SAME},
    [OpenCL_native_powr] = {ANY_FLOATS, SAME, SAME},
    [OpenCL_native_recip] = {ANY_FLOATS, SAME},
    [OpenCL_native_rsqrt] = {ANY_FLOATS, SAME},
    [OpenCL_native_sin] = {ANY_FLOATS, SAME},
    [OpenCL_native_sqrt] = {ANY_FLOATS, SAME},
    [OpenCL_native_tan] = {ANY_FLOATS, SAME},
    [OpenCL_fclamp] = {ANY_FLOATS, SAME, SAME, SAME},
    [OpenCL_degrees] = {ANY_FLOATS, SAME},
    [OpenCL_fmax_common] = {ANY_FLOATS, SAME, SAME},
    [OpenCL_fmin_common] = {ANY_FLOATS, SAME, SAME},
    [OpenCL_mix] = {ANY_FLOATS, SAME, SAME, SAME},
    [OpenCL_radians] = {ANY_FLOATS, SAME},
    [OpenCL_step] = {ANY_FLOATS, SAME, SAME},
    [OpenCL_smoothstep] = {ANY_FLOATS, SAME, SAME, SAME},
    [OpenCL_sign] = {ANY_FLOATS, SAME},
    [OpenCL_cross] = {FLOAT_X3_X4, SAME, SAME},
    [OpenCL_distance] = {ONE_FLOAT, POINT_OF_IT, PREVIOUS},
    [OpenCL_length] = {ONE_FLOAT, POINT_OF_IT},
    [OpenCL_normalize] = {POINT, SAME},
    [OpenCL_fast_distance] = {ONE_FLOAT, POINT_OF_IT, PREVIOUS},
    [OpenCL_fast_length] = {ONE_FLOAT, POINT_OF_IT},
    [OpenCL_fast_normalize] = {POINT, SAME},
    [OpenCL_s_abs] = {ANY_INTS, SAME},
    [OpenCL_s_abs_diff] = {ANY_INTS, SAME, SAME},
    [OpenCL_s_add_sat] = {ANY_INTS, SAME, SAME},
    [OpenCL_u_add_sat] = {ANY_INTS, SAME, SAME},
    [OpenCL_s_hadd] = {ANY_INTS, SAME, SAME},
    [OpenCL_u_hadd] = {ANY_INTS, SAME, SAME},
    [OpenCL_s_rhadd] = {ANY_INTS, SAME, SAME},
    [OpenCL_u_rhadd] = {ANY_INTS, SAME, SAME},
    [OpenCL_s_clamp] = {ANY_INTS, SAME, SAME, SAME},
    [OpenCL_u_clamp] = {ANY_INTS, SAME, SAME, SAME},
    [OpenCL_clz] = {ANY_INTS, SAME},
    [OpenCL_ctz] = {ANY_INTS, SAME},
    [OpenCL_s_mad_hi] = {ANY_INTS, SAME, SAME, SAME},
    [OpenCL_u_mad_sat] = {ANY_INTS, SAME, SAME, SAME},
    [OpenCL_s_mad_sat] = {ANY_INTS, SAME, SAME, SAME},
    [OpenCL_s_max] = {ANY_INTS, SAME, SAME},
    [OpenCL_u_max] = {ANY_INTS, SAME, SAME},
    [OpenCL_s_min] = {ANY_INTS, SAME, SAME},
    [OpenCL_u_min] = {ANY_INTS, SAME, SAME},
    [OpenCL_s_mul_hi] = {ANY_INTS, SAME, SAME},
    [OpenCL_rotate] = {ANY_INTS, SAME, SAME},
    [OpenCL_s_sub_sat] = {ANY_INTS, SAME, SAME},
    [OpenCL_u_sub_sat] = {ANY_INTS, SAME, SAME},
    [OpenCL_u_upsample] = {WIDE_INTS, HALVES, PREVIOUS},
    [OpenCL_s_upsample] = {WIDE_INTS, HALVES, PREVIOUS},
    [OpenCL_popcount] = {ANY_INTS, SAME},
    [OpenCL_s_mad24] = {INTS32, SAME, SAME, SAME},
    [OpenCL_u_mad24] = {INTS32, SAME, SAME, SAME},
    [OpenCL_s_mul24] = {INTS32, SAME, SAME},
    [OpenCL_u_mul24] = {INTS32, SAME, SAME},
    [OpenCL_vloadn] = {NUMBER_VECTOR},
    [OpenCL_vstoren] = {NOTHING, NUMBER_VECTOR},
    [OpenCL_vload_half] = {ONE_FLOAT},
    [OpenCL_vload_halfn] = {FLOAT_XN},
    [OpenCL_vstore_half] = {NOTHING, WIDE_FLOAT},
    [OpenCL_vstore_half_r] = {NOTHING, WIDE_FLOAT},
    [OpenCL_vstore_halfn] = {NOTHING, WIDE_FLOAT_XN},
    [OpenCL_vstore_halfn_r] = {NOTHING, WIDE_FLOAT_XN},
    [OpenCL_vloada_halfn] = {FLOAT_XN},
    [OpenCL_vstorea_halfn] = {NOTHING, WIDE_FLOAT_XN},
    [OpenCL_vstorea_halfn_r] = {NOTHING, WIDE_FLOAT_XN},
    [OpenCL_shuffle] = {SHUFFLED, SHUFFLE_SOURCE, SHUFFLE_MASK},
    [OpenCL_shuffle2] = {SHUFFLED, SHUFFLE_SOURCE, PREVIOUS, SHUFFLE_MASK},
    [OpenCL_printf] = {INT32},
    [OpenCL_prefetch] = {NOTHING},
    [OpenCL_bitselect] = {NUMBERS, SAME, SAME, SAME},
    [OpenCL_select] = {NUMBERS, SAME, SAME, LIKE_INTS},
    [OpenCL_u_abs] = {ANY_INTS, SAME},
    [OpenCL_u_abs_diff] = {ANY_INTS, SAME, SAME},
    [OpenCL_u_mul_hi] = {ANY_INTS, SAME, SAME},
    [OpenCL_u_mad_hi] = {ANY_INTS, SAME, SAME, SAME},
};

/* Sets of storage classes. */
enum {
  CONSTANT_MEMORY = 1 << StorageClass_UniformConstant,
  GLOBAL_MEMORY = 1 << StorageClass_CrossWorkgroup,
  WRITABLE_MEMORY = GLOBAL_MEMORY | 1 << StorageClass_Workgroup | 1 << StorageClass_Function |
                    1 << StorageClass_Generic,
  READABLE_MEMORY = WRITABLE_MEMORY | CONSTANT_MEMORY
};

static const char *memory_text(uint32_t classes) {
  switch (classes) {
  case CONSTANT_MEMORY: return "UniformConstant";
  case GLOBAL_MEMORY: return "CrossWorkgroup";
  case WRITABLE_MEMORY: return "Function, Workgroup, CrossWorkgroup or Generic";
  default: return "UniformConstant, Function, Workgroup, CrossWorkgroup or Generic";
  }
}

/* Gives the type that is pointed to, or NULL for an untyped pointer, which fits any. */
static const Type *expect_pointer(Checker *c, Inst inst, uint32_t word, uint32_t classes) {
  const Type *pointer = expect_operand(c, inst, word, POINTER);
  if (pointer->storage_class > 31 || !(classes >> pointer->storage_class & 1))
    report(c, inst, RULE_OPENCL_STD_STORAGE_CLASS, "%O of %N must point into %s, but is %T", word,
           memory_text(classes), pointer);
  return pointer->kind == TYPED_POINTER ? pointer->element : NULL;
}

static void expect_pointer_to(Checker *c, Inst inst, uint32_t word, uint32_t classes, Need need) {
  const Type *target = expect_pointer(c, inst, word, classes);
  if (target) expect_need(c, inst, word, target, need);
}

static void expect_size_type(Checker *c, Inst inst, uint32_t word) {
  const uint32_t model = c->module->addressing_model;
  if (model == AddressingModel_Logical)
    report(c, inst, RULE_OPENCL_STD_ADDRESSING,
           "%N counts in size_t, which needs the Physical32 or Physical64 addressing model");
  else
    expect_operand_shape(c, inst, word,
                         (Shape){INT_SCALAR, model == AddressingModel_Physical32 ? 32 : 64, 0});
}

static void check_vector_load(Checker *c, Inst inst) {
  enum { OFFSET = FIRST_OPERAND, SOURCE, COUNT };
  const Type *result = result_type(c, inst);
  const Need component = {NUMERIC_SCALAR, .ties = SAME_SCALAR};
  expect_size_type(c, inst, OFFSET);
  expect_pointer_to(c, inst, SOURCE, READABLE_MEMORY,
                    inst.words[NUMBER_WORD] == OpenCL_vloadn ? component : needs[HALF]);
  if (inst.count > COUNT && inst.words[COUNT] != result->count)
    report(c, inst, RULE_EXT_INST_SHAPE, "%N loads %u components, but its result is %T",
           inst.words[COUNT], result);
}

static void check_vector_store(Checker *c, Inst inst) {
  enum { DATA = FIRST_OPERAND, OFFSET, TARGET };
  expect_size_type(c, inst, OFFSET);
  const Type *target = expect_pointer(c, inst, TARGET, WRITABLE_MEMORY);
  const Type *component = operand_type(c, inst, DATA)->scalar;
  if (target && inst.words[NUMBER_WORD] != OpenCL_vstoren)
    expect_need(c, inst, TARGET, target, needs[HALF]);
  else if (target && target != component)
    report(c, inst, RULE_TYPE_MISMATCH,
           "%O of %N must point to %T, the data's component type, but points to %T", TARGET,
           component, target);
}

/* Where a format string may be. The search for the extension is done once. */
static uint32_t format_memory(Checker *c) {
  static const char key = 0;
  uint32_t *classes = kept_state(c, &key, sizeof(uint32_t));
  if (!classes) return READABLE_MEMORY;
  if (!*classes)
    *classes = has_extension_named(c->module, "SPV_EXT_relaxed_printf_string_address_space")
                   ? READABLE_MEMORY
                   : CONSTANT_MEMORY;
  return *classes;
}

static void check_printf(Checker *c, Inst inst) {
  const Type *text = expect_pointer(c, inst, FIRST_OPERAND, format_memory(c));
  if (text)
    expect_need(c, inst, FIRST_OPERAND, text->kind == SIZED_ARRAY ? text->element : text,
                (Need){INT_SCALAR, .widths = 8});
}

void check_opencl_inst(Checker *c, Inst inst) {
  const uint32_t number = inst.words[NUMBER_WORD], last = inst.count - 1u;
  if (number >= sizeof signatures / sizeof *signatures) return;
  expect_signature(c, inst, needs, signatures[number]);
  switch (number) {
  case OpenCL_fract:
  case OpenCL_modf:
  case OpenCL_sincos: expect_pointer_to(c, inst, last, WRITABLE_MEMORY, needs[SAME]); break;
  case OpenCL_frexp:
  case OpenCL_lgamma_r:
  case OpenCL_remquo: expect_pointer_to(c, inst, last, WRITABLE_MEMORY, needs[EXPONENTS]); break;
  case OpenCL_vloadn:
  case OpenCL_vload_half:
  case OpenCL_vload_halfn:
  case OpenCL_vloada_halfn: check_vector_load(c, inst); break;
  case OpenCL_vstoren:
  case OpenCL_vstore_half:
  case OpenCL_vstore_half_r:
  case OpenCL_vstore_halfn:
  case OpenCL_vstore_halfn_r:
  case OpenCL_vstorea_halfn:
  case OpenCL_vstorea_halfn_r: check_vector_store(c, inst); break;
  case OpenCL_printf: check_printf(c, inst); break;
  case OpenCL_prefetch:
    expect_operand(c, inst, FIRST_OPERAND,
                   TYPED_POINTER); /* untyped ones have OpUntypedPrefetchKHR */
    expect_pointer_to(c, inst, FIRST_OPERAND, GLOBAL_MEMORY, needs[NUMBERS]);
    expect_size_type(c, inst, SECOND_OPERAND);
    break;
  default: break;
  }
}
