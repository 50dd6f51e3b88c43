#include "text/numbers/big_number.h"

#include <string.h>

enum { FIVES_IN_A_LIMB = 13 };

static const uint32_t powers_of_five[FIVES_IN_A_LIMB + 1] = {
    1,     5,      25,      125,     625,      3125,      15625,
    78125, 390625, 1953125, 9765625, 48828125, 244140625, 1220703125};

static void trim(BigNumber *number) {
  while (number->count && !number->limbs[number->count - 1]) number->count--;
}

void big_set(BigNumber *number, uint64_t value) {
  number->limbs[0] = (uint32_t)value;
  number->limbs[1] = (uint32_t)(value >> 32);
  number->count = 2;
  number->inexact = false;
  trim(number);
}

void big_multiply_add(BigNumber *number, uint32_t factor, uint32_t addend) {
  uint64_t carry = addend;
  for (uint32_t i = 0; i < number->count; i++, carry >>= 32) {
    carry += (uint64_t)number->limbs[i] * factor;
    number->limbs[i] = (uint32_t)carry;
  }
  if (carry) number->limbs[number->count++] = (uint32_t)carry;
}

static void divide(BigNumber *number, uint32_t divisor) {
  uint64_t rest = 0;
  for (uint32_t i = number->count; i--; rest %= divisor) {
    rest = rest << 32 | number->limbs[i];
    number->limbs[i] = (uint32_t)(rest / divisor);
  }
  number->inexact |= rest != 0;
  trim(number);
}

static void shift_up(BigNumber *number, uint32_t bits) {
  const uint32_t limbs = bits / 32;
  big_multiply_add(number, 1u << bits % 32, 0);
  if (!limbs || !number->count) return;
  memmove(number->limbs + limbs, number->limbs, number->count * sizeof(uint32_t));
  memset(number->limbs, 0, limbs * sizeof(uint32_t));
  number->count += limbs;
}

static void shift_down(BigNumber *number, uint32_t bits) {
  const uint32_t limbs = bits / 32 < number->count ? bits / 32 : number->count;
  for (uint32_t i = 0; i < limbs; i++) number->inexact |= number->limbs[i] != 0;
  number->count -= limbs;
  if (number->count) number->inexact |= (number->limbs[limbs] & ((1u << bits % 32) - 1)) != 0;
  for (uint32_t i = 0; i < number->count; i++) {
    const uint64_t above = i + 1 < number->count ? number->limbs[limbs + i + 1] : 0;
    number->limbs[i] = (uint32_t)((above << 32 | number->limbs[limbs + i]) >> bits % 32);
  }
  trim(number);
}

static uint32_t limb_of_fives(int32_t fives) {
  return powers_of_five[fives < FIVES_IN_A_LIMB ? fives : FIVES_IN_A_LIMB];
}

void big_scale(BigNumber *number, int32_t twos, int32_t fives) {
  for (int32_t left = fives; left > 0; left -= FIVES_IN_A_LIMB)
    big_multiply_add(number, limb_of_fives(left), 0);
  if (twos > 0) shift_up(number, (uint32_t)twos);
  if (twos < 0) shift_down(number, (uint32_t)-twos);
  for (int32_t left = -fives; left > 0; left -= FIVES_IN_A_LIMB)
    divide(number, limb_of_fives(left));
}

uint32_t big_bit_length(const BigNumber *number) {
  return number->count ? 32 * (number->count - 1) + bit_length(number->limbs[number->count - 1])
                       : 0;
}

uint64_t big_low_bits(const BigNumber *number) {
  const uint64_t high = number->count > 1 ? number->limbs[1] : 0;
  return number->count ? high << 32 | number->limbs[0] : 0;
}
