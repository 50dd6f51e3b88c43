/* What each target environment is. */
#ifndef GRAMMAR_ENVIRONMENT_H
#define GRAMMAR_ENVIRONMENT_H

#include "spvkit/base.h"

typedef enum { API_UNIVERSAL, API_VULKAN, API_OPENCL, API_OPENGL } Api;

typedef struct {
  char name[18];
  uint8_t api;
  uint8_t api_version; /* 13 for 1.3 */
  uint8_t spirv_minor; /* the newest SPIR-V 1.x that it takes */
  bool embedded;       /* OpenCL's embedded profile */
} Environment;

/* NULL past the last one. */
const Environment *environment_of(spvk_env env);

#endif
