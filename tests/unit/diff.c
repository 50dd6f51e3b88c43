/* What a diff shows for each sort of change. diff_edits.c tries changes at random. */
#include "diff/sequences.h"
#include "large_samples.h"

static char *original;

/* To be freed. `edits` alternates between a text and its replacement, and ends in NULL. */
static char *edited(const char *const *edits) {
  const size_t room = 2 * strlen(original);
  char *text = memcpy(malloc(room), original, strlen(original) + 1);
  for (; *edits; edits += 2) {
    char *found = strstr(text, edits[0]);
    if (!ASSERT(found)) exit(1);
    const char *rest = found + strlen(edits[0]);
    memmove(found + strlen(edits[1]), rest, strlen(rest) + 1);
    memcpy(found, edits[1], strlen(edits[1]));
  }
  return text;
}

static const char *diff_of(const char *old_text, const char *new_text, uint32_t flags,
                           uint32_t context) {
  static Caught caught;
  Sample before = sample_from(old_text), after = sample_from(new_text);
  spvk_diff *diff;
  caught = (Caught){0};
  if (!ASSERT(spvk_diff_modules(before.module, after.module, flags, &diff, NULL) == SPVK_OK))
    exit(1);
  ASSERT(spvk_write_diff(diff, "old", "new", context, catch_text, &caught) == SPVK_OK);
  ASSERT(flags & SPVK_DIFF_LISTING || !spvk_diff_changed_lines(diff) == !caught.length);
  spvk_diff_destroy(diff);
  free_sample(&before);
  free_sample(&after);
  return caught.text;
}

/* Only the lines that are removed or added. */
static const char *changes(uint32_t flags, const char *const *edits) {
  static Caught kept;
  char *text = edited(edits);
  kept = (Caught){0};
  for (const char *line = diff_of(original, text, flags, 0); *line; line = strchr(line, '\n') + 1)
    if (strchr("-+", line[0]) && line[1] != line[0])
      catch_text(&kept, line, strcspn(line, "\n") + 1);
  free(text);
  return kept.text;
}

#define EDITS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define CHANGES(...) changes(0, EDITS(__VA_ARGS__))
#define INTERFACE_CHANGES(...) changes(SPVK_DIFF_INTERFACE, EDITS(__VA_ARGS__))

static unsigned count_lines(const char *text) {
  unsigned count = 0;
  for (; *text; text++) count += *text == '\n';
  return count;
}

static void test_no_difference(void) {
  ASSERT_TEXT(CHANGES("%int = OpTypeInt 32 1\n", "", "%void =", "%int = OpTypeInt 32 1\n%void ="),
              "");
  ASSERT_TEXT(
      CHANGES("OpDecorate %uv Location 0\n", "", "%void =", "OpDecorate %uv Location 0\n%void ="),
      "");
  char brighten[512];
  (void)snprintf(brighten, sizeof brighten, "%s%%main = ", strstr(original, "%brighten = "));
  ASSERT_TEXT(CHANGES(strstr(original, "%brighten = "), "", "%main = ", brighten), "");
}

static void test_one_change(void) {
  ASSERT_TEXT(CHANGES("%float 0.5", "%float 0.25"),
              "-%float_0_5 = OpConstant %float 0.5\n+%float_0_25 = OpConstant %float 0.25\n");
  ASSERT_TEXT(CHANGES("\"albedo\"", "\"diffuse\""),
              "-OpName %albedo \"albedo\"\n+OpName %diffuse \"diffuse\"\n");
  ASSERT_TEXT(CHANGES("%normals Binding 1", "%normals Binding 2"),
              "-OpDecorate %normals Binding 1\n+OpDecorate %normals Binding 2\n");
  ASSERT_TEXT(CHANGES("OpTypeInt 32 1", "OpTypeInt 32 0"),
              "-%int = OpTypeInt 32 1\n+%uint = OpTypeInt 32 0\n");
  ASSERT_TEXT(CHANGES("%float 4", "%float 3"),
              "-%v4float = OpTypeVector %float 4\n+%v3float = OpTypeVector %float 3\n");
  ASSERT_TEXT(CHANGES("second line", "line\ttwo\033"), "-second line\n+line\ttwo\\x1b\n");
  ASSERT_TEXT(CHANGES("; A fragment", "; SPIR-V\n; Version: 1.5\n;"),
              "-; Version: 1.6\n+; Version: 1.5\n");
  ASSERT(count_lines(CHANGES("OpFAdd", "OpFSub")) == 2);
  ASSERT(count_lines(CHANGES("%base %bump", "%bump %base")) == 2);
  ASSERT(count_lines(CHANGES("%vec4 %darken", "%vec4 %brighten")) == 2);
  ASSERT(count_lines(CHANGES("%first =", "%again = OpLoad %vec2 %uv\n%first =")) == 1);
  ASSERT(count_lines(CHANGES("%where = OpLoad %vec2 %uv\n", "",
                             "%base =", "%where = OpLoad %vec2 %uv\n%base =")) == 2);
  ASSERT(strstr(CHANGES("%all = OpLoad %Pushed %pushed\n", ""), ".old = OpLoad"));
}

