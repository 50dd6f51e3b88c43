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
include(cmake/size.cmake)

set(library_objects $<TARGET_OBJECTS:spvkit_objects>)
set(internal_objects ${library_objects})

# Joins the objects that match the fast pattern, or the others, and optimises across them.
function(spvkit_join_half output filter flags)
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_C_COMPILER}" ${join_flags} "${size_flags}" "${flags}"
            "$<FILTER:$<TARGET_OBJECTS:spvkit_objects>,${filter},${fast_pattern}>" -o "${output}"
    DEPENDS spvkit_objects $<TARGET_OBJECTS:spvkit_objects>
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

# The objects are first joined into one where the tools allow. That optimises across files once for
# every product, and hides the internal names from programs that link the static library.
include(cmake/join_flags.cmake)
if(join_flags)
  target_compile_options(spvkit_objects PRIVATE ${lto_flags})
  set(joined "${PROJECT_BINARY_DIR}/spvkit.o")
  set(internal_objects "${PROJECT_BINARY_DIR}/spvkit_internals.o")
  set(fast_half "${PROJECT_BINARY_DIR}/spvkit_fast.o")
  set(small_half "${PROJECT_BINARY_DIR}/spvkit_small.o")
  spvkit_join_half("${fast_half}" INCLUDE "${fast_flags}")
  spvkit_join_half("${small_half}" EXCLUDE "")
  add_custom_command(
    OUTPUT "${joined}" "${internal_objects}"
    COMMAND "${CMAKE_C_COMPILER}" ${join_flags} "${fast_half}" "${small_half}"
            -o "${internal_objects}"
    COMMAND "${CMAKE_OBJCOPY}" --localize-hidden "${internal_objects}" "${joined}"
    DEPENDS "${fast_half}" "${small_half}"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(spvkit_joined DEPENDS "${joined}")
  set(library_objects "${joined}")
endif()

function(spvkit_add_library target kind export_name)
  add_library(${target} ${kind} ${library_objects})
  add_library(spvkit::${export_name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME spvkit EXPORT_NAME ${export_name}
                                             LINKER_LANGUAGE C)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  if(TARGET spvkit_joined)
    add_dependencies(${target} spvkit_joined)
  endif()
endfunction()

spvkit_add_library(spvkit_static STATIC spvkit)
if(MSVC) # the import library of the DLL is spvkit.lib
  set_target_properties(spvkit_static PROPERTIES OUTPUT_NAME spvkit_static)
endif()

get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries)
  spvkit_add_library(spvkit_shared SHARED shared)
  set_target_properties(spvkit_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0 PREFIX lib)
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
