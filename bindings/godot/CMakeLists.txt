# The GDExtension. scripts/build-godot builds it and packs it with the rest of the add-on.
cmake_minimum_required(VERSION 3.21)
project(karst_godot LANGUAGES CXX)

set(GODOT_INTERFACE_DIR "" CACHE PATH "The folder in which `godot --dump-gdextension-interface` was run")
if(NOT EXISTS "${GODOT_INTERFACE_DIR}/gdextension_interface.h")
  message(FATAL_ERROR "Set GODOT_INTERFACE_DIR to a folder in which `godot --dump-gdextension-interface` was run.")
endif()

set(root ${CMAKE_CURRENT_SOURCE_DIR}/../..)
set(KARST_LIBRARY "" CACHE FILEPATH "A static, position-independent build of the core. Without it, one is built.")
if(KARST_LIBRARY)
  include(${root}/cmake/Targets.cmake)
  option(KARST_UNITY "Compile each folder as one unit, to build faster" ON)
  add_library(karst::karst STATIC IMPORTED)
  set_target_properties(karst::karst PROPERTIES IMPORTED_LOCATION ${KARST_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${root}/include)
else()
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  add_subdirectory(${root} karst EXCLUDE_FROM_ALL)
endif()

karst_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/src)
add_library(karst_godot MODULE ${sources})
karst_configure(karst_godot)
karst_unite(karst_godot)
target_include_directories(karst_godot PRIVATE src)
target_include_directories(karst_godot SYSTEM PRIVATE ${GODOT_INTERFACE_DIR})
target_link_libraries(karst_godot PRIVATE karst::karst)
set_target_properties(karst_godot PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
if(NOT MSVC)
  target_compile_options(karst_godot PRIVATE -fno-exceptions)
endif()

# A player's machine need not have this compiler's runtime, and no symbol of it or of the core may meet the engine's.
if(MINGW)
  target_link_options(karst_godot PRIVATE -static -s)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(karst_godot PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL LINKER:-z,defs
    LINKER:--gc-sections $<$<CONFIG:Release>:-s>)
elseif(APPLE)
  set_target_properties(karst_godot PROPERTIES SUFFIX .dylib)
endif()
