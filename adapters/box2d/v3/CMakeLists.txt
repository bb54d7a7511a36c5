# Both versions of Box2D call their package and their target the same. An imported target belongs to the folder that
# finds it, so this one has its own, and searches under another name to keep its own place in the cache.
if(TARGET box2d::box2d)
  get_target_property(version box2d::box2d VERSION)  # A parent project builds Box2D itself.
else()
  find_package(box2d3 3.1 NAMES box2d CONFIG QUIET)
  set(version "${box2d3_VERSION}")
endif()
if(NOT version VERSION_GREATER_EQUAL 3.1)
  message(STATUS "Leaving out karst::box2d3, which needs Box2D 3.1")
  return()
endif()

add_library(karst_box2d3 engine.cpp)
add_library(karst::box2d3 ALIAS karst_box2d3)
karst_configure(karst_box2d3)
target_include_directories(karst_box2d3 PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(karst_box2d3 PUBLIC karst::karst box2d::box2d)
if(NOT MSVC)
  target_compile_options(karst_box2d3 PRIVATE -ffp-contract=off)  # Fused floats would differ between platforms.
endif()
