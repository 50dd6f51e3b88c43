# Keeps the release library small. The files in which valid modules spend their time are compiled
# for speed, and the others for size. Move a file here when a profile shows it.
set(fast_sources
    "base/(arena|int_map|sort).c"
    binary/
    grammar/lookup.c grammar/generated/
    "module/(declarations|decorations|index|names).c"
    analysis/
    "text/assembler/(ids|instructions|lexer|operands|literals).c"
    "text/disassembler/(common_lines|friendly_names|printer|suggested_names|survey).c"
    "text/numbers/(integers|write_number).c"
    "reflect/(blocks|resources|trace|variables).c"
    "validate/(dispatch|pass|validate).c"
    validate/flow/
    "validate/core/(access_chains|annotations|blocks|builtins|composites|constants|decorated).c"
    "validate/core/(entry_points|functions|gates|ids|interfaces|interface_uses|layout|modes).c"
    "validate/core/(logical_pointers|memory|memory_access|signatures|types|variables).c"
    validate/core/workgroup_size.c
    "validate/vulkan/(builtins|explicit_layout|layout_faults|locations|resources|variable_types).c")

set(size_flags "")
if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" OR MSVC OR SPVKIT_SANITIZE)
  return()
endif()

set(small_sources ${library_sources})
foreach(pattern ${fast_sources})
  list(FILTER small_sources EXCLUDE REGEX "/src/${pattern}[a-z_/.]*$")
endforeach()
set_source_files_properties(${small_sources} PROPERTIES COMPILE_OPTIONS
                            "$<$<CONFIG:Release>:-Os;$<$<C_COMPILER_ID:GNU>:-fno-tree-sra>>")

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
# Many Intel cores decode a branch slowly if it crosses a 32-byte boundary.
include(CheckCCompilerFlag)
check_c_compiler_flag(-Wa,-mbranches-within-32B-boundaries SPVKIT_CAN_ALIGN_BRANCHES)
if(SPVKIT_CAN_ALIGN_BRANCHES AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  list(APPEND size_flags -Wa$<COMMA>-mbranches-within-32B-boundaries)
endif()
set(size_flags "$<$<CONFIG:Release>:${size_flags}>")
target_compile_options(spvkit_objects PRIVATE "${size_flags}")
