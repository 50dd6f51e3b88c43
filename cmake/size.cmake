# Keeps the release library small. The files in which valid modules spend their time are compiled
# for speed, and the others for size. Move a file here when a profile shows it.
set(fast_sources
    base/ binary/ grammar/ module/ analysis/ text/
    report/source_lines.c
    validate/[a-z_]+.c
    validate/flow/
    validate/core/access_chains.c
    validate/core/composites.c
    validate/core/gates.c
    validate/core/ids.c
    validate/core/layout.c
    validate/core/logical_pointers.c
    validate/core/memory.c
    validate/core/memory_access.c
    validate/core/signatures.c
    validate/core/types.c
    validate/vulkan/explicit_layout.c)

set(size_flags "")
if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" OR MSVC OR SPVKIT_SANITIZE)
  return()
endif()

list(JOIN fast_sources "|" fast_pattern)
foreach(source ${library_sources})
  file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}/src" "${source}")
  if(NOT name MATCHES "^(${fast_pattern})")
    set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
  endif()
endforeach()

# Nothing unwinds through the library, and a debugger reads what -g adds.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  list(APPEND size_flags -fno-asynchronous-unwind-tables -fno-unwind-tables)
endif()
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND size_flags -malign-data=abi) # else each rule's text is padded to 32 bytes
endif()
set(size_flags "$<$<CONFIG:Release>:${size_flags}>")
target_compile_options(spvkit_objects PRIVATE "${size_flags}")
