/* Formulas over whole vectors and matrices. Each step is rounded, and sums run from the first term
 * to the last. */
#include "fold/folding.h"

typedef struct {
  uint32_t rows, columns;
  Real at[MOST_NUMBERS]; /* column by column */
} Reals;

static Reals reals_of(Folding *f, uint32_t operand) {
  const Numbers *numbers = &f->operands[operand];
  Reals reals = {.rows = numbers->rows, .columns = numbers->columns};
  for (uint32_t i = 0; i < size_of(numbers); i++) reals.at[i] = real_at(f, operand, i);
  return reals;
}

static Real dot(Folding *f, const Real *a, size_t a_stride, const Real *b, uint32_t count) {
  Real sum = times(f, a[0], b[0]);
  for (uint32_t i = 1; i < count; i++) sum = plus(f, sum, times(f, a[i * a_stride], b[i]));
  return sum;
}

/* A vector as a matrix of one row. */
static void lay_flat(Folding *f, Reals *vector) {
  needs_shape(f, vector->columns == 1);
  vector->columns = vector->rows;
  vector->rows = 1;
}

void fold_product(Folding *f) {
  Reals left = reals_of(f, 0), right = reals_of(f, 1);
  const bool gives_row = f->opcode == OpDot || f->opcode == OpVectorTimesMatrix;
  if (gives_row) lay_flat(f, &left);
  if (f->opcode == OpOuterProduct) lay_flat(f, &right);
  const uint32_t size = left.rows * right.columns;
  if (!needs_shape(f, left.columns == right.rows && size_of(f->result) == size &&
                          f->result->rows == (gives_row ? size : left.rows)))
    return;
  for (uint32_t i = 0; i < size; i++) {
    const Real *row = &left.at[i % left.rows], *column = &right.at[i / left.rows * right.rows];
    put_real(f, i, dot(f, row, left.rows, column, right.rows));
  }
}

static Real vector_dot(Folding *f, const Reals *a, const Reals *b) {
  return dot(f, a->at, 1, b->at, a->rows);
}

static Real length_of(Folding *f, const Reals *x) {
  return x->rows == 1 ? real_abs(x->at[0]) : rounded(f, real_sqrt(vector_dot(f, x, x)));
}

static void fold_length(Folding *f, Reals *x, const Reals *y) {
  if (!needs_shape(f, size_of(f->result) == 1)) return;
  for (uint32_t i = 0; f->opcode == Glsl_Distance && i < x->rows; i++)
    x->at[i] = minus(f, x->at[i], y->at[i]);
  put_real(f, 0, length_of(f, x));
}

static void fold_normalize(Folding *f, const Reals *x) {
  const Real length = length_of(f, x);
  for (uint32_t i = 0; i < x->rows; i++) put_real(f, i, real_divide(x->at[i], length));
}

static void fold_cross(Folding *f, const Reals *x, const Reals *y) {
  if (!needs_shape(f, x->rows == 3)) return;
  for (uint32_t i = 0; i < 3; i++) {
    const uint32_t j = (i + 1) % 3, k = (i + 2) % 3;
    put_real(f, i, minus(f, times(f, x->at[j], y->at[k]), times(f, y->at[j], x->at[k])));
  }
}

static void fold_face_forward(Folding *f, const Reals *normal, const Reals *incident) {
  const Reals reference = reals_of(f, 2);
  const bool faces = real_is_less(vector_dot(f, &reference, incident), real_whole(0));
  for (uint32_t i = 0; i < normal->rows; i++)
    put_real(f, i, faces ? normal->at[i] : real_negate(normal->at[i]));
}

static void fold_reflect(Folding *f, const Reals *incident, const Reals *normal) {
  const Real twice = times(f, real_whole(2), vector_dot(f, normal, incident));
  for (uint32_t i = 0; i < normal->rows; i++)
    put_real(f, i, minus(f, incident->at[i], times(f, twice, normal->at[i])));
}

static void fold_refract(Folding *f, const Reals *incident, const Reals *normal) {
  const Real eta = real_at(f, 2, 0), one = real_whole(1), zero = real_whole(0);
  const Real cosine = vector_dot(f, normal, incident);
  const Real k =
      minus(f, one, times(f, times(f, eta, eta), minus(f, one, times(f, cosine, cosine))));
  if (real_is_less(k, zero)) {
    for (uint32_t i = 0; i < normal->rows; i++) put_real(f, i, zero);
    return;
  }
  const Real along = plus(f, times(f, eta, cosine), rounded(f, real_sqrt(k)));
  for (uint32_t i = 0; i < normal->rows; i++)
    put_real(f, i, minus(f, times(f, eta, incident->at[i]), times(f, along, normal->at[i])));
}

void fold_geometry(Folding *f) {
  Reals x = reals_of(f, 0);
  const Reals y = reals_of(f, f->count > 1);
  if (!needs_shape(f, x.columns == 1)) return;
  switch (f->opcode) {
  case Glsl_Normalize: fold_normalize(f, &x); break;
  case Glsl_Cross: fold_cross(f, &x, &y); break;
  case Glsl_FaceForward: fold_face_forward(f, &x, &y); break;
  case Glsl_Reflect: fold_reflect(f, &x, &y); break;
  case Glsl_Refract: fold_refract(f, &x, &y); break;
  default: fold_length(f, &x, &y); break;
  }
}

/* The determinant of the rows and columns whose bits are set. It recurses once for each column. */
static Real determinant(Folding *f, const Reals *matrix, uint32_t rows, uint32_t columns) {
  if (!columns) return real_whole(1);
  const Real *column = &matrix->at[lowest_bit(columns) * matrix->rows];
  Real sum = real_whole(0);
  bool subtracts = false;
  for (uint32_t left = rows; left; left &= left - 1, subtracts = !subtracts) {
    const uint32_t row = lowest_bit(left);
    const Real minor = determinant(f, matrix, rows & ~(1u << row), columns & (columns - 1));
    sum = plus(f, sum, times(f, subtracts ? real_negate(column[row]) : column[row], minor));
  }
  return sum;
}

void fold_square_matrix(Folding *f) {
  const Reals matrix = reals_of(f, 0);
  const uint32_t order = matrix.rows, all = (1u << order) - 1;
  const bool inverts = f->opcode == Glsl_MatrixInverse;
  if (!needs_shape(f, matrix.columns == order && (inverts || size_of(f->result) == 1))) return;
  const Real whole = determinant(f, &matrix, all, all);
  if (!inverts) put_real(f, 0, whole);
  f->is_undefined |= inverts && whole.kind == REAL_ZERO;
  for (uint32_t i = 0; inverts && i < order * order; i++) {
    const uint32_t row = i % order, column = i / order;
    const Real minor = determinant(f, &matrix, all & ~(1u << column), all & ~(1u << row));
    put_real(f, i, real_divide((row + column) % 2 ? real_negate(minor) : minor, whole));
  }
}
