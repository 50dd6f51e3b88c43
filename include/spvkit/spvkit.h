/* All of spvkit. */
#ifndef SPVKIT_SPVKIT_H
#define SPVKIT_SPVKIT_H

#include "spvkit/assemble.h"
#include "spvkit/base.h"
#include "spvkit/binary.h"
#include "spvkit/build.h"
#include "spvkit/cfg.h"
#include "spvkit/device.h"
#include "spvkit/diff.h"
#include "spvkit/disassemble.h"
#include "spvkit/edit.h"
#include "spvkit/flow.h"
#include "spvkit/grammar.h"
#include "spvkit/link.h"
#include "spvkit/lint.h"
#include "spvkit/module.h"
#include "spvkit/optimize.h"
#include "spvkit/parse.h"
#include "spvkit/pipeline.h"
#include "spvkit/pipeline_options.h"
#include "spvkit/reduce.h"
#include "spvkit/reflect.h"
#include "spvkit/render.h"
#include "spvkit/report.h"
#include "spvkit/requirements.h"
#include "spvkit/sources.h"
#include "spvkit/specialize.h"
#include "spvkit/validate.h"
#include "spvkit/variants.h"

#endif
