if(SIGHTLINE_FUZZ)
  # Enough to steer libFuzzer, and cheap enough for the tests to share the build.
  add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table)
endif()

# What a game links: it knows no file, YAML, wall clock or output stream.
sightline_sources(sources runtime)
sightline_public_library(runtime ${sources})
target_include_directories(sightline_runtime PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(sightline_runtime PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen> hwy::hwy)

# Above the runtime, -O3 gains nothing and doubles the time to compile.
if(NOT MSVC)
  add_compile_options($<$<CONFIG:Release>:-O2>)
endif()

# Turns policy text and navmesh bytes into what the runtime takes.
sightline_sources(sources loader)
sightline_public_library(loader ${sources})
target_link_libraries(sightline_loader PUBLIC sightline_runtime PRIVATE fmt::fmt LibYAML::LibYAML)
target_include_directories(sightline_loader SYSTEM PRIVATE ${UTF8CPP_INCLUDE_DIR})

include(${PROJECT_SOURCE_DIR}/cmake/shared_library.cmake)

if(NOT SIGHTLINE_TOOL)
  return()
endif()

# The tests link all of the program but its entry points.
sightline_sources(sources harness)
set(entry_points ${sources})
set(is_entry_point "/harness/(main/[^/]+|commands/[^/]+/command\\.cpp)$")
list(FILTER entry_points INCLUDE REGEX "${is_entry_point}")
list(FILTER sources EXCLUDE REGEX "${is_entry_point}")
add_library(sightline_harness STATIC ${sources})
sightline_compiler_options(sightline_harness)
sightline_precompile_headers(sightline_harness)
target_link_libraries(sightline_harness
  PUBLIC sightline_loader fmt::fmt Threads::Threads nlohmann_json::nlohmann_json
  PRIVATE yaml-cpp::yaml-cpp sightline_gltf meshoptimizer::meshoptimizer)
target_include_directories(sightline_harness SYSTEM PRIVATE ${UTF8CPP_INCLUDE_DIR} ${STB_INCLUDE_DIR})
target_link_libraries(sightline_harness PRIVATE date::date ${LIBCSV_LIBRARY} pugixml::pugixml sightline_libuv)
target_include_directories(sightline_harness SYSTEM PRIVATE ${LIBCSV_INCLUDE_DIR} ${BOOST_HEADERS_DIR})
if(SIGHTLINE_BAKE)
  target_link_libraries(sightline_harness PRIVATE sightline_recast)
  target_compile_definitions(sightline_harness PRIVATE SIGHTLINE_WITH_RECAST)
endif()

sightline_embed_files(sightline_harness font_files ${DEJAVU_FONT_DIR} DejaVuSans.ttf)
include(harness/commands/report/page/page.cmake)

add_executable(sightline ${entry_points})
add_executable(sightline::tool ALIAS sightline)
sightline_compiler_options(sightline)
sightline_embed_files(sightline starter_files harness/commands/init/starter "*")
sightline_embed_files(sightline godot_starter_files harness/commands/init/godot "*")
sightline_embed_files(sightline godot_addon_files ../engines/godot "addons/*.gd")
target_link_libraries(sightline PRIVATE sightline_harness CLI11::CLI11)
if(MINGW)
  target_link_options(sightline PRIVATE -municode)  # Starts at wmain.
endif()
target_compile_definitions(sightline PRIVATE SIGHTLINE_VERSION="${PROJECT_VERSION}")
set_target_properties(sightline PROPERTIES
  EXPORT_NAME tool RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
