# The libFuzzer targets, with a library of their own under ASan and UBSan. Needs clang.
cmake_minimum_required(VERSION 3.16)
project(spvkit_fuzz LANGUAGES C)

add_compile_options(-O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all)
add_link_options(-fsanitize=address,undefined)
add_subdirectory(.. spvkit EXCLUDE_FROM_ALL)
# Tracing comparisons halves the speed, and the mutators know the grammar already.
target_compile_options(spvkit_objects PRIVATE -fsanitize=fuzzer-no-link
                       -fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls)
target_compile_definitions(spvkit_objects PRIVATE SPVKIT_INSTRUMENTED SPVKIT_VERIFY)

add_library(fuzzed STATIC "$<FILTER:$<TARGET_OBJECTS:spvkit_objects>,EXCLUDE,base/arena_blocks\\.c>"
            guarded_arena.c)
target_include_directories(fuzzed PUBLIC . ../include ../src ../tests)

foreach(name parse validate assemble disassemble reflect optimize edit build link reduce diff lint device stages)
  add_executable(fuzz_${name} targets/${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE fuzzed -fsanitize=fuzzer)
  if(name STREQUAL "assemble")
    target_sources(fuzz_${name} PRIVATE mutate_text.c)
  else()
    target_sources(fuzz_${name} PRIVATE mutate_module.c)
  endif()
endforeach()

add_executable(make_seeds make_seeds.c)
target_link_libraries(make_seeds PRIVATE fuzzed)

# With this arena the test refuses every piece in turn, and not only every block.
add_executable(refuse_each_piece ../tests/unit/out_of_memory.c)
target_link_libraries(refuse_each_piece PRIVATE fuzzed)
