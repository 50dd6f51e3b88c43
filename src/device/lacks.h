/* Puts what a device lacks into words, and into findings. */
#ifndef DEVICE_LACKS_H
#define DEVICE_LACKS_H

#include "base/text.h"
#include "device/survey/survey.h"
#include "spvkit/requirements.h"

spvk_requirement_kind kind_of_lack(const Lack *lack);

/* What goes before a requirement's name, as in "Capability ". */
const char *requirement_title(spvk_requirement_kind kind);

/* The public form of a way. A figure's text goes into the arena. */
spvk_enabler enabler_of(Arena *arena, const Way *way, int64_t figure);

/* As in "VkPhysicalDeviceLimits::maxComputeWorkGroupSize[0] of at least 256". */
void add_enabler(Text *text, const spvk_enabler *enabler, bool with_struct);

void add_vulkan_version(Text *text, uint32_t version);

/* Adds a finding for one of a survey's lacks. `allowing` may be NULL. */
void report_lack(Survey *s, const Lack *lack, Findings *findings, const Options *allowing);

#endif
