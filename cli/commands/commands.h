/* The commands of spvkit. Each gives the exit code. */
#ifndef CLI_COMMANDS_COMMANDS_H
#define CLI_COMMANDS_COMMANDS_H

#include "support/output.h"

int run_val(Arguments *arguments);
int run_dis(Arguments *arguments);
int run_as(Arguments *arguments);
int run_opt(Arguments *arguments);
int run_reflect(Arguments *arguments);
int run_specialize(Arguments *arguments);
int run_link(Arguments *arguments);
int run_reduce(Arguments *arguments);
int run_edit(Arguments *arguments);
int run_requires(Arguments *arguments);
int run_pipeline(Arguments *arguments);
int run_cfg(Arguments *arguments);
int run_lint(Arguments *arguments);
int run_diff(Arguments *arguments);
int run_sources(Arguments *arguments);
int run_explain(Arguments *arguments);

#endif
