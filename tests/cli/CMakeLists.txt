# Each test_NAME.py here runs the karst program as a user would, and is the test cli.NAME.
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  string(REGEX REPLACE "^test_" "cli." name ${name})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${script} --verbose)
  set_tests_properties(${name} PROPERTIES
    LABELS cli ENVIRONMENT KARST=$<TARGET_FILE:karst_cli> SKIP_REGULAR_EXPRESSION "SKIPPED:")
endforeach()
