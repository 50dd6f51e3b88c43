/* What a pass token holds. */
#ifndef COMPAT_OPTIMIZER_TOKEN_HPP
#define COMPAT_OPTIMIZER_TOKEN_HPP

#include "passes/flags.h"
#include "spirv-tools/optimizer.hpp"

namespace spvtools {

struct Optimizer::PassToken::Impl {
  enum Sort {
    NOTHING,
    FLAG,
    FIND_LIVE_INPUTS, /* fills the sets */
    FLAG_WITH_SETS,   /* makes its argument from the sets when it runs */
    FOREIGN           /* a class of the caller's */
  };

  Sort sort = NOTHING;
  const PassFlag *flag = nullptr;
  std::string argument; /* for a flag that needs one */
  bool keeps_interface = false;
  std::unordered_set<uint32_t> *locations = nullptr, *built_ins = nullptr;
};

} /* namespace spvtools */

namespace dropin {

using Pass = spvtools::Optimizer::PassToken::Impl;

/* `name` is in the table of flags. */
Pass flag_pass(const char *name, std::string argument = "", bool keeps_interface = false);

/* False if the module cannot be read. */
bool find_live_inputs(const Pass &pass, const uint32_t *words, size_t word_count);

/* The sets in the form "LOCATION,...:BUILTIN,...". */
std::string spell_sets(const Pass &pass);

} /* namespace dropin */

#endif
