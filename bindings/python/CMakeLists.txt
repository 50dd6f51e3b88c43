# The shared library of the wheel: libspvkit, with the command's way of opening an input.
cmake_minimum_required(VERSION 3.16)
project(spvkit_python LANGUAGES C)

add_subdirectory(../.. spvkit EXCLUDE_FROM_ALL)
include(../../cmake/compiler.cmake)

# No static library is built here, so the objects need no machine code of their own.
get_target_property(options spvkit_objects COMPILE_OPTIONS)
if("-ffat-lto-objects" IN_LIST options)
  target_compile_options(spvkit_objects PRIVATE -fno-fat-lto-objects)
endif()

set(support ../../cli/support)
add_library(native MODULE native/helpers.c ${support}/input.c ${support}/file_kind.c
                          ${support}/hex_text.c)
target_include_directories(native PRIVATE ../../cli)
target_link_libraries(native PRIVATE spvkit_whole)
if(WIN32)
  set_source_files_properties("${spvkit_BINARY_DIR}/exports.def" PROPERTIES GENERATED ON)
  target_sources(native PRIVATE "${spvkit_BINARY_DIR}/exports.def")
endif()

# Python would take a file named like one of its modules for an extension.
set_target_properties(native PROPERTIES PREFIX "" OUTPUT_NAME libspvkit-python)
install(TARGETS native LIBRARY DESTINATION spvkit)
