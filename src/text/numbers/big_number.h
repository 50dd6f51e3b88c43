/* Just enough long arithmetic to convert between decimal and binary exactly. */
#ifndef TEXT_NUMBERS_BIG_NUMBER_H
#define TEXT_NUMBERS_BIG_NUMBER_H

#include "base/portable.h"

/* No more than 767 digits decide how a decimal rounds to 64 bits. The limbs hold that many, scaled
 * by any exponent that leaves the value near the range of such a float. */
enum { BIG_DIGITS = 780, BIG_LIMBS = 128 };

typedef struct {
  uint32_t count; /* the top limb is not 0 */
  bool inexact;   /* the true value is a fraction larger */
  uint32_t limbs[BIG_LIMBS];
} BigNumber;

void big_set(BigNumber *number, uint64_t value);
void big_multiply_add(BigNumber *number, uint32_t factor, uint32_t addend);

/* Multiplies by 2^twos * 5^fives, and rounds down. */
void big_scale(BigNumber *number, int32_t twos, int32_t fives);

uint32_t big_bit_length(const BigNumber *number);
uint64_t big_low_bits(const BigNumber *number);

#endif
