/* Exits with 0 if the module on standard input is valid, and with 1 if it is not. */
#include <stdio.h>

#include <spvkit/spvkit.h>

/* The library has a function of this name too, which must not clash with a program's own. */
int module_build(spvk_status status);
int module_build(spvk_status status) {
  return status == SPVK_OK ? 0 : status == SPVK_INVALID ? 1 : 2;
}

int main(void) {
  static unsigned char bytes[1 << 16];
  const size_t size = fread(bytes, 1, sizeof bytes, stdin);
  return module_build(spvk_validate(bytes, size, NULL, NULL));
}
