/* Source files: how their pieces are joined, and the paths that their names turn into. */
#include "large_samples.h"

#define PREAMBLE                                                                                   \
  "OpCapability Shader\n%debug = OpExtInstImport \"NonSemantic.Shader.DebugInfo.100\"\n"           \
  "OpMemoryModel Logical GLSL450\n"

/* Each file as "path=text;". */
static const char *listing(const char *text, uint32_t flags) {
  static Caught caught;
  Sample sample = sample_from(text);
  const spvk_sources *sources;
  caught = (Caught){0};
  if (!ASSERT(spvk_list_sources(sample.module, flags, &sources, NULL) == SPVK_OK)) exit(1);
  for (uint32_t i = 0; i < sources->file_count; i++) {
    const spvk_source_file *file = sources->files[i];
    ASSERT(file->length == (file->text ? strlen(file->text) : 0));
    catch_text(&caught, file->path, strlen(file->path));
    if (file->text) catch_text(&caught, "=", 1);
    ASSERT(spvk_write_source_text(sources, file, catch_text, &caught) == SPVK_OK);
    catch_text(&caught, ";", 1);
  }
  spvk_sources_destroy(sources);
  free_sample(&sample);
  return caught.text;
}

static void test_pieces(void) {
  ASSERT_TEXT(listing(PREAMBLE "OpSource GLSL 450", 0), "");
  ASSERT_TEXT(listing(PREAMBLE "%a = OpString \"a\"\n%b = OpString \"b\"\n%none = OpString \"\"\n"
                               "OpSourceContinued \"stray\"\n"
                               "OpSource GLSL 450 %a \"one \"\nOpSourceContinued \"two\"\n"
                               "OpSource GLSL 450 %b\nOpSource HLSL 600 %none \"three\"",
                      0),
              "a=one two;b;unnamed-0.hlsl=three;");
  ASSERT_TEXT(listing(PREAMBLE "%a = OpString \"a\"\n%x = OpString \"x\"\n%y = OpString \"y\"\n"
                               "OpSource GLSL 450 %a\n%void = OpTypeVoid\n"
                               "%1 = OpExtInst %void %debug DebugSource %a %x\n"
                               "%2 = OpExtInst %void %debug DebugSourceContinued %y\n"
                               "%3 = OpExtInst %void %debug DebugSource %a %y\n"
                               "%4 = OpExtInst %void %debug DebugSource %a %y\n"
                               "%5 = OpExtInst %void %debug DebugSource %a",
                      0),
              "a=xy;2~a=y;");
  ASSERT_TEXT(
      listing(PREAMBLE "%a = OpString \"a\"\nOpSource GLSL 450 %a \"\033[2J\tx\r\ny\rz\xFF\"", 0),
      "a=\\x1b[2J\tx\ny\\x0dz\\xff;");
}

/* `names` are as in assembly, and end in NULL. */
static const char *paths_of(uint32_t flags, const char *const *names) {
  Draft draft = {0};
  add_line(&draft, PREAMBLE, 0);
  for (unsigned i = 0; names[i]; i++) {
    char line[512];
    (void)snprintf(line, sizeof line, "%%s# = OpString \"%s\"\nOpSource GLSL 450 %%s#", names[i]);
    add_line(&draft, line, i);
  }
  const char *paths = listing(draft.text, flags);
  free(draft.text);
  return paths;
}

#define PATHS(flags, ...) paths_of(flags, (const char *const[]){__VA_ARGS__, NULL})

