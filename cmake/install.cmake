# What `cmake --install` and CPack ship.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# A project that enables only C links with the C compiler, which leaves out the C++ library.
set(cxx_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM cxx_libraries ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_DUPLICATES cxx_libraries)
foreach(library IN LISTS cxx_libraries)
  target_link_libraries(sightline_runtime INTERFACE $<INSTALL_INTERFACE:${library}>)
endforeach()

set(targets sightline_runtime sightline_loader sightline_shared)
if(SIGHTLINE_TOOL)
  list(APPEND targets sightline)
endif()
install(TARGETS ${targets} EXPORT sightline-targets
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/sightline TYPE INCLUDE)
install(DIRECTORY policies DESTINATION ${CMAKE_INSTALL_DATADIR}/sightline)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sightline)
set(config ${PROJECT_BINARY_DIR}/package/sightline-config)
configure_package_config_file(cmake/sightline-config.cmake.in ${config}.cmake
  INSTALL_DESTINATION ${package_folder} NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(${config}-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT sightline-targets NAMESPACE sightline:: DESTINATION ${package_folder})
install(FILES ${config}.cmake ${config}-version.cmake cmake/sightline_add_tests.cmake
  third_party/FindLibYAML.cmake DESTINATION ${package_folder})

set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version AND NOT CMAKE_CROSSCOMPILING)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_FILE_NAME
  sightline-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_VENDOR "The Sightline project")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_PACKAGE_DESCRIPTION "The sightline program, and its runtime as libraries for games.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
# The program's libraries are read from the program. The CMake package needs these three.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libfmt-dev, libhwy-dev, libyaml-dev")
include(CPack)
