find_package(PNG 1.6 REQUIRED)
find_package(pugixml 1.11 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd CONFIG REQUIRED)
# These three are headers alone, so a program that links karst::io needs none of them.
find_path(KARST_BOOST_DIR boost/archive/iterators/binary_from_base64.hpp REQUIRED)
find_path(KARST_FAST_FLOAT_DIR fast_float/fast_float.h REQUIRED)
find_path(KARST_RAPIDJSON_DIR rapidjson/reader.h REQUIRED)

karst_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(karst_io ${sources})
add_library(karst::io ALIAS karst_io)
karst_configure(karst_io)
karst_unite(karst_io)
karst_precompile(karst_io <cmath> <filesystem> <map> <string> <vector>)
target_link_libraries(karst_io PUBLIC karst::karst PRIVATE PNG::PNG pugixml::pugixml ZLIB::ZLIB
  $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
if(NOT MSVC)
  target_compile_options(karst_io PRIVATE -ffp-contract=off)  # A level must round alike on every processor.
endif()

# What only the karst program calls. These headers are not installed, and may change.
add_library(karst_io_program INTERFACE)
target_include_directories(karst_io_program INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include)

# The internal headers, for io itself and for the tests that look inside it.
add_library(karst_io_internal INTERFACE)
target_include_directories(karst_io_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(karst_io_internal INTERFACE karst_io_program pugixml::pugixml)
target_include_directories(karst_io_internal SYSTEM INTERFACE
  ${KARST_BOOST_DIR} ${KARST_FAST_FLOAT_DIR} ${KARST_RAPIDJSON_DIR})
# A namespace of our own keeps this RapidJSON apart from the version that a game or its engine links.
target_compile_definitions(karst_io_internal INTERFACE RAPIDJSON_NAMESPACE=karst::io::rapid)
target_link_libraries(karst_io PRIVATE $<BUILD_INTERFACE:karst_io_internal>)
