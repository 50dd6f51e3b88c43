# Sets join_flags, with which the compiler joins the library's objects into one, and lto_flags, with
# which it compiles them. Both are empty where the objects cannot be joined.
set(join_flags "")
set(lto_flags "")

# The run-time support of an instrumented build looks for names that joining would hide.
get_directory_property(options COMPILE_OPTIONS)
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_OBJCOPY OR NOT SPVKIT_LTO
   OR NOT CMAKE_C_COMPILER_ID MATCHES "^(GNU|Clang)$"
   OR "${CMAKE_C_FLAGS};${options}" MATCHES "sanitize|coverage|profile-(arcs|instr|generate)")
  return()
endif()

separate_arguments(join_flags NATIVE_COMMAND "${CMAKE_C_FLAGS}")
list(APPEND join_flags -r -nostdlib)

if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  if(CMAKE_SIZEOF_VOID_P EQUAL 4) # else the linker drops 32-bit x86's thunks as duplicates
    list(APPEND join_flags -Wl,--force-group-allocation)
  endif()
  if(CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 10)
    set(lto_flags -flto)
    list(APPEND join_flags -fPIC -flto -flto-partition=one -flinker-output=nolto-rel -ffunction-sections
         -fdata-sections)
  endif()
  return()
endif()

if(CMAKE_C_COMPILER_TARGET)
  list(APPEND join_flags --target=${CMAKE_C_COMPILER_TARGET})
endif()

# Clang optimises across files only with a linker that reads its bitcode.
if(NOT DEFINED SPVKIT_LLD_RESULT)
  set(probe "${PROJECT_BINARY_DIR}/CMakeFiles/join_probe")
  file(WRITE "${probe}.c" "int probe(void) { return 0; }\n")
  execute_process(COMMAND "${CMAKE_C_COMPILER}" ${join_flags} -flto -fuse-ld=lld "${probe}.c"
                          -o "${probe}.o" RESULT_VARIABLE result OUTPUT_QUIET ERROR_QUIET)
  set(SPVKIT_LLD_RESULT "${result}" CACHE INTERNAL "0 if lld joins this compiler's bitcode")
endif()
if(SPVKIT_LLD_RESULT EQUAL 0)
  set(lto_flags -flto)
  list(APPEND join_flags -flto -fuse-ld=lld)
endif()
