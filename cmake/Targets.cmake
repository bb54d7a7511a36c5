# Gives one of the project's own targets its language level and warnings.
function(karst_configure target)
  # A project in plain C has no C++ compiler, and would refuse the feature.
  target_compile_features(${target} PRIVATE cxx_std_20 INTERFACE $<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_20>)
  # No source asks whether it is in a shared library. Without that macro, ccache gives both kinds the same objects.
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF DEFINE_SYMBOL "")
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 $<$<BOOL:${KARST_WERROR}>:/WX> /bigobj)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)  # Or plain fopen and getenv are warned of.
    # The sources and the public headers are UTF-8, which MSVC would read in the local code page.
    target_compile_options(${target} PUBLIC $<$<COMPILE_LANGUAGE:C,CXX>:/utf-8>)
  else()
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
      $<$<BOOL:${KARST_WERROR}>:-Werror>)
  endif()
  if((BUILD_SHARED_LIBS OR CMAKE_POSITION_INDEPENDENT_CODE) AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)  # Or GCC inlines no exported function.
  endif()
endfunction()

# With KARST_UNITY, compiles a target's sources in one unit for each folder. Most of a file's time goes on its headers.
function(karst_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${KARST_UNITY} UNITY_BUILD_MODE GROUP
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${group}")
  endforeach()
endfunction()

# With KARST_UNITY, reads the standard headers that most units include, and any further ones, once for a whole target.
function(karst_precompile target)
  if(KARST_UNITY)
    target_precompile_headers(${target} PRIVATE
      <algorithm> <array> <atomic> <bit> <functional> <memory> <numeric> <optional> <span> <string_view> <tuple> ${ARGN})
  endif()
endfunction()

# Sets `variable` to the libraries that a C compiler must be told to link with the core: none if that is shared.
function(karst_cxx_runtime variable)
  set(libraries "")
  if(NOT BUILD_SHARED_LIBS)
    set(libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
    list(FILTER libraries INCLUDE REGEX "^(std)?c\\+\\+")
  endif()
  set(${variable} ${libraries} PARENT_SCOPE)
endfunction()

# Sets `variable` to the C++ sources under a folder.
function(karst_sources variable folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()
