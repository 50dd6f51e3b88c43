# Keeps the release library small. The files in which valid modules spend their time are compiled
# for speed, and the others for size. Move a file here when a profile shows it, and mark its checks
# of rare instructions COLD.
set(fast_pattern "/src/analysis/|/src/binary/|/src/grammar/generated/|/src/validate/flow/")
macro(spvkit_fast folder)
  foreach(name ${ARGN})
    string(APPEND fast_pattern "|/src/${folder}/${name}[.]c")
  endforeach()
endmacro()
spvkit_fast(base arena arena_blocks int_map sort)
spvkit_fast(grammar lookup)
spvkit_fast(module declarations decorations handle index index_short names)
spvkit_fast(text/assembler ids instructions lexer operands literals)
spvkit_fast(text/disassembler common_lines friendly_names printer suggested_names survey)
spvkit_fast(text/numbers integers write_number)
spvkit_fast(reflect accesses blocks entry_points reflect resources trace uses variables vertex_formats)
spvkit_fast(validate dispatch pass validate)
spvkit_fast(validate/core access_chains annotations blocks builtins composites constants decorated
            entry_points functions gates ids interfaces interface_uses layout logical_pointers
            memory memory_access modes signatures types variables workgroup_size)
spvkit_fast(validate/vulkan builtins explicit_layout layout_faults locations resources
            variable_types)

set(size_flags "")
set(fast_flags "")
if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" OR MSVC OR SPVKIT_SANITIZE)
  return()
endif()

include(CheckCCompilerFlag)
set(small_flags -Os)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  check_c_compiler_flag(-Oz SPVKIT_HAS_OZ)
  set(small_flags "$<IF:$<BOOL:${SPVKIT_HAS_OZ}>,-Oz,-Os>" -fno-tree-sra)
endif()
set(small_sources ${library_sources})
list(FILTER small_sources EXCLUDE REGEX "${fast_pattern}")
set_source_files_properties(${small_sources} PROPERTIES COMPILE_OPTIONS
                            "$<$<CONFIG:Release>:${small_flags}>")

# Nothing unwinds through the library, and a debugger reads what -g adds.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  list(APPEND size_flags -fno-asynchronous-unwind-tables -fno-unwind-tables)
  list(APPEND size_flags -fno-plt) # a small module makes many calls of memset
endif()
# Each of these passes adds code and gains no speed here. An Inst, for one, travels in two registers,
# and splitting it up only adds code to put it together again.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  list(APPEND size_flags -fno-ipa-sra -fno-ipa-cp -fno-partial-inlining -fno-tree-vectorize
       -fno-reorder-blocks-and-partition -freorder-blocks-algorithm=simple
       -fno-align-jumps -fno-align-loops -fno-align-functions)
endif()
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND size_flags -malign-data=abi) # else each rule's text is padded to 32 bytes
  # Otherwise a struct of a hundred bytes is cleared by `rep stos`, which is slow to start.
  set(fast_sources ${library_sources})
  list(FILTER fast_sources INCLUDE REGEX "${fast_pattern}")
  set_source_files_properties(${fast_sources} PROPERTIES COMPILE_OPTIONS
                              "$<$<CONFIG:Release>:-mstringop-strategy=libcall>")
endif()
# Many Intel cores decode a branch slowly if it crosses a 32-byte boundary. The padding takes 5% more
# room, so only the fast files get it.
check_c_compiler_flag(-Wa,-mbranches-within-32B-boundaries SPVKIT_CAN_ALIGN_BRANCHES)
if(SPVKIT_CAN_ALIGN_BRANCHES AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  set(fast_flags "$<$<CONFIG:Release>:-Wa$<COMMA>-mbranches-within-32B-boundaries>")
endif()
set(size_flags "$<$<CONFIG:Release>:${size_flags}>")
target_compile_options(spvkit_objects PRIVATE "${size_flags}")
