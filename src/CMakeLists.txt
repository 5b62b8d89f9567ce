# What a game links: it knows no file, YAML, wall clock or output stream.
sightline_sources(sources core geometry navigation policy senses awareness runtime)
add_library(sightline_runtime STATIC ${sources})
sightline_compiler_options(sightline_runtime)
target_link_libraries(sightline_runtime PRIVATE Eigen3::Eigen hwy::hwy)

if(NOT SIGHTLINE_TOOL)
  return()
endif()

# Above the runtime, -O3 gains nothing and doubles the time to compile.
if(NOT MSVC)
  add_compile_options($<$<CONFIG:Release>:-O2>)
endif()

sightline_sources(sources bake scenario formats harness analysis report)
add_library(sightline_harness STATIC ${sources})
sightline_compiler_options(sightline_harness)
target_link_libraries(sightline_harness
  PUBLIC sightline_runtime fmt::fmt Threads::Threads
  PRIVATE yaml-cpp::yaml-cpp nlohmann_json::nlohmann_json)
target_include_directories(sightline_harness SYSTEM PRIVATE ${UTF8CPP_INCLUDE_DIR})
if(SIGHTLINE_BAKE)
  target_link_libraries(sightline_harness PRIVATE sightline_recast)
  target_compile_definitions(sightline_harness PRIVATE SIGHTLINE_WITH_RECAST)
endif()

sightline_sources(sources cli)
add_executable(sightline ${sources})
sightline_compiler_options(sightline)
target_link_libraries(sightline PRIVATE sightline_harness CLI11::CLI11)
target_compile_definitions(sightline PRIVATE SIGHTLINE_VERSION="${PROJECT_VERSION}")
set_target_properties(sightline PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
