# The library with its internal names still visible.
add_library(spvkit_internals STATIC $<TARGET_OBJECTS:spvkit_objects>)
set_target_properties(spvkit_internals PROPERTIES LINKER_LANGUAGE C)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU") # else each test is optimised across the whole library
  target_link_options(spvkit_internals INTERFACE -fno-lto)
endif()

# Each file in unit/ is a test program of its own, which may reach into the library.
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.c)
foreach(source ${unit_tests})
  get_filename_component(name "${source}" NAME_WE)
  add_executable(test_${name} "${source}")
  target_link_libraries(test_${name} PRIVATE spvkit_internals ${CMAKE_THREAD_LIBS_INIT})
  target_include_directories(test_${name} PRIVATE . ../include ../src)
  add_test(NAME unit/${name} COMMAND test_${name} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endforeach()
target_compile_definitions(test_ir PRIVATE $<TARGET_PROPERTY:spvkit_objects,COMPILE_DEFINITIONS>)
if(NOT MSVC) # the folder is compared with the host's mathematics
  target_link_libraries(test_fold_floats PRIVATE m)
endif()

if(SPVKIT_COMPAT)
  add_subdirectory(drop_in)
endif()

add_executable(run_fixtures run_fixtures.c)
target_link_libraries(run_fixtures PRIVATE spvkit_cli_devices)
file(GLOB_RECURSE fixtures CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" rules/*.spvasm)
add_test(NAME rules COMMAND run_fixtures --every-rule ${fixtures}
         WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")

# With the fuzzers' arena, each piece of memory can be refused, and a sanitizer sees its end.
file(GLOB change_runner CONFIGURE_DEPENDS change_runner/*.c)
add_executable(run_changes ${change_runner} ../fuzz/guarded_arena.c
               "$<FILTER:$<TARGET_OBJECTS:spvkit_objects>,EXCLUDE,base/arena_blocks\\.c>")
target_link_libraries(run_changes PRIVATE spvkit_internals spvkit_cli_support)
target_include_directories(run_changes PRIVATE . ../src)
file(GLOB_RECURSE changes CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" changes/*.spvasm)
add_test(NAME changes COMMAND run_changes ${changes} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")

add_executable(run_links run_links.c change_runner/cases.c change_runner/lines.c
               ../fuzz/guarded_arena.c
               "$<FILTER:$<TARGET_OBJECTS:spvkit_objects>,EXCLUDE,base/arena_blocks\\.c>")
target_link_libraries(run_links PRIVATE spvkit_internals)
target_include_directories(run_links PRIVATE . ../include ../src)
file(GLOB links CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" links/*.link)
add_test(NAME links COMMAND run_links ${links} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")

add_subdirectory(draw)

# Each script here is given the build folder, and exits with 77 if it cannot run on this machine.
find_program(SPVKIT_SHELL sh)
if(SPVKIT_SHELL AND NOT CMAKE_CROSSCOMPILING)
  file(GLOB scripts CONFIGURE_DEPENDS *.sh)
  foreach(script ${scripts})
    get_filename_component(name "${script}" NAME_WE)
    add_test(NAME script/${name} COMMAND "${SPVKIT_SHELL}" "${script}" "${PROJECT_BINARY_DIR}"
             WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties(script/${name} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endif()

add_executable(digest_mutants EXCLUDE_FROM_ALL digest_mutants.c ../fuzz/mutate_module.c)
target_link_libraries(digest_mutants PRIVATE spvkit_internals)
target_include_directories(digest_mutants PRIVATE . ../fuzz ../include ../src)

add_executable(test_input input.c)
target_link_libraries(test_input PRIVATE spvkit_cli_support)
add_test(NAME input COMMAND test_input)

# A port's command is compared with the one that SPVKIT_COMMAND names on the host.
if(SPVKIT_SHELL AND CMAKE_CROSSCOMPILING_EMULATOR AND SPVKIT_COMMAND)
  add_test(NAME commands COMMAND "${SPVKIT_SHELL}" "${PROJECT_SOURCE_DIR}/ports/compare_commands.sh"
           "${SPVKIT_COMMAND}" ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:spvkit>)
endif()
