# Applies the project's language level, warnings and floating-point rules to one target.
function(sightline_compiler_options target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  # Floats only filter, but the filters' error bounds assume IEEE arithmetic.
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /utf-8 /fp:precise)
  else()
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
  endif()
  if(PROJECT_IS_TOP_LEVEL AND NOT MSVC)
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
      -Wno-missing-field-initializers $<$<BOOL:${SIGHTLINE_STRICT}>:-Werror>)
  elseif(NOT PROJECT_IS_TOP_LEVEL)
    # A game's flags reach this folder too. It may turn off what we use, and warn of what we allow.
    target_compile_options(${target} PRIVATE
      "$<IF:$<BOOL:${MSVC}>,/EHsc;/GR,-fexceptions;-frtti;-w>")
  endif()
  if(MINGW)
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj)  # A folder's unit has many sections.
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC 12 sees these in sound uses of std::string and std::optional.
    target_compile_options(${target} PRIVATE -Wno-maybe-uninitialized -Wno-restrict)
    # It takes the sources of a folder's unit for headers.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    # The reasons are those in .clang-tidy.
    target_compile_options(${target} PRIVATE
      -Wno-unknown-warning-option -Wno-c2y-extensions -Wno-deprecated-declarations)
  endif()
  target_compile_definitions(${target} PRIVATE EIGEN_DONT_VECTORIZE)
  sightline_unite_folders(${target})
endfunction()

# Most of a file's compile time goes to headers and templates that its neighbours need too. The
# price is that file-local names must differ within a folder.
function(sightline_unite_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SIGHTLINE_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_filename_component(source "${source}" ABSOLUTE)
    # These headers bring macros that must not reach a neighbour, or include their includer again.
    file(STRINGS "${source}" apart LIMIT_COUNT 1
      REGEX "^# *include <(hwy/foreach_target|uv|windows)\\.h>|^#define BOOST_TEST_(MAIN|MODULE)")
    if(NOT apart)
      get_filename_component(folder "${source}" DIRECTORY)
      file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${folder}")
      string(MAKE_C_IDENTIFIER "${folder}" group)
      if(source MATCHES "/command\\.cpp$")
        set(group commands)  # Each is short, and all include the same.
      endif()
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# Precompiles what nearly every unit of the harness and the tests includes, and the further headers.
function(sightline_precompile_headers target)
  if(SIGHTLINE_UNITY)
    target_precompile_headers(${target} PRIVATE <algorithm> <filesystem> <functional> <map> <mutex>
      <optional> <set> <span> <variant> <fmt/format.h> <fmt/ranges.h> [["harness/platform/json.hpp"]]
      [["harness/scenario/scenario.hpp"]] [["runtime/world/simulation.hpp"]] ${ARGN})
  endif()
endfunction()

# Adds sightline::NAME, a static library that a game may link into a shared one of its own.
function(sightline_public_library name)
  add_library(sightline_${name} STATIC ${ARGN})
  add_library(sightline::${name} ALIAS sightline_${name})
  sightline_compiler_options(sightline_${name})
  # With hidden symbols, position-independent code needs no indirect calls.
  set_target_properties(sightline_${name} PROPERTIES EXPORT_NAME ${name}
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

# Sets `out` to the sources of the named folders, which lie below the calling CMakeLists.txt.
function(sightline_sources out)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(${out} ${sources} PARENT_SCOPE)
endfunction()
