# What spvkit and the drop-in commands share. It sees only the library's public headers.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(spvkit_cli_support STATIC ${support_sources})
target_include_directories(spvkit_cli_support PUBLIC .)
target_compile_definitions(spvkit_cli_support PUBLIC _DEFAULT_SOURCE _FILE_OFFSET_BITS=64)
target_link_libraries(spvkit_cli_support PUBLIC spvkit::spvkit ${CMAKE_THREAD_LIBS_INIT})

file(GLOB command_sources CONFIGURE_DEPENDS commands/*.c)
add_executable(spvkit ${command_sources})
target_link_libraries(spvkit PRIVATE spvkit_cli_support)
set_target_properties(spvkit PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
