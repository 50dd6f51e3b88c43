# The language, warnings, sanitizers and optimisation of everything in the project.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(MSVC)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
  add_compile_options(/utf-8)
else()
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wvla -Wstrict-prototypes
                      -Wmissing-prototypes $<$<BOOL:${SPVKIT_WERROR}>:-Werror>)
  string(REPLACE "-O3" "-O2" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")
endif()

if(SPVKIT_SANITIZE)
  add_compile_options(-fsanitize=${SPVKIT_SANITIZE} -fno-sanitize-recover=all -g)
  add_link_options(-fsanitize=${SPVKIT_SANITIZE})
endif()

# Unused code is dropped. Relocations are packed if this machine's loader is seen to read them.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT SPVKIT_SANITIZE)
  add_link_options($<$<CONFIG:Release>:LINKER:--gc-sections>)
  add_link_options($<$<CONFIG:Release>:LINKER:-z,noseparate-code>) # saves pages of padding
  if(SPVKIT_PACK_RELOCATIONS AND NOT CMAKE_CROSSCOMPILING)
    include(CheckCSourceRuns)
    set(CMAKE_REQUIRED_LINK_OPTIONS -Wl,--fatal-warnings,-z,pack-relative-relocs)
    check_c_source_runs("int zero, *volatile at = &zero; int main(void) { return *at; }"
                        SPVKIT_CAN_PACK_RELOCATIONS)
    unset(CMAKE_REQUIRED_LINK_OPTIONS)
    if(SPVKIT_CAN_PACK_RELOCATIONS)
      add_link_options(LINKER:-z,pack-relative-relocs)
    endif()
  endif()
endif()
