# sightline_embed_files(TARGET FUNCTION FOLDER PATTERN...)
#
# Builds the files under FOLDER that match a pattern, sub-folders included, into TARGET. It defines
# `std::span<const EmbeddedFile> FUNCTION()` (see src/harness/platform/embedded_file.hpp), which lists them
# by name. A pattern without `*` names one file, which the build may make. Call it in the directory
# that adds TARGET.
function(sightline_embed_files target function folder)
  get_filename_component(folder "${folder}" ABSOLUTE)
  string(REGEX REPLACE "([][*?])" "[\\1]" literal "${folder}")
  set(names)
  foreach(pattern IN LISTS ARGN)
    set(found "${pattern}")
    if(pattern MATCHES "\\*")
      file(GLOB_RECURSE found RELATIVE "${folder}" CONFIGURE_DEPENDS "${literal}/${pattern}")
    endif()
    list(APPEND names ${found})
  endforeach()
  if(NOT names)
    message(FATAL_ERROR "sightline_embed_files: nothing under ${folder} matches ${ARGN}")
  endif()
  list(REMOVE_DUPLICATES names)
  list(SORT names)
  list(TRANSFORM names PREPEND "${folder}/" OUTPUT_VARIABLE files)

  # The list is a file so that dropping a name, too, makes the source again.
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/embedded/${function}")
  file(CONFIGURE OUTPUT "${stem}.txt" CONTENT "@names@" @ONLY)
  add_custom_command(OUTPUT "${stem}.cpp"
    COMMAND "${CMAKE_COMMAND}" "-Dfunction=${function}" "-Dfolder=${folder}" "-Dstem=${stem}"
      -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${files} "${stem}.txt" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    COMMENT "Embedding ${function}" VERBATIM)
  target_sources(${target} PRIVATE "${stem}.cpp")
endfunction()

if(NOT CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  return()
endif()

# Arrays of characters, because MSVC refuses a string literal of more than 65,535 bytes.
file(STRINGS "${stem}.txt" names ENCODING UTF-8)
string(REPLACE "\\;" ";" names "${names}")
string(REPEAT "." 32 line)
set(arrays "")
set(entries "")
set(index 0)
foreach(name IN LISTS names)
  file(READ "${folder}/${name}" bytes HEX)
  string(REGEX REPLACE "(${line})" "\\1\n" bytes "${bytes}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "'\\\\x\\1'," bytes "${bytes}")
  string(APPEND arrays "constexpr char file${index}[] = {\n${bytes}0};\n")
  string(APPEND entries "    {R\"(${name})\", {file${index}, sizeof file${index} - 1}},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${stem}.cpp" "// Made by embed_files.cmake.
#include \"harness/platform/embedded_file.hpp\"

namespace sightline {
namespace {

${arrays}
constexpr EmbeddedFile files[] = {
${entries}};

}  // namespace

std::span<const EmbeddedFile> ${function}() {
  return files;
}

}  // namespace sightline
")
