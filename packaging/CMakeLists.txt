# What is installed, and the packages made of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(products spvkit spvkit_static)
if(TARGET spvkit_shared)
  list(APPEND products spvkit_shared)
endif()
install(TARGETS ${products} EXPORT spvkit INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ../include/spvkit TYPE INCLUDE)
install(FILES ../LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY ../docs/ TYPE DOC OPTIONAL)

# For find_package.
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/spvkit)
write_basic_package_version_file(spvkit-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT spvkit NAMESPACE spvkit:: FILE spvkit-targets.cmake DESTINATION ${cmake_folder})
install(FILES spvkit-config.cmake ../cmake/validate_shaders.cmake
              "${CMAKE_CURRENT_BINARY_DIR}/spvkit-config-version.cmake"
        DESTINATION ${cmake_folder})

# For pkg-config. Paths start from the file's own folder, so that a tarball works anywhere.
file(RELATIVE_PATH include_from_pkgconfig "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
     "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(spvkit.pc.in spvkit.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/spvkit.pc" DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES completion/spvkit.bash RENAME spvkit
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES completion/spvkit.zsh RENAME _spvkit
        DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)

# The man page is made from the command's own help, so the two cannot differ.
if(NOT CMAKE_CROSSCOMPILING AND NOT WIN32)
  set(man_page "${PROJECT_BINARY_DIR}/spvkit.1")
  add_custom_command(
    OUTPUT "${man_page}"
    COMMAND "${CMAKE_COMMAND}" -DSPVKIT=$<TARGET_FILE:spvkit> -DVERSION=${PROJECT_VERSION}
            -DOUTPUT=${man_page} -P "${CMAKE_CURRENT_SOURCE_DIR}/write_man_page.cmake"
    DEPENDS spvkit write_man_page.cmake spvkit.1.in
    VERBATIM)
  add_custom_target(spvkit_man_page ALL DEPENDS "${man_page}")
  install(FILES "${man_page}" DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(SPVKIT_COMPAT)
  include(drop_in.cmake)
endif()

if(top_level)
  set(CPACK_GENERATOR TGZ)
  find_program(SPVKIT_DPKG_SHLIBDEPS dpkg-shlibdeps)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  elseif(SPVKIT_DPKG_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  set(CPACK_PACKAGE_FILE_NAME spvkit-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_PACKAGE_CONTACT "The spvkit project" CACHE STRING "The maintainer that packages name")
  set(CPACK_PACKAGE_VENDOR spvkit)
  set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The spvkit command, its C library, and a drop-in for SPIRV-Tools.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON) # which also has ldconfig run after installing
  include(CPack)
endif()
