# Stands in for an example's test in a build that has no Vulkan to link with.
if(DEFINED ENV{SPVKIT_REQUIRE_VULKAN})
  message(FATAL_ERROR "SPVKIT_REQUIRE_VULKAN is set, but the build found no Vulkan headers and loader")
endif()
message("Skipped: the build found no Vulkan headers and loader")
