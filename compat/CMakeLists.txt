# Stand-ins for the commands and the shared library of SPIRV-Tools.
file(GLOB commands CONFIGURE_DEPENDS commands/spirv-*.c)
foreach(source ${commands})
  get_filename_component(name "${source}" NAME_WE)
  add_executable(spvkit_${name} "${source}")
  target_link_libraries(spvkit_${name} PRIVATE spvkit_cli_support)
  set_target_properties(spvkit_${name} PROPERTIES OUTPUT_NAME ${name})
endforeach()

if(NOT has_shared_libraries)
  return()
endif()

file(GLOB library_sources CONFIGURE_DEPENDS library/*.c)
add_library(spvkit_compat SHARED ${library_sources})
target_include_directories(spvkit_compat PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(spvkit_compat PRIVATE SPIRV_TOOLS_IMPLEMENTATION)
target_link_libraries(spvkit_compat PRIVATE spvkit_whole)
set_target_properties(spvkit_compat PROPERTIES OUTPUT_NAME SPIRV-Tools-shared)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(spvkit_compat PRIVATE
                      "LINKER:--version-script,${CMAKE_CURRENT_SOURCE_DIR}/library/exports.map")
endif()
