karst_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(karst ${sources})
add_library(karst::karst ALIAS karst)
karst_configure(karst)
karst_unite(karst)
karst_precompile(karst)
target_include_directories(karst PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
if(NOT MSVC)
  target_compile_options(karst PRIVATE -fno-exceptions)
endif()
karst_cxx_runtime(runtime)
foreach(library IN LISTS runtime)
  target_link_libraries(karst INTERFACE $<$<LINK_LANGUAGE:C>:${library}>)
endforeach()

# The internal headers, for the library and for the tests that look inside it.
add_library(karst_internal INTERFACE)
target_include_directories(karst_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(karst_internal INTERFACE
  $<$<NOT:$<BOOL:${KARST_SIMD}>>:KARST_NO_SIMD>
  $<$<NOT:$<BOOL:${KARST_NATIVE_INT128}>>:KARST_NO_INT128>)
target_link_libraries(karst PRIVATE $<BUILD_INTERFACE:karst_internal>)
