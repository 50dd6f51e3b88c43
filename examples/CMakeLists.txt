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
  add_executable(compute compute.c)
  target_link_libraries(compute PRIVATE spvkit::spvkit Vulkan::Vulkan)
  # On AMD processors Mesa's software driver keeps a block in a global, which looks like a leak once
  # the driver is unloaded. Linking with the driver keeps it loaded, and suppresses nothing.
  if(SPVKIT_SANITIZE)
    find_library(SPVKIT_SOFTWARE_DRIVER vulkan_lvp)
    if(SPVKIT_SOFTWARE_DRIVER)
      target_link_libraries(compute PRIVATE -Wl,--no-as-needed "${SPVKIT_SOFTWARE_DRIVER}")
    endif()
  endif()
  add_test(NAME examples/compute COMMAND compute "${CMAKE_CURRENT_SOURCE_DIR}/compute.spvasm")
  set_tests_properties(examples/compute PROPERTIES SKIP_RETURN_CODE 77)
else()
  add_test(NAME examples/compute
           COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_SOURCE_DIR}/without_vulkan.cmake")
  set_tests_properties(examples/compute PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped: ")
endif()
