#include "report/places.h"

void place_findings(spvk_report *report, Subject *subject) {
  const Binary *binary = &subject->module->binary;
  for (uint32_t i = 0; i < report->findings.count; i++) {
    Finding *finding = &report->findings.items[i];
    finding->shown.instruction = binary_place(binary, finding->shown.offset).number;
    for (uint32_t n = 0; n < finding->notes.count; n++) {
      Note *note = &finding->notes.items[n];
      note->shown.instruction = binary_place(binary, note->at).number;
    }
  }
}
