/* Turns the word offsets in findings into places that people can find. */
#ifndef REPORT_PLACES_H
#define REPORT_PLACES_H

#include "report/findings.h"

void place_findings(spvk_report *report, Subject *subject);

#endif
