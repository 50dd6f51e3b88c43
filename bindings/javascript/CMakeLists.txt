# The WebAssembly module of the npm package. Configure it with ports/wasm.cmake as the toolchain.
cmake_minimum_required(VERSION 3.16)
project(spvkit_javascript LANGUAGES C)

# The compiler's passes across files would take longer than all the rest of the build.
option(SPVKIT_LTO "Optimise across source files where the compiler can" OFF)
add_subdirectory(../.. spvkit EXCLUDE_FROM_ALL)

file(GLOB sources CONFIGURE_DEPENDS native/*.c)
add_executable(bridge ${sources})
target_link_libraries(bridge PRIVATE spvkit_cli_support)
target_compile_options(bridge PRIVATE -Wall -Wextra)
target_link_options(bridge PRIVATE -mexec-model=reactor -s -Wl,--export=malloc,--export=free)
