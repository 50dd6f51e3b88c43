/* A rule is its own text: a letter for its sort and a digit for its category, then its name, VUIDs,
 * reference and summary, each ended by a zero. With no pointers in it, it costs nothing when the
 * library is loaded.
 *
 * Spaces separate the VUIDs, which are written short:
 *
 *   None-04634                 VUID-StandaloneSpirv-None-04634
 *   FragCoord:04210            VUID-FragCoord-FragCoord-04210
 *   RuntimeSpirv-Offset-10213  VUID-RuntimeSpirv-Offset-10213
 */
#ifndef REPORT_RULE_H
#define REPORT_RULE_H

#include "spvkit/report.h"

typedef char Rule;

#define RULE_SORT_FIRM "F"      /* other rules lean on it */
#define RULE_SORT_ALLOWABLE "A" /* a user may turn it into a warning */
#define RULE_SORT_STRICT "S"    /* only under --strict, and allowable */

/* Each is its spvk_rule_category as a digit. */
#define RULE_CATEGORY_DATA "0"
#define RULE_CATEGORY_BINARY "1"
#define RULE_CATEGORY_LITERAL "2"
#define RULE_CATEGORY_ID "3"
#define RULE_CATEGORY_FLOW "4"
#define RULE_CATEGORY_ORDER "5"
#define RULE_CATEGORY_CAPABILITY "6"
#define RULE_CATEGORY_EXTENSION "7"
#define RULE_CATEGORY_VERSION "8"

#define RULE_FIELDS(sort, name, vuids, reference, summary, category, ...)                          \
  RULE_SORT_##sort RULE_CATEGORY_##category name "\0" vuids "\0" reference "\0" summary

/* A rule that names no category takes the DATA that is added here. */
#define RULE_TEXT(...) RULE_FIELDS(__VA_ARGS__, DATA, unused)

static inline const spvk_rule *public_rule(const Rule *rule) {
  return (const spvk_rule *)(const void *)rule;
}

/* Spells out the rule's VUID that ends in `number`, or its only one if `number` is 0. It is "" if
 * there is none. */
void find_vuid(const Rule *rule, uint32_t number, char vuid[SPVK_VUID_SIZE]);

#endif
