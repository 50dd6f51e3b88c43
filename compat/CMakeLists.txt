# Stand-ins for the commands and the shared library of SPIRV-Tools.
file(GLOB commands CONFIGURE_DEPENDS commands/spirv-*.c)
foreach(source ${commands})
  get_filename_component(name "${source}" NAME_WE)
  add_executable(spvkit_${name} "${source}")
  target_link_libraries(spvkit_${name} PRIVATE spvkit_cli_support)
  set_target_properties(spvkit_${name} PROPERTIES OUTPUT_NAME ${name})
endforeach()
