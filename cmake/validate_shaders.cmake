# spvkit_validate_shaders(<target> [SHADERS <file>...] [TARGET_ENV <env>] [STRICT]
#                         [OPTIONS <flag>...])
#
# Validates each shader whenever it changes, before <target> is built, and fails the build if one
# is invalid. Without SHADERS it takes the target's sources that end in .spv or .spvasm. OPTIONS go
# to `spvkit val`. When cross-compiling, set SPVKIT_COMMAND to a spvkit that runs on the host.
function(spvkit_validate_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg STRICT TARGET_ENV "SHADERS;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "spvkit_validate_shaders: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT arg_SHADERS)
    get_target_property(arg_SHADERS ${target} SOURCES)
    list(FILTER arg_SHADERS INCLUDE REGEX "\\.spv(asm)?$")
  endif()
  if(NOT arg_SHADERS)
    message(FATAL_ERROR "spvkit_validate_shaders: ${target} has no shaders; name them with SHADERS")
  endif()
  if(arg_TARGET_ENV)
    list(APPEND arg_OPTIONS --target-env ${arg_TARGET_ENV})
  endif()
  if(arg_STRICT)
    list(APPEND arg_OPTIONS --strict)
  endif()
  if(NOT SPVKIT_COMMAND)
    set(SPVKIT_COMMAND spvkit::command)
  endif()

  set(stamp_folder "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/spvkit-stamps")
  set(stamps "")
  foreach(shader IN LISTS arg_SHADERS)
    # As elsewhere in CMake, a relative path is a source file if there is one, or else a built one.
    get_filename_component(path "${shader}" ABSOLUTE)
    if(NOT EXISTS "${path}")
      get_filename_component(path "${shader}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    endif()
    string(MD5 stamp "${target};${path};${arg_OPTIONS}")
    add_custom_command(
      OUTPUT "${stamp_folder}/${stamp}"
      COMMAND "${SPVKIT_COMMAND}" val ${arg_OPTIONS} "${path}"
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${stamp_folder}"
      COMMAND "${CMAKE_COMMAND}" -E touch "${stamp_folder}/${stamp}"
      DEPENDS "${path}" "${SPVKIT_COMMAND}"
      COMMENT "Validating ${shader}"
      VERBATIM)
    list(APPEND stamps "${stamp_folder}/${stamp}")
  endforeach()

  # A target may be given several lists, each with options of its own.
  set(checks ${target}_shaders_valid)
  while(TARGET ${checks})
    string(APPEND checks _)
  endwhile()
  add_custom_target(${checks} DEPENDS ${stamps})
  add_dependencies(${target} ${checks})
endfunction()
