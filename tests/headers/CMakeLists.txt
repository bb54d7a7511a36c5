# The test that every public header compiles where windows.h has defined its macros. It runs on any system: the
# standard headers come first, since some of them undefine min and max, and each macro expands to a syntax error.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/karst/*)
list(FILTER headers EXCLUDE REGEX "include/karst/box2d3")  # One unit cannot include both versions of Box2D.
set(libraries karst::karst)
if(TARGET karst::box2d)
  list(APPEND libraries karst::box2d)
else()
  list(FILTER headers EXCLUDE REGEX "include/karst/box2d")
endif()

set(outside_includes "")
set(karst_includes "")
foreach(header IN LISTS headers)
  file(STRINGS ${header} lines REGEX "^#include <")
  list(FILTER lines EXCLUDE REGEX "<karst/")
  list(APPEND outside_includes ${lines})
  string(APPEND karst_includes "#include \"${header}\"\n")
endforeach()
list(REMOVE_DUPLICATES outside_includes)
list(JOIN outside_includes "\n" outside_includes)
configure_file(after_windows_h.cpp.in after_windows_h.cpp @ONLY)

add_executable(test-headers ${CMAKE_CURRENT_BINARY_DIR}/after_windows_h.cpp)
karst_configure(test-headers)
target_link_libraries(test-headers PRIVATE ${libraries})
set_target_properties(test-headers PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
add_test(NAME headers.after_windows_h COMMAND test-headers)
set_tests_properties(headers.after_windows_h PROPERTIES LABELS headers)
