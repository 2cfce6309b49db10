# What `cmake --install` lays down, and the two Debian packages that `cpack` makes of it.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

if(ENTAIL_PROGRAM)
  set(man_page ${PROJECT_BINARY_DIR}/entail.1)
  add_custom_command(OUTPUT ${man_page} COMMAND entail --man-page > ${man_page} DEPENDS entail)
  add_custom_target(man_page ALL DEPENDS ${man_page})

  install(TARGETS entail COMPONENT program)
  install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT program)
  install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
  install(FILES CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
  install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright COMPONENT program)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/entail)
configure_file(cmake/entail-config.cmake.in entail-config.cmake @ONLY)
write_basic_package_version_file(entail-config-version.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS entail_library EXPORT entail-targets COMPONENT library
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/entail TYPE INCLUDE COMPONENT library)
install(EXPORT entail-targets NAMESPACE entail:: DESTINATION ${package_folder} COMPONENT library)
install(FILES
  ${PROJECT_BINARY_DIR}/entail-config.cmake
  ${PROJECT_BINARY_DIR}/entail-config-version.cmake
  cmake/linked_dependencies.cmake
  DESTINATION ${package_folder} COMPONENT library)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The entail authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME entail)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION interpreters)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS graphviz)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
  "Prolog, first-order proving, forward chaining and search in one program.")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libentail-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "libgmp-dev, libcadical-dev, libutf8proc-dev")
if(ENTAIL_NATIVE)
  string(APPEND CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS ", libasmjit-dev")
endif()
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The static library, its headers and its CMake package.")

include(CPack)
