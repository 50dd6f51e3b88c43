# libspvkit, static and shared, from one set of objects.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/*.c")

# Every family of rules, gathered into one file for the dispatcher and the list of rules.
file(GLOB_RECURSE families CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/src"
     "${PROJECT_SOURCE_DIR}/src/*.def")
list(TRANSFORM families REPLACE "(.+)" "#include \"\\1\"\n")
list(JOIN families "" families)
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/generated/all_families.def" CONTENT "${families}")

add_library(spvkit_objects OBJECT ${library_sources})
target_include_directories(spvkit_objects PUBLIC include src "${PROJECT_BINARY_DIR}/generated")
if(NOT WIN32) # where a marked function would be exported from every program that links it
  target_compile_definitions(spvkit_objects PRIVATE SPVK_BUILDING_SHARED)
endif()
if(SPVKIT_VERIFY OR SPVKIT_SANITIZE OR CMAKE_BUILD_TYPE STREQUAL "Debug")
  target_compile_definitions(spvkit_objects PRIVATE SPVKIT_VERIFY)
endif()

if(NOT SPVKIT_SHORT_ROUTES)
  target_compile_definitions(spvkit_objects PRIVATE SPVKIT_NO_SHORT_ROUTES)
endif()

# The run-time support of an instrumented build looks for names that must stay as they are.
get_directory_property(options COMPILE_OPTIONS)
set(is_plain_linux_build OFF)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_OBJCOPY AND CMAKE_NM
   AND NOT "${CMAKE_C_FLAGS};${options}" MATCHES "sanitize|coverage|profile-(arcs|instr|generate)")
  set(is_plain_linux_build ON)
endif()

# A shared library that is linked with spvkit_whole is optimised across the library's files. The
# objects hold machine code too, which is what libspvkit itself keeps, as that is smaller.
add_library(spvkit_whole INTERFACE)
target_sources(spvkit_whole INTERFACE $<TARGET_OBJECTS:spvkit_objects>)
target_include_directories(spvkit_whole INTERFACE "${PROJECT_SOURCE_DIR}/include")
if(SPVKIT_LTO AND is_plain_linux_build AND CMAKE_C_COMPILER_ID STREQUAL "GNU"
   AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 10)
  target_compile_options(spvkit_objects PRIVATE -flto -ffat-lto-objects)
  target_link_options(spvkit_whole INTERFACE -flto=auto)
endif()

function(spvkit_add_library target kind export_name)
  add_library(${target} ${kind} $<TARGET_OBJECTS:spvkit_objects>)
  add_library(spvkit::${export_name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME spvkit EXPORT_NAME ${export_name}
                                             LINKER_LANGUAGE C)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endfunction()

function(spvkit_prefix_names archive)
  if(is_plain_linux_build)
    add_custom_command(
      TARGET ${archive} POST_BUILD
      COMMAND "${CMAKE_COMMAND}" -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY}
              -DARCHIVE=$<TARGET_FILE:${archive}> -P "${PROJECT_SOURCE_DIR}/cmake/prefix_names.cmake"
      VERBATIM)
  endif()
endfunction()

# Each source file stays a member of the archive, so a program carries only the parts that it calls.
spvkit_add_library(spvkit_static STATIC spvkit)
if(MSVC) # the import library of the DLL is spvkit.lib
  set_target_properties(spvkit_static PROPERTIES OUTPUT_NAME spvkit_static)
endif()
spvkit_prefix_names(spvkit_static)

get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries)
  spvkit_add_library(spvkit_shared SHARED shared)
  set_target_properties(spvkit_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0 PREFIX lib)
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    target_link_options(spvkit_shared PRIVATE -fno-lto)
  endif()
endif()
if(WIN32)
  set(exports "${PROJECT_SOURCE_DIR}/packaging/exports.txt")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${exports}")
  file(READ "${exports}" exports)
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/exports.def" CONTENT "EXPORTS\n${exports}")
  target_sources(spvkit_shared PRIVATE "${PROJECT_BINARY_DIR}/exports.def")
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(spvkit_shared PRIVATE LINKER:--exclude-libs,ALL)
endif()
