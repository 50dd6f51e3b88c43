/* The order of the checks that look at a whole module.
 *
 * An instruction keeps the first error that it gets, so where two checks can see one mistake, the
 * one that names its cause stands first. A check that is missing here fails `make test`, because
 * its rules fire in no fixture. */
#include "validate/dispatch.h"

#include "validate/family_calls.h"

static void run(Checker *c, void (*step)(Checker *c)) {
  if (!c->arena->failed && !findings_are_full(&c->findings)) step(c);
}

void run_module_setups(Checker *c) {
  run(c, check_gates);
  run(c, check_header);
  run(c, check_type_uniqueness); /* so that the pass can skip what uses a repeated type */

  /* These report nothing. They prepare the pass over the instructions. */
  run(c, watch_functions);
  run(c, find_forward_pointers);
  run(c, start_memory_checks);
  run(c, start_flow);
}

void run_module_checks(Checker *c) {
  /* Declarations and their decorations. */
  run(c, check_block_types);
  run(c, check_workgroup_blocks);
  run(c, check_builtin_targets);
  run(c, check_case_literals);
  run(c, check_decorated_ids);
  run(c, check_imported_variables);
  run(c, require_sampler_addressing_mode);

  /* Entry points, then their interfaces and modes, then what they reach. */
  run(c, check_entry_points);
  run(c, check_replaced_float_controls);
  run(c, check_interface_uses);
  run(c, check_interface_lists);
  run(c, check_modes_of_entry_points);
  run(c, check_workgroup_sizes);
  run(c, check_storage_stages);
  run(c, check_variable_pointers);
  run(c, check_variable_places);

  /* Extensions. */
  run(c, check_graph_layout);
  run(c, check_graph_entry_exists);
  run(c, check_mesh_interfaces);
  run(c, check_special_floats);
  run(c, check_tile_variables);

  /* What an API adds to SPIR-V. */
  run(c, check_workgroup_size_stages);
  run(c, check_vulkan_builtins);
  run(c, check_components);
  run(c, check_explicit_layouts);
  run(c, check_stage_variables);
  run(c, check_resources);
}

COLD void run_strict_checks(Checker *c) {
  /* SPIR-V itself. */
  run(c, check_strict_declarations);
  run(c, check_strict_decorations);
  run(c, check_strict_enqueue);
  run(c, check_strict_extended_sets);
  run(c, check_strict_flow);
  run(c, check_strict_images);
  run(c, check_strict_layouts);
  run(c, check_strict_limits);
  run(c, check_strict_memory);
  run(c, check_strict_signatures);

  /* OpenCL. */
  run(c, check_opencl_kernels);
  run(c, check_opencl_formats);
  run(c, check_opencl_synchronization);

  /* Vulkan. */
  run(c, check_used_builtins);
  run(c, check_declared_builtins);
  run(c, check_builtin_values);
  run(c, check_depth_writes);
  run(c, check_transform_feedback);
  run(c, check_dynamic_indexing);
  run(c, check_strict_interpolation);
  run(c, check_strict_vulkan_memory);
  run(c, check_mesh_output_order);
  run(c, check_mesh_views);
  run(c, check_strict_vulkan_modes);
  run(c, check_exclusive_ray_flags);
  run(c, check_strict_vulkan_types);
}
