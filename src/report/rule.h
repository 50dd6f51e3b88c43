/* A rule is its own text: a letter for its sort, then its name, VUIDs, reference and summary, each
 * ended by a zero. With no pointers in it, it costs nothing when the library is loaded. */
#ifndef REPORT_RULE_H
#define REPORT_RULE_H

#include "spvkit/report.h"

typedef char Rule;

#define RULE_SORT_FIRM "F"      /* other rules lean on it */
#define RULE_SORT_ALLOWABLE "A" /* a user may turn it into a warning */
#define RULE_SORT_STRICT "S"    /* only under --strict, and allowable */

#define RULE_TEXT(sort, name, vuids, reference, summary)                                           \
  RULE_SORT_##sort name "\0" vuids "\0" reference "\0" summary

static inline const spvk_rule *public_rule(const Rule *rule) {
  return (const spvk_rule *)(const void *)rule;
}

/* The VUID in a rule's list that ends in `number`, or its only one if `number` is 0. Sets
 * `*length`, and is NULL if there is none. */
const char *rule_vuid(const Rule *rule, uint32_t number, size_t *length);

#endif
