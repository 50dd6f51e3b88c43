/* Numbers as text: known values, exact round trips, the C library as a second opinion, and locales.
 */
#include <locale.h>
#include <math.h>

#include "text.h"

typedef struct {
  const char *type;
  uint32_t width;
  bool sign_extends;
} LiteralType;

static const LiteralType types[] = {
    {"Int 1 0", 1, false},
    {"Int 8 0", 8, false},
    {"Int 8 1", 8, true},
    {"Int 16 0", 16, false},
    {"Int 16 1", 16, true},
    {"Int 32 0", 32, false},
    {"Int 32 1", 32, true},
    {"Int 48 1", 48, true},
    {"Int 64 0", 64, false},
    {"Int 64 1", 64, true},
    {"Float 16", 16, false},
    {"Float 32", 32, false},
    {"Float 64", 64, false},
    {"Float 16 BFloat16KHR", 16, false},
    {"Float 8 Float8E4M3EXT", 8, false},
    {"Float 8 Float8E5M2EXT", 8, false},
    {"Float 6 Float6E2M3EXT", 6, false},
    {"Float 6 Float6E3M2EXT", 6, false},
    {"Float 4 Float4E2M1EXT", 4, false},
    {"Float 8 Float8UnsignedE8M0EXT", 8, false},
    {"Float 8 MXInt8EXT", 8, false},
};

static const uint64_t refused = 0xBADBADBADBAD;

static Words constant(const char *type, const char *literal) {
  char text[1400];
  (void)snprintf(text, sizeof text, "%%1 = OpType%s %%2 = OpConstant %%1 %s", type, literal);
  return assemble(text, 0);
}

static uint64_t bits_of(const char *type, const char *literal) {
  const Words module = constant(type, literal);
  if (!module.count) return refused;
  const uint64_t last = module.words[module.count - 1];
  return module.words[5 + (module.words[5] >> 16)] >> 16 == 5
             ? last << 32 | module.words[module.count - 2]
             : last;
}

static Words constant_with_bits(const char *type, uint32_t width, uint64_t bits) {
  char words[32];
  (void)snprintf(words, sizeof words, width > 32 ? "!%lu !%lu" : "!%lu",
                 (unsigned long)(bits & 0xFFFFFFFF), (unsigned long)(bits >> 32));
  return constant(type, words);
}

static const char *text_of(const char *type, uint32_t width, uint64_t bits) {
  static char literal[64];
  const char *text = strrchr(disassemble(constant_with_bits(type, width, bits), 0), ' ') + 1;
  (void)snprintf(literal, sizeof literal, "%.*s", (int)strlen(text) - 1, text);
  return literal;
}

static void test_known_values(void) {
  const struct {
    const char *type, *literal;
    uint64_t bits;
  } rows[] = {
      {"Int 8 1", "-128", 0xFFFFFF80},
      {"Int 8 1", "-129", refused},
      {"Int 8 1", "128", refused},
      {"Int 8 1", "0x80", 0xFFFFFF80},
      {"Int 8 1", "0x100", refused},
      {"Int 8 0", "-0", refused},
      {"Int 32 0", "+010", 8},
      {"Int 32 0", "08", refused},
      {"Int 32 0", "1.0", refused},
      {"Int 64 0", "18446744073709551615", UINT64_MAX},
      {"Int 64 0", "18446744073709551616", refused},
      {"Int 128 0", "1", refused},
      {"Float 24", "1", refused},
      {"Float 32", "0.1", 0x3DCCCCCD},
      {"Float 32", "-.5e1", 0xC0A00000},
      {"Float 32", "1e-50", 0},
      {"Float 32", "16777217", 0x4B800000},
      {"Float 32", "16777217.00000000000000000001", 0x4B800001},
      {"Float 32", "3.4028235e38", 0x7F7FFFFF},
      {"Float 32", "3.4028236e38", refused},
      {"Float 32", "0x1.ffffffp0", 0x3FFFFFFF},
      {"Float 32", "0x1p200", 0x7F800000},
      {"Float 32", "+0x1.8p+128", 0x7FC00000},
      {"Float 32", "0x3", refused},
      {"Float 32", "1,5", refused},
      {"Float 32", "1e", refused},
      {"Float 32", "inf", refused},
      {"Float 64", "4.9e-324", 1},
      {"Float 64", "1e99999999999999999999", refused},
      {"Float 16", "1.999", 0x3FFE},
      {"Float 16", "65535", 0x7BFF},
      {"Float 16", "65536", refused},
      {"Float 8 Float8E4M3EXT", "256", 0x78},
      {"Float 8 Float8E4M3EXT", "448", 0x7E},
      {"Float 8 Float8E4M3EXT", "449", refused},
      {"Float 4 Float4E2M1EXT", "4", 6},
      {"Float 8 Float8UnsignedE8M0EXT", "0.5", 126},
      {"Float 8 Float8UnsignedE8M0EXT", "3", refused},
      {"Float 8 MXInt8EXT", "-1", 0xC0},
      {"Float 8 MXInt8EXT", "0.3", refused},
      {"Float 8 MXInt8EXT", "2", refused},
  };
  for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++)
    if (!ASSERT(bits_of(rows[i].type, rows[i].literal) == rows[i].bits))
      fprintf(stderr, "  %s %s\n", rows[i].type, rows[i].literal);
  ASSERT_TEXT(text_of("Float 32", 32, 0x3DCCCCCD), "0.100000001");
  ASSERT_TEXT(text_of("Float 32", 32, 0x80000000), "-0");
  ASSERT_TEXT(text_of("Float 32", 32, 0x4E6E6B28), "1e+09");
  ASSERT_TEXT(text_of("Float 32", 32, 1), "0x1p-149");
  ASSERT_TEXT(text_of("Float 32", 32, 0xFFC00001), "-0x1.800002p+128");
  ASSERT_TEXT(text_of("Float 64", 64, 0x3FF8000000000000), "1.5");
  ASSERT_TEXT(text_of("Float 16", 16, 0x3E00), "0x1.8p+0");
}

