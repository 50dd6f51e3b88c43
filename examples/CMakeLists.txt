add_executable(walk walk.c)
target_link_libraries(walk PRIVATE spvkit::spvkit)

# The loader that is found may be for another architecture, so try to link with it.
find_package(Vulkan QUIET)
if(Vulkan_FOUND)
  include(CheckSymbolExists)
  set(CMAKE_REQUIRED_LIBRARIES Vulkan::Vulkan)
  check_symbol_exists(vkCreateInstance vulkan/vulkan.h SPVKIT_VULKAN_LINKS)
  unset(CMAKE_REQUIRED_LIBRARIES)
endif()

if(Vulkan_FOUND AND SPVKIT_VULKAN_LINKS)
  add_library(example_gpu STATIC gpu.c)
  target_link_libraries(example_gpu PUBLIC spvkit::spvkit Vulkan::Vulkan)
  # On AMD processors Mesa's software driver keeps a block in a global, which looks like a leak once
  # the driver is unloaded. Linking with the driver keeps it loaded, and suppresses nothing.
  if(SPVKIT_SANITIZE)
    find_library(SPVKIT_SOFTWARE_DRIVER vulkan_lvp)
    if(SPVKIT_SOFTWARE_DRIVER)
      target_link_libraries(example_gpu PUBLIC -Wl,--no-as-needed "${SPVKIT_SOFTWARE_DRIVER}")
    endif()
  endif()
endif()

# The arguments after the name are those of its test.
function(add_vulkan_example name)
  if(TARGET example_gpu)
    add_executable(${name} ${name}.c)
    target_link_libraries(${name} PRIVATE example_gpu)
    add_test(NAME examples/${name} COMMAND ${name} ${ARGN})
    set_tests_properties(examples/${name} PROPERTIES SKIP_RETURN_CODE 77)
  else()
    add_test(NAME examples/${name}
             COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_SOURCE_DIR}/without_vulkan.cmake")
    set_tests_properties(examples/${name} PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped: ")
  endif()
endfunction()

add_vulkan_example(compute "${CMAKE_CURRENT_SOURCE_DIR}/compute.spvasm")
add_vulkan_example(build_loop)
add_vulkan_example(count_blocks "${CMAKE_CURRENT_SOURCE_DIR}/collatz.spvasm")
