# Stand-ins for the commands and the libraries of SPIRV-Tools.
file(GLOB common_sources CONFIGURE_DEPENDS common/*.c passes/*.c)
add_library(spvkit_compat_common STATIC ${common_sources})
target_include_directories(spvkit_compat_common PUBLIC . include ../include)

file(GLOB commands CONFIGURE_DEPENDS commands/spirv-*.c)
foreach(source ${commands})
  get_filename_component(name "${source}" NAME_WE)
  add_executable(spvkit_${name} "${source}")
  target_link_libraries(spvkit_${name} PRIVATE spvkit_compat_common spvkit_cli_support)
  set_target_properties(spvkit_${name} PROPERTIES OUTPUT_NAME ${name})
endforeach()

if(NOT has_shared_libraries)
  return()
endif()

function(spvkit_add_drop_in target name)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_library(${target} SHARED ${sources})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_compile_definitions(${target} PRIVATE SPIRV_TOOLS_IMPLEMENTATION)
  target_link_libraries(${target} PRIVATE spvkit_compat_common spvkit_whole)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_link_options(${target} PRIVATE
                        "LINKER:--version-script,${CMAKE_CURRENT_SOURCE_DIR}/library/exports.map")
  endif()
endfunction()

spvkit_add_drop_in(spvkit_compat SPIRV-Tools-shared library/*.c)
spvkit_add_drop_in(spvkit_compat_opt SPIRV-Tools-opt library/*.c optimizer/*.c)
