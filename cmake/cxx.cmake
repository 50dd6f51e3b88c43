# Sets has_cxx, for the C++ half of the drop-in. That needs a compiler to match the one for C. A
# project that includes this one decides for itself, as it must link the result.
if(top_level AND NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX} AND NOT CMAKE_CROSSCOMPILING
   AND CMAKE_C_COMPILER MATCHES "clang[-0-9]*$")
  string(REGEX REPLACE "clang([-0-9]*)$" "clang++\\1" sibling "${CMAKE_C_COMPILER}")
  if(EXISTS "${sibling}")
    set(CMAKE_CXX_COMPILER "${sibling}")
  endif()
endif()

if(top_level AND (CMAKE_CXX_COMPILER OR NOT CMAKE_CROSSCOMPILING))
  include(CheckLanguage)
  check_language(CXX)
  if(CMAKE_CXX_COMPILER)
    enable_language(CXX)
  endif()
endif()

set(has_cxx OFF)
if(CMAKE_CXX_COMPILER_LOADED AND CMAKE_CXX_SIZEOF_DATA_PTR EQUAL CMAKE_C_SIZEOF_DATA_PTR)
  set(has_cxx ON)
else()
  message(STATUS "spvkit: no C++ compiler is enabled, so the drop-in has only its C interface")
endif()

set(CMAKE_CXX_STANDARD 11)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# The C compiler does the linking, so that flags given for C alone, such as --coverage, reach it.
# Its sanitizer runtime lacks the checks that are for C++.
if(SPVKIT_SANITIZE)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fno-sanitize=vptr>
                      $<$<COMPILE_LANG_AND_ID:CXX,Clang>:-fno-sanitize=function>)
endif()
