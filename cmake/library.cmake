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
target_compile_definitions(spvkit_objects PRIVATE SPVK_BUILDING_SHARED)

set(library_objects $<TARGET_OBJECTS:spvkit_objects>)
set(internal_objects ${library_objects})

# With GCC the objects are first joined into one. That optimises across files once for every
# product, and hides the internal names from programs that link the static library.
if(SPVKIT_LTO AND NOT SPVKIT_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL "GNU"
   AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 10 AND CMAKE_OBJCOPY
   AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_compile_options(spvkit_objects PRIVATE -flto)
  set(joined "${PROJECT_BINARY_DIR}/spvkit.o")
  set(internal_objects "${PROJECT_BINARY_DIR}/spvkit_internals.o")
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_C_FLAGS}")
  add_custom_command(
    OUTPUT "${joined}" "${internal_objects}"
    COMMAND "${CMAKE_C_COMPILER}" ${flags} -r -nostdlib -fPIC -flto=auto -flinker-output=nolto-rel
            ${library_objects} -o "${internal_objects}"
    COMMAND "${CMAKE_OBJCOPY}" --localize-hidden "${internal_objects}" "${joined}"
    DEPENDS spvkit_objects ${library_objects}
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(spvkit_joined DEPENDS "${joined}")
  set(library_objects "${joined}")
endif()

add_library(spvkit_static STATIC ${library_objects})
add_library(spvkit_shared SHARED ${library_objects})
foreach(library spvkit_static spvkit_shared)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME spvkit LINKER_LANGUAGE C)
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  if(TARGET spvkit_joined)
    add_dependencies(${library} spvkit_joined)
  endif()
endforeach()
set_target_properties(spvkit_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
add_library(spvkit::spvkit ALIAS spvkit_static)
add_library(spvkit::shared ALIAS spvkit_shared)