/* Runs of zeros and of ones make the edges of each format likely. */
static uint64_t random_bits(uint64_t *seed) {
  const uint64_t bits = next_random(seed);
  const uint64_t run = UINT64_MAX >> random_below(seed, 64) & UINT64_MAX << random_below(seed, 64);
  const uint32_t choice = random_below(seed, 3);
  return choice == 0 ? bits : choice == 1 ? bits | run : bits & ~run;
}

static void test_round_trips(void) {
  uint64_t seed = 1;
  for (const LiteralType *type = types; type < types + sizeof types / sizeof types[0]; type++) {
    const uint64_t mask = UINT64_MAX >> (64 - type->width);
    for (uint64_t round = 0; round < 5000 && round <= mask; round++) {
      uint64_t bits = mask < 5000 ? round : random_bits(&seed) & mask;
      if (type->sign_extends && bits > mask / 2) bits |= ~mask;
      if (!ASSERT(survives_round_trip(constant_with_bits(type->type, type->width, bits), 0)))
        fprintf(stderr, "  %s %s\n", type->type, text_of(type->type, type->width, bits));
    }
  }
}

static void test_against_the_c_library(void) {
  uint64_t seed = 2;
  for (int round = 0; round < 10000; round++) {
    uint64_t bits = random_bits(&seed);
    uint32_t short_bits = (uint32_t)bits;
    double wide;
    float narrow;
    char text[1200];
    memcpy(&wide, &bits, sizeof wide);
    memcpy(&narrow, &short_bits, sizeof narrow);
    (void)snprintf(text, sizeof text, "%.17g", wide);
    if (isnormal(wide)) ASSERT_TEXT(text_of("Float 64", 64, bits), text);
    (void)snprintf(text, sizeof text, "%.9g", (double)narrow);
    if (isnormal(narrow)) ASSERT_TEXT(text_of("Float 32", 32, short_bits), text);

    const int count = 1 + (int)random_below(&seed, round % 20 ? 25 : 1100);
    for (int i = 0; i < count; i++) text[i] = (char)('0' + random_below(&seed, 10));
    (void)snprintf(text + count, 16, "e%d", (int)random_below(&seed, 700) - 350 - count);
    wide = strtod(text, NULL);
    narrow = strtof(text, NULL);
    memcpy(&bits, &wide, sizeof wide);
    memcpy(&short_bits, &narrow, sizeof narrow);
    ASSERT(bits_of("Float 64", text) == (isinf(wide) ? refused : bits));
    ASSERT(bits_of("Float 32", text) == (isinf(narrow) ? refused : short_bits));
  }
}

static void test_decimal_comma(void) {
  static const char *const names[] = {"de_DE.UTF-8", "fr_FR.UTF-8", "de_DE", "fr_FR", "German"};
  for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
    if (!setlocale(LC_ALL, names[i]) || localeconv()->decimal_point[0] != ',') continue;
    test_known_values();
    return;
  }
  puts("skipped: no locale with a decimal comma is installed");
}

int main(void) {
  test_known_values();
  test_round_trips();
  test_against_the_c_library();
  test_decimal_comma();
  return test_result();
}