static void test_formats(void) {
  char *text = edited(EDITS("OpFAdd", "OpFSub", "%tinted =", "%unused = OpUndef %int\n%tinted =",
                            "OriginUpperLeft", "OriginLowerLeft"));
  ASSERT(matches_golden(diff_of(original, text, 0, 2), "golden/diff.txt"));
  ASSERT(strstr(diff_of(original, text, SPVK_DIFF_COLOR, 0), "\033[32m+OpExecutionMode"));
  const char *listing =
      diff_of(original, text, SPVK_DIFF_LISTING | SPVK_DIFF_RAW_ID | SPVK_DIFF_INDENT, 0);
  ASSERT(strstr(listing, "                OpCapability Shader\n") == listing);
  ASSERT(strstr(listing, "\n second line\n") && !strstr(listing, "@@"));
  Sample before = sample_from(original);
  char fresh[64];
  (void)snprintf(fresh, sizeof fresh, "\n+         %%%u = OpUndef", (unsigned)before.words[3]);
  ASSERT(strstr(listing, fresh));
  free_sample(&before);
  free(text);
}

static void test_ids(void) {
  char *text = edited(EDITS("%all = OpLoad %Pushed %pushed\n", ""));
  Sample before = sample_from(original), after = sample_from(text);
  spvk_diff *diff;
  ASSERT(spvk_diff_modules(before.module, after.module, 1u << 31, &diff, NULL) ==
         SPVK_BAD_ARGUMENT);
  ASSERT(spvk_diff_modules(before.module, after.module, 0, &diff, NULL) == SPVK_OK);
  ASSERT(spvk_diff_new_id(diff, sample_id(&before, "sum")) == sample_id(&after, "sum"));
  ASSERT(!spvk_diff_new_id(diff, sample_id(&before, "all")) && !spvk_diff_new_id(diff, 1u << 30));
  spvk_diff_destroy(diff);
  free_sample(&before);
  free_sample(&after);
  free(text);
}

static void test_interface(void) {
  ASSERT(matches_golden(diff_of(original, original, SPVK_DIFF_INTERFACE | SPVK_DIFF_LISTING, 0),
                        "golden/interface.txt"));
  ASSERT_TEXT(INTERFACE_CHANGES("OpFAdd", "OpFSub", "%float 2\n%image", "%float 3\n%image"), "");
  ASSERT_TEXT(INTERFACE_CHANGES("\"albedo\"", "\"diffuse\"", "OpName %normals \"normals\"", ""),
              "");
  ASSERT_TEXT(INTERFACE_CHANGES("Offset 16", "Offset 32"),
              "-Fragment main, set 1, binding 0, offset 16: vec4  ; fog\n"
              "+Fragment main, set 1, binding 0, offset 32: vec4  ; fog\n");
  ASSERT_TEXT(INTERFACE_CHANGES("%float 2\n", "%float 3\n"),
              "-Fragment main, input 0: vec2\n+Fragment main, input 0: vec3\n");
  ASSERT(count_lines(INTERFACE_CHANGES("%albedo Binding 0", "%albedo Binding 1",
                                       "%normals Binding 1", "%normals Binding 0")) == 4);
  ASSERT(count_lines(INTERFACE_CHANGES("0 \"tint\"", "0 \"fog\"", "1 \"fog\"", "1 \"tint\"")) == 4);
  ASSERT(count_lines(INTERFACE_CHANGES("2D 0 0", "2D 0 1")) == 4);
  ASSERT(count_lines(INTERFACE_CHANGES("SpecId 7", "SpecId 8")) == 2);
  ASSERT(count_lines(
             INTERFACE_CHANGES("%all = OpLoad %Pushed %pushed\n", "", " %pushed\n", "\n")) == 1);
}

/* Up to some number of edits, the pairs are as many as there can be. Past that they never cross,
 * and still take in most of what was kept. */
static void test_alignment(uint32_t count, uint32_t key_count, uint32_t edit_count) {
  uint64_t random = count + key_count;
  Arena arena;
  arena_init(&arena, NULL, NULL);
  Sequence sides[SIDE_COUNT];
  if (count < 2 || !sequence_init(&sides[OLD], &arena, count) ||
      !sequence_init(&sides[NEW], &arena, count))
    abort();
  for (uint32_t i = 0; i < count; i++)
    sides[OLD].keys[i] = sides[NEW].keys[i] = 1 + random_below(&random, key_count);
  for (uint32_t i = 0; i < edit_count; i++) {
    uint64_t *key = &sides[NEW].keys[random_below(&random, count - 1)];
    key[0] = key[1];
    key[1] = (uint64_t)key_count + 1;
  }
  align_sequences(&(Pairer){.arena = &arena}, sides, (const Range[]){{0, count}, {0, count}});
  uint32_t paired = 0;
  for (uint32_t i = 0, last = 0; i < count; i++) {
    const uint32_t partner = sides[OLD].partners[i];
    if (!partner) continue;
    ASSERT(partner > last && sides[NEW].partners[partner - 1] == i + 1);
    ASSERT(sides[OLD].keys[i] == sides[NEW].keys[partner - 1]);
    last = partner;
    paired++;
  }
  if (!ASSERT(paired >= count - edit_count * (edit_count <= 100 ? 1 : 2)))
    fprintf(stderr, "  %u of %u paired\n", (unsigned)paired, (unsigned)count);
  arena_release(&arena);
}

int main(void) {
  original = read_text("modules/tinted.spvasm");
  test_no_difference();
  test_one_change();
  test_formats();
  test_ids();
  test_interface();
  for (uint32_t count = 2; count < 40; count++) test_alignment(count, 3, count / 3);
  test_alignment(5000, 2, 100);
  test_alignment(5000, 1000000, 600);
  test_alignment(5000, 1000, 600);
  test_alignment(5000, 20, 600);
  free(original);
  return test_result();
}
