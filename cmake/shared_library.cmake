# Adds sightline::shared, which exports the C interface and nothing else. It is linked from the
# objects of the static libraries, so nothing is compiled for it.
add_library(sightline_shared SHARED
  $<TARGET_OBJECTS:sightline_runtime> $<TARGET_OBJECTS:sightline_loader>)
add_library(sightline::shared ALIAS sightline_shared)
add_dependencies(sightline_shared sightline_loader)
target_include_directories(sightline_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(sightline_shared PRIVATE hwy::hwy fmt::fmt LibYAML::LibYAML)
set_target_properties(sightline_shared PROPERTIES
  OUTPUT_NAME sightline EXPORT_NAME shared LINKER_LANGUAGE CXX)
if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(sightline_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports)
if(WIN32)
  # A list, because dllexport would make every program that links the same objects export them.
  set(functions)
  file(GLOB headers ${PROJECT_SOURCE_DIR}/include/sightline/*.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  foreach(header IN LISTS headers)
    file(READ ${header} text)
    string(REGEX MATCHALL "sightline_[a-z_]+\\(" declared "${text}")
    list(APPEND functions ${declared})
  endforeach()
  string(REPLACE "(" "\n" functions ${functions})
  file(CONFIGURE OUTPUT ${exports}.def CONTENT "LIBRARY sightline.dll\nEXPORTS\n${functions}")
  target_sources(sightline_shared PRIVATE ${exports}.def)
  set_target_properties(sightline_shared PROPERTIES PREFIX "")
elseif(APPLE)
  target_link_options(sightline_shared PRIVATE LINKER:-exported_symbol,_sightline_*)
else()
  file(CONFIGURE OUTPUT ${exports}.map CONTENT "{ global: sightline_*; local: *; };\n")
  target_link_options(sightline_shared PRIVATE LINKER:--version-script=${exports}.map)
  # A game's own shared library must not export them: two releases in one process would mix.
  # One option for each, because mold 1.10 never finishes reading a list.
  target_link_options(sightline_runtime INTERFACE
    LINKER:--exclude-libs=libsightline_runtime.a,--exclude-libs=libsightline_loader.a)
endif()
