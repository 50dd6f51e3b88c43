/* What the WebAssembly module calls in JavaScript. src/bridge.ts has the other side. */
#ifndef NATIVE_HOST_H
#define NATIVE_HOST_H

#include "spvkit/base.h"

#ifdef __wasm__
#define IMPORTED(name) __attribute__((import_module("host"), import_name(#name))) name
#define EXPORTED(name) __attribute__((export_name(#name))) name
#else /* for the linter, which reads every file as native code */
#define IMPORTED(name) name
#define EXPORTED(name) name
#endif

/* A job's result, its findings as lines of JSON, and the reason why it failed. */
typedef enum { CHANNEL_RESULT, CHANNEL_REPORTS, CHANNEL_FAILURE } Channel;

void IMPORTED(host_write)(Channel channel, const void *bytes, size_t size);

/* A job's result may also be rows of numbers and strings, which may be NULL. A row starts with its
 * tag. */
void IMPORTED(host_row)(const char *tag);
void IMPORTED(host_number)(double number);
void IMPORTED(host_string)(const char *text, size_t length);

#endif
