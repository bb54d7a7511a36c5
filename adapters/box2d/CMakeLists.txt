add_subdirectory(v3)

set(version "")
if(TARGET box2d::box2d)
  get_target_property(version box2d::box2d VERSION)  # A parent project builds Box2D itself.
else()
  find_package(box2d 2.4...<3 QUIET)
endif()
if(NOT TARGET box2d::box2d OR version VERSION_GREATER_EQUAL 3)
  message(STATUS "Leaving out karst::box2d, which needs Box2D 2.4")
  return()
endif()

add_library(karst_box2d engine.cpp)
add_library(karst::box2d ALIAS karst_box2d)
karst_configure(karst_box2d)
target_include_directories(karst_box2d PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(karst_box2d PUBLIC karst::karst box2d::box2d)
