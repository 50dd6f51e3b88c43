# Clients of the drop-in's libraries. Windows finds a DLL beside the program, so they go there.
function(add_client name source)
  add_executable(test_${name} ${source})
  target_link_libraries(test_${name} PRIVATE ${ARGN})
  target_include_directories(test_${name} PRIVATE ..)
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/compat"
                                                LINKER_LANGUAGE C)
  add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/tests")
endfunction()

if(TARGET spvkit_compat)
  add_client(drop_in interface.c spvkit_compat)
endif()
if(has_cxx)
  add_client(drop_in_toolchain client/toolchain.cpp spvkit_compat_link_static)
endif()
if(TARGET spvkit_compat_link)
  add_client(drop_in_classes classes.cpp spvkit_compat_link)
endif()
