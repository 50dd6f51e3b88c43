/* What the fixtures in changes/ cannot show: arguments, editing in place, and canonical ids. */
#include "samples.h"
#include "text.h"

static bool takes(spvk_edit_kind kind, const char *argument) {
  spvk_edits *edits = spvk_edits_create(NULL);
  const spvk_status status = spvk_edits_add(edits, kind, argument);
  spvk_edits_destroy(edits);
  return status == SPVK_OK;
}

static void test_names(void) {
  spvk_edit_kind kind, named;
  size_t count = 0;
  for (; spvk_edit_kind_at(count, &kind); count++) {
    ASSERT(spvk_edit_kind_by_name(spvk_edit_kind_name(kind), &named) && named == kind);
    ASSERT(takes(kind, NULL) == !spvk_edit_kind_argument(kind));
  }
  ASSERT(count > SPVK_EDIT_TRIM_INTERFACES);
  ASSERT(!spvk_edit_kind_by_name("strip", &kind));
  ASSERT(!spvk_edit_kind_name((spvk_edit_kind)31) && !takes((spvk_edit_kind)31, NULL));
}

static void test_arguments(void) {
  static const struct {
    spvk_edit_kind kind;
    const char *good[3], *bad[6];
  } forms[] = {{SPVK_EDIT_REBIND,
                {"0:1=2:3", "a=b=0:4294967295", "0:x=1:1"},
                {"=0:0", "0:0", "a=0", "a=0:4294967296", "a=0:1 ", "a=-1:0"}},
               {SPVK_EDIT_MOVE_SET, {"0=1"}, {"a=1", "0=-1", "0=", "0:0=1", "0=1=2"}},
               {SPVK_EDIT_SHIFT_SET, {"0=1", "0=-1", "0=+1"}, {"0=--1", "-1=1", "0=-"}},
               {SPVK_EDIT_RELOCATE, {"in:0=1", "out:2=0", "uv=3"}, {"in:0=out:1", "uv=", "uv"}},
               {SPVK_EDIT_RENAME_ENTRY, {"a=b", "=b"}, {"a", "a="}},
               {SPVK_EDIT_SWITCH_SET, {"0:1"}, {"0=1", "0:", "0:1:2", "99999999999999999999:0"}},
               {SPVK_EDIT_DROP_OUTPUT_STORES, {":", "0,12:", "3:1,4"}, {"", "1,:", ":1:"}},
               {SPVK_EDIT_MAXIMAL_RECONVERGENCE, {"add", "remove"}, {"", "added"}},
               {SPVK_EDIT_COMBINE_SAMPLERS, {"0:1", " 0:1  2:3 "}, {"", " ", "0:1 2", "0:1,2:3"}},
               {SPVK_EDIT_PACK_STRUCT, {"a:std140", "a::b:scalar"}, {"a", ":std140", "a:std14"}},
               {SPVK_EDIT_STRIP_ALL, {0}, {""}}};
  for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
    for (size_t j = 0; j < 6; j++) {
      if (j < 3 && forms[i].good[j]) ASSERT(takes(forms[i].kind, forms[i].good[j]));
      if (forms[i].bad[j]) ASSERT(!takes(forms[i].kind, forms[i].bad[j]));
    }
}

static Words edited(Words module, const spvk_edits *edits) {
  Words result = {0};
  spvk_binary *binary;
  if (spvk_edit(module.words, 4 * module.count, edits, &binary, NULL) != SPVK_OK) return result;
  const uint32_t *words = spvk_binary_words(binary, &result.count);
  memcpy(result.words, words, 4 * result.count);
  spvk_binary_destroy(binary);
  return result;
}

static void reverse_each_word(void *to, const void *from, size_t size) {
  for (size_t i = 0; i < size; i++) ((char *)to)[i] = ((const char *)from)[i ^ 3];
}

