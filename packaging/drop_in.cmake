# Installs the drop-in. It has a prefix of its own, so that it never overwrites SPIRV-Tools, and
# nothing finds it unless told to.
set(drop_in lib/spvkit/compat)
install(DIRECTORY ../compat/include DESTINATION ${drop_in})

# A CMake package with those of the targets that this build has.
function(spvkit_install_package package needed)
  set(targets "")
  foreach(target ${ARGN})
    if(TARGET ${target})
      list(APPEND targets ${target})
    endif()
  endforeach()
  set(folder ${drop_in}/lib/cmake/${package})
  install(TARGETS ${targets} EXPORT ${package} RUNTIME DESTINATION ${drop_in}/bin
          LIBRARY DESTINATION ${drop_in}/lib ARCHIVE DESTINATION ${drop_in}/lib
          INCLUDES DESTINATION ${drop_in}/include)
  install(EXPORT ${package} FILE ${package}Targets.cmake DESTINATION ${folder})
  configure_file(SPIRV-ToolsConfig.cmake.in drop_in/${package}Config.cmake @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/drop_in/${package}Config.cmake" DESTINATION ${folder})
endfunction()

function(spvkit_install_pkg_config package libraries)
  configure_file(SPIRV-Tools.pc.in drop_in/${package}.pc @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/drop_in/${package}.pc" DESTINATION ${drop_in}/lib/pkgconfig)
endfunction()

spvkit_install_package(SPIRV-Tools "" spvkit_compat_main spvkit_compat_main_static spvkit_compat)
spvkit_install_package(SPIRV-Tools-opt SPIRV-Tools spvkit_compat_opt spvkit_compat_opt_static)
spvkit_install_package(SPIRV-Tools-tools SPIRV-Tools ${drop_in_commands})
if(has_cxx)
  spvkit_install_package(SPIRV-Tools-link SPIRV-Tools-opt spvkit_compat_link spvkit_compat_link_static)
  spvkit_install_pkg_config(SPIRV-Tools "-lSPIRV-Tools-link -lSPIRV-Tools-opt -lSPIRV-Tools")
else()
  spvkit_install_pkg_config(SPIRV-Tools "-lSPIRV-Tools-opt -lSPIRV-Tools")
endif()
if(TARGET spvkit_compat)
  spvkit_install_pkg_config(SPIRV-Tools-shared -lSPIRV-Tools-shared)
endif()
