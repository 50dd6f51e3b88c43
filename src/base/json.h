/* Writes compact JSON. Strings may hold any bytes: what is not UTF-8 becomes U+FFFD. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include "base/text.h"

/* Each function takes the key that its value has in an object, or NULL elsewhere. Commas come by
 * themselves. */
void json_open(Text *text, const char *key, char bracket);
void json_close(Text *text, char bracket);
void json_string(Text *text, const char *key, const char *value); /* NULL gives null */
void json_unsigned(Text *text, const char *key, uint64_t value);
void json_signed(Text *text, const char *key, int64_t value);
void json_bool(Text *text, const char *key, bool value);

/* A value that is JSON already, such as a formatted number. */
void json_raw(Text *text, const char *key, const char *value);

#endif
