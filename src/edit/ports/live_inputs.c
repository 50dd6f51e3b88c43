/* How one stage tells the stage before it what it reads, when the two are changed apart. */
#include "edit/ports/edits.h"
#include "rewrite/ports.h"
#include "text/numbers/numbers.h"

static void tell_demand(const Demand *demand, spvk_input_visitor visit, void *user) {
  for (uint32_t location = 0; location < MOST_LOCATIONS; location++)
    if (demand->slots.components[location]) visit(user, false, location);
  for (uint32_t built_in = 0; built_in < 32; built_in++)
    if ((demand->built_ins & OPTIONAL_BUILT_INS) >> built_in & 1) visit(user, true, built_in);
}

spvk_status spvk_list_live_inputs(const void *data, size_t size, const spvk_allocator *allocator,
                                  spvk_input_visitor visit, void *user) {
  ArenaSeed seed;
  Job job;
  Ports inputs;
  Demand demand;
  memset(&demand, UINT8_MAX, sizeof demand);
  if (job_open(&job, allocator, &seed, data, size, (Validation){.is_skipped = true}) &&
      find_ports(&inputs, &job.ir, StorageClass_Input))
    demand = demand_of(&inputs);
  const spvk_status status = job_close(&job, NULL, NULL);
  if (status == SPVK_OK) tell_demand(&demand, visit, user);
  return status;
}

/* Reads "N,N,..." up to `end`, and gives the text after that, or NULL. */
static const char *read_list(const char *text, char end, Demand *demand) {
  for (bool is_first = true; *text != end; is_first = false) {
    uint32_t number;
    if (!is_first && *text++ != ',') return NULL;
    const char *after = text + strspn(text, "0123456789");
    if (!read_word(text, after, &number)) return NULL;
    if (end)
      add_span(&demand->slots, (SlotSpan){number, 1, UINT8_MAX});
    else if (number < 32)
      demand->built_ins |= 1u << number;
    text = after;
  }
  return text + 1;
}

static bool read_demand(const char *argument, Demand *demand) {
  *demand = (Demand){0};
  const char *built_ins = read_list(argument, ':', demand);
  return built_ins && read_list(built_ins, '\0', demand);
}

bool is_demand(const char *argument) {
  Demand demand;
  return read_demand(argument, &demand);
}

void drop_output_stores(Job *job, const char *argument) {
  Ports outputs;
  Demand demand;
  if (common_model(&job->ir) <= ExecutionModel_Geometry && read_demand(argument, &demand) &&
      find_ports(&outputs, &job->ir, StorageClass_Output))
    remove_undemanded_stores(&outputs, &demand);
}
