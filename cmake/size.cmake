# Keeps the release library small. The files in which valid modules spend their time are compiled
# for speed, and the others for size. Move a file here when a profile shows it.
set(fast_sources
    base/arena.c base/int_map.c
    binary/decode.c binary/parser.c
    grammar/lookup.c grammar/generated/
    "module/(declarations|decorations|index|names).c"
    "analysis/(cfg|dominators|layout|locations|types).c"
    "text/assembler/(ids|instructions|lexer|operands|literals).c"
    "text/disassembler/(common_lines|friendly_names|printer|suggested_names|survey).c"
    text/numbers/integers.c text/numbers/write_number.c
    reflect/trace.c
    "validate/(pass|validate).c"
    validate/flow/ssa.c
    "validate/core/(access_chains|annotations|blocks|builtins|composites|gates|ids|interfaces).c"
    "validate/core/(logical_pointers|memory|memory_access|signatures|types|variables|workgroup_size).c")

set(size_flags "")
if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" OR MSVC OR SPVKIT_SANITIZE)
  return()
endif()

list(JOIN fast_sources "|" fast_pattern)
foreach(source ${library_sources})
  file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}/src" "${source}")
  if(NOT name MATCHES "^(${fast_pattern})")
    set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:-Os;$<$<C_COMPILER_ID:GNU>:-fno-tree-sra>>")
  endif()
endforeach()

# Nothing unwinds through the library, and a debugger reads what -g adds.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  list(APPEND size_flags -fno-asynchronous-unwind-tables -fno-unwind-tables)
endif()
# An Inst travels in two registers, and splitting it up only adds code to put it together again.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  list(APPEND size_flags -fno-ipa-sra -fno-align-jumps -fno-align-loops -fno-align-functions)
endif()
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND size_flags -malign-data=abi) # else each rule's text is padded to 32 bytes
endif()
set(size_flags "$<$<CONFIG:Release>:${size_flags}>")
target_compile_options(spvkit_objects PRIVATE "${size_flags}")
