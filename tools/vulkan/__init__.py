"""The parts of the generators that read the Vulkan registry."""
