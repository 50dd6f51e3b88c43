/* Every status has words of its own, and so has one from a later release. */
#include "check.h"
#include "spvkit/base.h"

int main(void) {
  for (int status = SPVK_OK; status <= SPVK_END + 1; status++) {
    const char *text = spvk_status_text((spvk_status)status);
    ASSERT(*text != '\0');
    for (int other = SPVK_OK; other < status; other++)
      ASSERT(strcmp(text, spvk_status_text((spvk_status)other)) != 0);
  }
  ASSERT_TEXT(spvk_version(), SPVK_VERSION);
  return test_result();
}