static void test_in_place(Words module) {
  const size_t size = 4 * module.count;
  spvk_edits *edits = spvk_edits_create(NULL);
  spvk_edits_add(edits, SPVK_EDIT_REBIND, "albedo=0:1");
  spvk_edits_add(edits, SPVK_EDIT_RELOCATE, "out:0=2");
  Words patched = module;
  spvk_report *report;
  ASSERT(spvk_edit_in_place(patched.words, size, edits, &report) == SPVK_INVALID);
  ASSERT(spvk_report_count(report) == 1 && same_words(patched, module));
  spvk_report_destroy(report);

  spvk_edits_add(edits, SPVK_EDIT_REBIND, "0:1=5:0");
  const Words expected = edited(module, edits);
  ASSERT(spvk_edit_in_place(patched.words, size, edits, &report) == SPVK_OK && !report);
  ASSERT(same_words(patched, expected) && !same_words(patched, module));

  static char swapped[1 + sizeof module.words];
  reverse_each_word(swapped + 1, module.words, size);
  ASSERT(spvk_edit_in_place(swapped + 1, size, edits, NULL) == SPVK_OK);
  reverse_each_word(patched.words, swapped + 1, size);
  ASSERT(same_words(patched, expected));

  spvk_edits_add(edits, SPVK_EDIT_STRIP_DEBUG, NULL);
  ASSERT(spvk_edit_in_place(module.words, size, edits, &report) == SPVK_BAD_ARGUMENT && !report);
  spvk_edits_destroy(edits);
}

/* Gives the rule that refuses the move, or else the module's text afterwards. */
static const char *after_move_in_group(spvk_edit_kind kind, const char *argument) {
  Words module = assemble("OpCapability Shader OpCapability Linkage OpMemoryModel Logical GLSL450 "
                          "OpDecorate %group DescriptorSet 1 %group = OpDecorationGroup "
                          "OpGroupDecorate %group %a %b OpDecorate %a Binding 0 "
                          "OpDecorate %b Binding 1 OpDecorate %c Binding 2 %type = OpTypeSampler "
                          "%pointer = OpTypePointer UniformConstant %type "
                          "%a = OpVariable %pointer UniformConstant "
                          "%b = OpVariable %pointer UniformConstant "
                          "%c = OpVariable %pointer UniformConstant",
                          0);
  spvk_report *report;
  spvk_edits *edits = spvk_edits_create(NULL);
  spvk_edits_add(edits, kind, argument);
  spvk_edit_in_place(module.words, 4 * module.count, edits, &report);
  const char *answer =
      report ? spvk_rule_name(spvk_report_finding(report, 0)->rule) : disassemble(module, 0);
  spvk_report_destroy(report);
  spvk_edits_destroy(edits);
  return answer;
}

static void test_in_place_with_groups(void) {
  ASSERT(strstr(after_move_in_group(SPVK_EDIT_MOVE_SET, "1=3"), "%1 DescriptorSet 3"));
  ASSERT(strstr(after_move_in_group(SPVK_EDIT_REBIND, "1:0=1:7"), "%2 Binding 7"));
  ASSERT_TEXT(after_move_in_group(SPVK_EDIT_REBIND, "1:0=3:0"), "edit-in-place");
  ASSERT_TEXT(after_move_in_group(SPVK_EDIT_MOVE_SET, "0=3"), "edit-in-place");
}

static bool scatter_ids(void *user, const spvk_parsed_instruction *instruction) {
  Words *module = user;
  for (uint32_t i = 0; i < instruction->operand_count; i++) {
    const spvk_operand *operand = &instruction->operands[i];
    if (operand->kind != SPVK_KIND_IdRef && operand->kind != SPVK_KIND_IdResult &&
        operand->kind != SPVK_KIND_IdResultType)
      continue;
    uint32_t *id = &module->words[instruction->offset + operand->offset];
    *id = *id * 40503 % 65537;
  }
  return true;
}

static void test_canonical_ids(Words module) {
  Words scattered = module;
  scattered.words[3] = 65537;
  ASSERT(spvk_parse(module.words, 4 * module.count, NULL, NULL, scatter_ids, &scattered, NULL) ==
         SPVK_OK);
  spvk_edits *edits = spvk_edits_create(NULL);
  ASSERT(!same_words(edited(module, edits), edited(scattered, edits)));
  spvk_edits_add(edits, SPVK_EDIT_CANONICAL_IDS, NULL);
  const Words canonical = edited(module, edits);
  ASSERT(same_words(canonical, edited(scattered, edits)));
  ASSERT(same_words(canonical, edited(canonical, edits)));
  spvk_edits_destroy(edits);
}

int main(void) {
  char *text = read_text("modules/editable.spvasm");
  Words module = assemble(text, 0);
  free(text);
  module.words[1] = SPVK_SPIRV_VERSION(1, 3);
  test_names();
  test_arguments();
  test_in_place(module);
  test_in_place_with_groups();
  test_canonical_ids(module);
  return test_result();
}
