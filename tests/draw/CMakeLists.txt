# The examples have found out whether the loader suits this build.
find_package(Vulkan QUIET)
if(Vulkan_FOUND AND SPVKIT_VULKAN_LINKS)
  add_executable(draw draw.c gpu.c)
  target_link_libraries(draw PRIVATE spvkit_cli_support Vulkan::Vulkan)
endif()
