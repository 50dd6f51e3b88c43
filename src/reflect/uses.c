/* Sums up, for an entry point, the effects of the functions that it reaches. */
#include "reflect/usage.h"

/* Walking past a call is far cheaper than listing an item. */
enum { CALLS_PER_ITEM = 64 };

static void gather_function(Reflector *r, uint32_t index) {
  Usage *usage = r->usage;
  const Function *function = &r->module->functions.items[index];
  const FunctionUsage *own = &usage->functions[index];
  usage->steps += own->count + function->call_count + 1;
  if (!afford(r, usage->steps / CALLS_PER_ITEM)) return;
  usage->steps %= CALLS_PER_ITEM;
  for (uint32_t i = own->first; i < own->first + own->count; i++) {
    const Effect *effect = &usage->settled.items[i];
    const uint64_t key = pair_key(effect->source << 2 | effect->sort, effect->value);
    LIST_ADD(r->scratch, usage->gathered, (SortEntry){key, i});
  }
  for (uint32_t i = 0; i < function->call_count; i++) {
    const uint32_t callee =
        usage->functions[callee_of(r->module, function->first_call + i)].same_as;
    if (!usage->functions[callee].matters || usage->functions[callee].visit == usage->visit)
      continue;
    usage->functions[callee].visit = usage->visit;
    LIST_ADD(r->scratch, usage->pending, callee);
  }
}

/* Leaves the effects in Usage.gathered, by source, sort and value, each once. */
static void gather(Reflector *r, uint32_t root) {
  Usage *usage = r->usage;
  usage->gathered.count = 0;
  usage->functions[root].visit = ++usage->visit;
  gather_function(r, root);
  while (usage->pending.count) gather_function(r, usage->pending.items[--usage->pending.count]);
  SortEntry *entries = usage->gathered.items;
  if (!sort_entries(r->scratch, entries, usage->gathered.count)) return;
  const Effect *effects = usage->settled.items;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < usage->gathered.count; i++)
    if (!kept || entries[i].key != entries[kept - 1].key ||
        effects[entries[i].item].detail != effects[entries[kept - 1].item].detail)
      entries[kept++] = entries[i];
  usage->gathered.count = kept;
}

static uint32_t most_access(const spvk_binding *binding) {
  const bool writable = binding->type == SPVK_DESCRIPTOR_STORAGE_BUFFER ||
                        binding->type == SPVK_DESCRIPTOR_STORAGE_IMAGE ||
                        binding->type == SPVK_DESCRIPTOR_STORAGE_TEXEL_BUFFER ||
                        binding->type == SPVK_DESCRIPTOR_TENSOR;
  return (binding->non_readable ? 0 : SPVK_ACCESS_READ) |
         (writable && !binding->non_writable ? SPVK_ACCESS_WRITE : 0);
}

/* Room for each list of an entry point. The lists of its uses are runs of the last two. */
typedef struct {
  spvk_binding_use *uses;
  const spvk_binding_use **use_list;
  LIST(const spvk_push_constants *) push_constants;
  LIST(const spvk_heap_access *) heap_accesses;
  uint32_t use_count;
  uint32_t *indices;
  const spvk_binding **samplers;
} Lists;

static void add_to_binding(Reflector *r, Lists *lists, const spvk_binding *binding,
                           const Effect *effect) {
  if (!lists->use_count || lists->uses[lists->use_count - 1].binding != binding) {
    afforded_name(r, binding->name);
    lists->uses[lists->use_count] = (spvk_binding_use){
        .binding = binding, .indices = lists->indices, .samplers = lists->samplers};
    lists->use_list[lists->use_count] = &lists->uses[lists->use_count];
    lists->use_count++;
  }
  spvk_binding_use *use = &lists->uses[lists->use_count - 1];
  if (effect->sort == EFFECT_ACCESS) {
    use->access |= effect->value & ~(uint32_t)ACCESS_UNTRACED;
    if (effect->value & ACCESS_UNTRACED) use->access |= most_access(binding);
  } else if (effect->sort == EFFECT_INDEX) {
    *lists->indices++ = effect->value;
    use->index_count++;
  } else if (effect->sort == EFFECT_SAMPLER && r->resources.items[effect->value - 1].binding) {
    *lists->samplers++ = r->resources.items[effect->value - 1].binding;
    use->sampler_count++;
  }
}

static void add_heap_access(Reflector *r, Lists *lists, uint32_t heap, const Effect *effect) {
  spvk_heap_access *access = ARENA_RAW(r->arena, spvk_heap_access, 1);
  if (!access) return;
  *access = (spvk_heap_access){summarize_id(r, heap).built_in == BuiltIn_SamplerHeapEXT,
                               (spvk_descriptor_type)effect->detail, effect->value};
  LIST_ADD(r->arena, lists->heap_accesses, access);
}

/* Notes what the entry point does to each resource. Leaves in Usage.gathered only the effects on
 * what an application supplies. */
static void note_touches(Reflector *r) {
  Usage *usage = r->usage;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < usage->gathered.count; i++) {
    const Effect *effect = &usage->settled.items[usage->gathered.items[i].item];
    Resource *resource = &r->resources.items[effect->source - 1];
    if (resource->sort <= RESOURCE_HEAP)
      usage->gathered.items[kept++] = usage->gathered.items[i];
    else if (resource->sort != RESOURCE_INTERFACE && !is_touched(r, resource))
      LIST_ADD(r->scratch, r->static_uses, effect->source - 1);
    if (!is_touched(r, resource)) resource->access = 0;
    resource->touched_by = r->entry_number;
    if (effect->sort == EFFECT_ACCESS)
      resource->access |=
          effect->value & ACCESS_UNTRACED ? SPVK_ACCESS_READ | SPVK_ACCESS_WRITE : effect->value;
  }
  usage->gathered.count = kept;
}

void reflect_uses(Reflector *r, uint32_t function, spvk_entry_point *shown) {
  Usage *usage = r->usage;
  if (!usage || !usage->functions[function].matters) return;
  gather(r, usage->functions[function].same_as);
  note_touches(r);
  const uint32_t count = usage->gathered.count;
  if (!count || !afford(r, count)) return;
  Lists lists = {.uses = ARENA_RAW(r->arena, spvk_binding_use, count),
                 .use_list = ARENA_RAW(r->arena, const spvk_binding_use *, count),
                 .indices = ARENA_RAW(r->arena, uint32_t, count),
                 .samplers = ARENA_RAW(r->arena, const spvk_binding *, count)};
  for (uint32_t i = 0, last_source = 0; i < count && !has_failed(r); i++) {
    const Effect *effect = &usage->settled.items[usage->gathered.items[i].item];
    const Resource *resource = &r->resources.items[effect->source - 1];
    if (resource->binding)
      add_to_binding(r, &lists, resource->binding, effect);
    else if (effect->sort == EFFECT_HEAP)
      add_heap_access(r, &lists, resource->id, effect);
    else if (resource->push_constants && effect->source != last_source &&
             afford(r, resource->member_count / MEMBERS_PER_ITEM))
      LIST_ADD(r->arena, lists.push_constants, resource->push_constants);
    last_source = effect->source;
  }
  shown->bindings = lists.use_list;
  shown->binding_count = lists.use_count;
  shown->push_constants = lists.push_constants.items;
  shown->push_constant_count = lists.push_constants.count;
  shown->heap_accesses = lists.heap_accesses.items;
  shown->heap_access_count = lists.heap_accesses.count;
}
