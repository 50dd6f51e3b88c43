# Stand-ins for the commands and the libraries of SPIRV-Tools.

if(CMAKE_SYSTEM_NAME STREQUAL "WASI") # where clock(), for --time-report, must be asked for
  add_compile_definitions(_WASI_EMULATED_PROCESS_CLOCKS)
  link_libraries(wasi-emulated-process-clocks)
endif()

# Gives a target the name that it has in SPIRV-Tools, unless the project has that too.
function(spvkit_stand_in target name)
  if(NOT TARGET ${name})
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "EXECUTABLE")
      add_executable(${name} ALIAS ${target})
    else()
      add_library(${name} ALIAS ${target})
    endif()
  endif()
endfunction()

# The sources of one folder or more are compiled once, for every library that has them.
function(spvkit_add_part part)
  set(sources "")
  foreach(folder ${ARGN})
    file(GLOB found CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.cpp)
    list(APPEND sources ${found})
  endforeach()
  if(NOT has_cxx)
    list(FILTER sources EXCLUDE REGEX "\\.cpp$")
  endif()
  add_library(spvkit_part_${part} OBJECT ${sources})
  target_include_directories(spvkit_part_${part} PUBLIC . include ../include)
  target_compile_definitions(spvkit_part_${part} PRIVATE SPIRV_TOOLS_IMPLEMENTATION)
  if(NOT MSVC) # a consumer's exception passes through this C, which on 32-bit Arm has no tables for it
    target_compile_options(spvkit_part_${part} PRIVATE -funwind-tables)
  endif()
endfunction()

spvkit_add_part(common common)
spvkit_add_part(passes passes)
spvkit_add_part(main library)
spvkit_add_part(optimizer optimizer)
if(has_cxx)
  spvkit_add_part(linker linker)
  set(linker_objects $<TARGET_OBJECTS:spvkit_part_linker>)
endif()
set(common_objects $<TARGET_OBJECTS:spvkit_part_common>)
set(main_objects $<TARGET_OBJECTS:spvkit_part_main>)
set(optimizer_objects $<TARGET_OBJECTS:spvkit_part_optimizer> $<TARGET_OBJECTS:spvkit_part_passes>)

add_library(spvkit_compat_common STATIC ${common_objects} $<TARGET_OBJECTS:spvkit_part_passes>)
target_include_directories(spvkit_compat_common PUBLIC . include)

set(drop_in_commands "")
file(GLOB commands CONFIGURE_DEPENDS commands/spirv-*.c)
foreach(source ${commands})
  get_filename_component(name "${source}" NAME_WE)
  add_executable(spvkit_${name} "${source}")
  target_link_libraries(spvkit_${name} PRIVATE spvkit_compat_common spvkit_cli_support)
  set_target_properties(spvkit_${name} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${name})
  spvkit_stand_in(spvkit_${name} ${name})
  list(APPEND drop_in_commands spvkit_${name})
endforeach()
set(drop_in_commands ${drop_in_commands} PARENT_SCOPE)

function(spvkit_add_drop_in target kind name)
  add_library(${target} ${kind} ${ARGN})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${name})
  if(kind STREQUAL "STATIC")
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name}-static)
    spvkit_stand_in(${target} ${name}-static)
    if(MSVC) # the import library of the DLL has the plain name
      set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name}-static)
    endif()
  else()
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE C)
  endif()
  # As in SPIRV-Tools, BUILD_SHARED_LIBS decides what the plain name means to a project.
  if(name MATCHES "-shared$" OR kind STREQUAL plain_kind)
    spvkit_stand_in(${target} ${name})
  endif()
  # Each finds the others beside it, wherever they are copied.
  if(kind STREQUAL "SHARED" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set(map "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
    target_link_options(${target} PRIVATE "LINKER:--version-script,${map},--no-as-needed")
    set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN BUILD_WITH_INSTALL_RPATH ON
                                               LINK_DEPENDS "${map}")
  endif()
endfunction()

set(plain_kind STATIC)
if(BUILD_SHARED_LIBS AND has_shared_libraries)
  set(plain_kind SHARED)
endif()

# The main archive has all of spvkit, for the other two as well.
spvkit_add_drop_in(spvkit_compat_main_static STATIC SPIRV-Tools ${main_objects} ${common_objects}
                   $<TARGET_OBJECTS:spvkit_objects>)
spvkit_prefix_names(spvkit_compat_main_static)
spvkit_add_drop_in(spvkit_compat_opt_static STATIC SPIRV-Tools-opt ${optimizer_objects})
target_link_libraries(spvkit_compat_opt_static PUBLIC spvkit_compat_main_static)
if(has_cxx)
  spvkit_add_drop_in(spvkit_compat_link_static STATIC SPIRV-Tools-link ${linker_objects})
  target_link_libraries(spvkit_compat_link_static PUBLIC spvkit_compat_opt_static)
endif()

# A shared library keeps its own copy of what it needs of spvkit to itself. The one called "shared"
# has the whole interface, so that preloading it leaves no call for SPIRV-Tools to take.
if(has_shared_libraries)
  spvkit_add_drop_in(spvkit_compat SHARED SPIRV-Tools-shared ${main_objects} ${optimizer_objects}
                     ${linker_objects} ${common_objects})
  target_link_libraries(spvkit_compat PRIVATE spvkit_whole)
  spvkit_add_drop_in(spvkit_compat_main SHARED SPIRV-Tools ${main_objects} ${common_objects})
  target_link_libraries(spvkit_compat_main PRIVATE spvkit::spvkit)
  spvkit_add_drop_in(spvkit_compat_opt SHARED SPIRV-Tools-opt ${optimizer_objects} ${common_objects})
  target_link_libraries(spvkit_compat_opt PUBLIC spvkit_compat_main PRIVATE spvkit_whole)
endif()
if(has_shared_libraries AND has_cxx)
  spvkit_add_drop_in(spvkit_compat_link SHARED SPIRV-Tools-link ${linker_objects} ${common_objects})
  target_link_libraries(spvkit_compat_link PUBLIC spvkit_compat_opt PRIVATE spvkit::spvkit)
endif()

# After FetchContent, find_package(SPIRV-Tools-opt) and the others find the targets above.
if(NOT top_level AND CMAKE_FIND_PACKAGE_REDIRECTS_DIR)
  foreach(package spirv-tools spirv-tools-opt spirv-tools-link spirv-tools-tools)
    file(TOUCH "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config.cmake")
  endforeach()
endif()
