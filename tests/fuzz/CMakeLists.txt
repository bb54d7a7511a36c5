# test-fuzz runs every target briefly. With KARST_FUZZ, karst-fuzz runs one of them under libFuzzer.
set(borrowed ../match/game.cpp ../mover/oracle.cpp ../save/handmade.cpp)
karst_test_suite(fuzz karst::io karst_io_program)
target_sources(test-fuzz PRIVATE ${borrowed})

if(KARST_FUZZ)
  karst_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
  list(FILTER sources EXCLUDE REGEX "_test\\.cpp$")
  add_executable(karst-fuzz ${sources} ${borrowed})
  karst_configure(karst-fuzz)
  target_link_libraries(karst-fuzz PRIVATE karst_test_support karst::io karst_io_program)
  target_link_options(karst-fuzz PRIVATE -fsanitize=fuzzer)
  # Only the library's coverage guides the search, and not that of the judges.
  target_compile_options(karst PRIVATE -fsanitize=fuzzer-no-link)
  target_compile_options(karst_io PRIVATE -fsanitize=fuzzer-no-link)
endif()
