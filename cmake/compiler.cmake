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
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wvla
                      "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
                      $<$<BOOL:${SPVKIT_WERROR}>:-Werror>)
  string(REPLACE "-O3" "-O2" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")
endif()

if(SPVKIT_SANITIZE)
  add_compile_options(-fsanitize=${SPVKIT_SANITIZE} -fno-sanitize-recover=all -g1)
  add_compile_definitions(SPVKIT_INSTRUMENTED)
  add_link_options(-fsanitize=${SPVKIT_SANITIZE})
endif()
