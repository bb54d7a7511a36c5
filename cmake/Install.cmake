# What `cmake --install` and CPack deliver: the libraries that were built, their headers, a CMake package,
# pkg-config files and the karst program. All of it can be moved to another prefix afterwards.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/karst)
set(pkgconfig_dir ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
if(APPLE)
  set(origin @loader_path)
else()
  set(origin $ORIGIN)
endif()

# Writes NAME.pc. A static library passes the packages that it uses PRIVATEly on to whatever links it.
function(karst_install_pkgconfig name target)
  cmake_parse_arguments(arg "" "DESCRIPTION" "PUBLIC;PRIVATE;LIBRARIES" ${ARGN})
  if(NOT BUILD_SHARED_LIBS)
    list(APPEND arg_PUBLIC ${arg_PRIVATE})
    set(arg_PRIVATE "")
  endif()
  list(PREPEND arg_LIBRARIES ${target})
  list(JOIN arg_LIBRARIES " -l" libraries)
  list(JOIN arg_PUBLIC ", " requires)
  list(JOIN arg_PRIVATE ", " requires_private)
  file(RELATIVE_PATH to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
  string(REGEX REPLACE "/$" "" to_prefix "${to_prefix}")
  configure_file(${PROJECT_SOURCE_DIR}/cmake/karst.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${pkgconfig_dir})
endfunction()

# Installs a library, if it was built, as karst::COMPONENT. Further arguments describe it to pkg-config.
function(karst_install_library target component)
  if(NOT TARGET ${target})
    return()
  endif()
  # Later releases keep the source interface. A minor one may change the binary interface of C++.
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${component} INSTALL_RPATH ${origin}
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  install(TARGETS ${target} EXPORT karst-${component} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT karst-${component} NAMESPACE karst:: FILE targets-${component}.cmake DESTINATION ${package_dir})
  string(REPLACE "_" "-" name ${target})
  karst_install_pkgconfig(${name} ${target} ${ARGN})
endfunction()

karst_cxx_runtime(runtime)
karst_install_library(karst karst DESCRIPTION "${PROJECT_DESCRIPTION}" LIBRARIES ${runtime})
karst_install_library(karst_io io DESCRIPTION "Scenes, PNG masks and Tiled maps for karst"
  PUBLIC karst PRIVATE libpng pugixml zlib libzstd)
karst_install_library(karst_box2d box2d DESCRIPTION "karst's terrain as Box2D bodies" PUBLIC karst box2d)
karst_install_library(karst_box2d3 box2d3 DESCRIPTION "karst's terrain as bodies of Box2D 3" PUBLIC karst LIBRARIES box2d)

set(absent_headers "")
foreach(component IN ITEMS io box2d box2d3)
  if(NOT TARGET karst_${component})
    list(APPEND absent_headers PATTERN ${component} EXCLUDE PATTERN ${component}.hpp EXCLUDE)
  endif()
endforeach()
install(DIRECTORY include/karst TYPE INCLUDE ${absent_headers})
install(FILES LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(TARGET karst_cli)
  if(BUILD_SHARED_LIBS)
    file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(karst_cli PROPERTIES INSTALL_RPATH ${origin}/${to_libraries})
  endif()
  install(TARGETS karst_cli)
endif()

configure_package_config_file(cmake/karst-config.cmake.in karst-config.cmake INSTALL_DESTINATION ${package_dir}
  NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(karst-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/karst-config.cmake ${PROJECT_BINARY_DIR}/karst-config-version.cmake
  DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Packages.cmake)
endif()
