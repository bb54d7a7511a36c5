# The npm package's WebAssembly, for `emcmake cmake`. KARST_SIMD picks the build.
cmake_minimum_required(VERSION 3.21)
project(karst_wasm LANGUAGES CXX)

option(KARST_SIMD "Use WebAssembly's 128-bit lanes" ON)
if(KARST_SIMD)
  add_compile_options(-msimd128)
endif()
add_compile_options(-fno-exceptions -fno-rtti)
set(CMAKE_CXX_FLAGS_RELEASE "-Os -DNDEBUG")
# Not given to the link, where it would only make Emscripten build its libraries again.
add_compile_options($<$<CONFIG:Release>:-flto>)
get_filename_component(root ../../.. ABSOLUTE)
add_subdirectory(${root} karst)

# -O3 is about a fifth quicker than -Os and a quarter larger, so it is kept for what makes a crater and its meshes.
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  set(crater_folders "/src/(chunk|terrain/edit|mesh|geometry/(shapes|triangulate))/")
  set(crater_files "/src/terrain/(chunk_tree|edit_record|state)\\.cpp$")
  set(off_its_path "/(batch|convex_pieces|drawing|edit_queue|extrude|harden|offset|plain_overlay|stroke|thin_curves|thin_patches)\\.cpp$")
  get_target_property(quick_sources karst SOURCES)
  set(small_sources ${quick_sources})
  list(FILTER quick_sources INCLUDE REGEX "${crater_folders}|${crater_files}")
  list(FILTER quick_sources EXCLUDE REGEX ${off_its_path})
  list(REMOVE_ITEM small_sources ${quick_sources})
  add_library(karst_crater OBJECT ${quick_sources})
  karst_configure(karst_crater)
  karst_unite(karst_crater)
  karst_precompile(karst_crater)
  target_compile_options(karst_crater PRIVATE -O3)
  target_include_directories(karst_crater PRIVATE ${root}/include)
  target_link_libraries(karst_crater PRIVATE karst_internal)
  set_property(TARGET karst PROPERTY SOURCES ${small_sources} $<TARGET_OBJECTS:karst_crater>)
endif()

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.generated.txt)  # Written by tools/describe-api.mjs.

# No JavaScript is made: src/runtime.ts gives the module its one import. The memory stops at 2 GiB, so that pointers
# are positive 32-bit integers, and when it cannot grow malloc gives null. The stack lies first, so that it cannot
# overflow into data.
add_executable(karst-wasm glue.cpp)
karst_configure(karst-wasm)
target_compile_options(karst-wasm PRIVATE $<$<CONFIG:Release>:-O3>)
target_link_libraries(karst-wasm PRIVATE karst::karst karst_internal)
set_target_properties(karst-wasm PROPERTIES SUFFIX .wasm LINK_DEPENDS ${exports})
target_link_options(karst-wasm PRIVATE --no-entry -sSTANDALONE_WASM -sEXPORTED_FUNCTIONS=@${exports}
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=4MB -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=512KB -Wl,--stack-first
  -sMALLOC=emmalloc $<$<CONFIG:Release>:-O3>)
if(NOT KARST_SIMD)
  target_link_options(karst-wasm PRIVATE -sMIN_SAFARI_VERSION=120000)  # Lowers all to WebAssembly's first version.
endif()

add_subdirectory(${root}/tests/replay replay EXCLUDE_FROM_ALL)
# Optimising it again as a whole would take longer than it runs.
target_link_options(karst-replay PRIVATE -O0 -Wl,--lto-O0 -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=512KB)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/package.json "{\"type\": \"commonjs\"}")  # As Emscripten's JavaScript is.
