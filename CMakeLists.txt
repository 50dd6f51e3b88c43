cmake_minimum_required(VERSION 3.16)
project(spvkit VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "A fast SPIR-V parser, validator, assembler, disassembler and reflector")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)

# A project that fetches this one under the name of SPIRV-Tools wants the drop-in.
get_filename_component(build_folder "${PROJECT_BINARY_DIR}" NAME)
string(TOLOWER "${build_folder}" build_folder)
set(wants_drop_in ${top_level})
if(build_folder MATCHES "^spirv[-_]tools")
  set(wants_drop_in ON)
endif()

option(SPVKIT_TESTS "Build the tests and examples" ${top_level})
option(SPVKIT_COMPAT "Build the drop-in for SPIRV-Tools" ${wants_drop_in})
option(SPVKIT_INSTALL "Add the rules for installing and packaging" ${top_level})
option(SPVKIT_JANSSON "Have the command read device files, if Jansson is installed" ON)
option(SPVKIT_LTO "Optimise across source files where the compiler can" ON)
option(SPVKIT_VERIFY "Check the invariants of the IR after every pass" OFF)
option(SPVKIT_SHORT_ROUTES "Take the faster ways through common instructions" ON)
option(SPVKIT_WERROR "Treat warnings as errors" OFF)
set(SPVKIT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/compiler.cmake)
if(SPVKIT_COMPAT)
  include(cmake/cxx.cmake)
endif()
include(cmake/library.cmake)
find_package(Threads) # for the commands and tests; the library starts none
add_subdirectory(cli)
include(cmake/validate_shaders.cmake)

if(SPVKIT_COMPAT)
  add_subdirectory(compat)
endif()

if(SPVKIT_INSTALL)
  add_subdirectory(packaging)
endif()

if(SPVKIT_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