static void test_paths(void) {
  ASSERT_TEXT(PATHS(0, "src/a b.h", "caf\xC3\xA9.frag", "a..b"),
              "src/a b.h;caf\xC3\xA9.frag;a..b;");
  ASSERT_TEXT(PATHS(0, "../../a", "/etc/b", "x/../../c", "./d/", ".."),
              "a;etc/b;x/c;d;unnamed-0.glsl;");
  ASSERT_TEXT(PATHS(0, "C:\\\\s\\\\..\\\\a", "\\\\\\\\host\\\\b", "c.h:stream", "d. ", ".../e"),
              "s/a;host/b;c.h_stream;d._;_._/e;");
  ASSERT_TEXT(PATHS(0, "NUL", "com1.h", "console.h", "comb"), "_NUL;_com1.h;console.h;comb;");
  ASSERT_TEXT(PATHS(0, ".git/config", "-rf", "~/a", "\033b\xFF\xC2\x9B"),
              "_git/config;_rf;_/a;_b__;");
  ASSERT_TEXT(PATHS(0, "a.h", "A.H", "../a.h", "a.h/b", "d/e", "d", "2~A.H"),
              "a.h;2~A.H;3~a.h;4~a.h/b;d/e;6~d;2_A.H;");
  ASSERT_TEXT(PATHS(0, "0/1/2/3/4/5/6/7/8/9"), "2/3/4/5/6/7/8/9;");
  ASSERT_TEXT(PATHS(SPVK_SOURCES_FLAT, "x/a.h", "y/a.h", "y/b.h"), "a.h;2~a.h;b.h;");
  char long_name[300] = {0};
  memset(long_name, 'n', sizeof long_name - 1);
  ASSERT(strlen(PATHS(0, long_name)) == 100 + strlen(";"));
}

static spvk_status status_with_repeats(unsigned count, spvk_error *error) {
  Draft draft = {0};
  add_line(&draft, PREAMBLE "%a = OpString \"a\"\n%text = OpString \"", 0);
  add_lines(&draft, "a line of source text", 4000);
  add_line(&draft, "\"\n%void = OpTypeVoid", 0);
  add_lines(&draft, "%s# = OpExtInst %void %debug DebugSource %a %text", count);
  Sample sample = sample_from(draft.text);
  const spvk_sources *sources;
  const spvk_status status = spvk_list_sources(sample.module, 0, &sources, error);
  ASSERT(status == SPVK_OK ? sources->file_count == 1 : !sources);
  spvk_sources_destroy(sources);
  ASSERT(spvk_list_sources(sample.module, 1 << 20, &sources, NULL) == SPVK_BAD_ARGUMENT);
  free_sample(&sample);
  free(draft.text);
  return status;
}

static bool catch_place(void *caught, uint32_t instruction, const spvk_source *source) {
  char place[80];
  const int length = snprintf(place, sizeof place, "%u=%s:%u:%s;", (unsigned)instruction,
                              source->file ? source->file : "", (unsigned)source->line,
                              source->text ? source->text : "");
  return catch_text(caught, place, (size_t)length) && source->line != 9;
}

static void test_lines(void) {
  static Caught caught;
  Sample sample = sample_from(
      PREAMBLE
      "%a = OpString \"a\"\nOpSource GLSL 450 %a \"one\ntwo\"\nOpLine %a 2 1\n"
      "%void = OpTypeVoid\nOpLine %a 2 1\nOpLine %a 1 1\nOpNoLine\nOpLine %a 9 1\nOpNoLine");
  ASSERT(spvk_list_source_lines(sample.module, catch_place, &caught) == SPVK_STOPPED);
  ASSERT_TEXT(caught.text, "6=a:2:two;9=a:1:one;10=:0:;11=a:9:;");
  free_sample(&sample);
}

/* No newline parts one file's last line from the next file's first. */
static void test_lines_of_several_files(void) {
  static Caught caught;
  Sample sample = sample_from(
      PREAMBLE
      "%a = OpString \"a\"\n%b = OpString \"b\"\n%c = OpString \"c\"\n"
      "OpSource GLSL 450 %a \"one\"\nOpSource GLSL 450 %b \"two\"\nOpSource GLSL 450 %c \"three\"\n"
      "OpLine %a 1 1\nOpLine %b 1 1\nOpLine %c 1 1");
  ASSERT(spvk_list_source_lines(sample.module, catch_place, &caught) == SPVK_OK);
  ASSERT_TEXT(caught.text, "10=a:1:one;11=b:1:two;12=c:1:three;");
  free_sample(&sample);
}

int main(void) {
  spvk_error error;
  test_pieces();
  test_paths();
  test_lines();
  test_lines_of_several_files();
  ASSERT(status_with_repeats(10, &error) == SPVK_OK);
  ASSERT(status_with_repeats(200, &error) == SPVK_INVALID && error.cause == SPVK_CAUSE_LIMIT);
  return test_result();
}
