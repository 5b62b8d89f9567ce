# Joins this folder's files into one page, and builds that into sightline_harness.
# A page that is a single file cannot import, so the modules become one: they lose their `import`
# and `export`, and main.js, which alone does anything as it loads, comes last.
set(folder "${CMAKE_CURRENT_LIST_DIR}")
string(REGEX REPLACE "([][*?])" "[\\1]" literal "${folder}")

if(NOT CMAKE_SCRIPT_MODE_FILE)
  file(GLOB parts CONFIGURE_DEPENDS "${literal}/*.html" "${literal}/*.css" "${literal}/*.js")
  set(joined "${CMAKE_CURRENT_BINARY_DIR}/page")
  add_custom_command(OUTPUT "${joined}/page.html"
    COMMAND "${CMAKE_COMMAND}" "-Doutput=${joined}/page.html" -P "${CMAKE_CURRENT_LIST_FILE}"
    DEPENDS ${parts} "${CMAKE_CURRENT_LIST_FILE}" COMMENT "Joining the report's page" VERBATIM)
  sightline_embed_files(sightline_harness page_files "${joined}" page.html)
  return()
endif()

function(join out)
  set(whole "\n")
  foreach(name IN LISTS ARGN)
    file(READ "${folder}/${name}" text)
    string(APPEND whole "${text}")
  endforeach()
  set(${out} "${whole}" PARENT_SCOPE)
endfunction()

# How a content security policy names a text: by its SHA-256 in Base64.
function(policy_source out text)
  set(letters "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
  string(SHA256 digest "${text}")
  set(encoded "")
  foreach(start RANGE 0 63 3)
    string(SUBSTRING "${digest}00" ${start} 3 twelve_bits)
    foreach(half IN ITEMS ">> 6" "& 63")
      math(EXPR index "0x${twelve_bits} ${half}")
      string(SUBSTRING "${letters}" ${index} 1 letter)
      string(APPEND encoded "${letter}")
    endforeach()
  endforeach()
  string(SUBSTRING "${encoded}" 0 43 encoded)
  set(${out} "'sha256-${encoded}='" PARENT_SCOPE)
endfunction()

file(GLOB sheets RELATIVE "${folder}" "${literal}/*.css")
file(GLOB modules RELATIVE "${folder}" "${literal}/*.js")
list(REMOVE_ITEM modules main.js)
join(style ${sheets})
join(script ${modules} main.js)
string(REGEX REPLACE "\nimport [^;]*;" "" script "${script}")
string(REPLACE "\nexport " "\n" script "${script}")
policy_source(style_source "${style}")
policy_source(script_source "${script}")

file(READ "${folder}/page.html" page)
foreach(part IN ITEMS style_source script_source style script)
  string(REPLACE "@${part}@" "${${part}}" page "${page}")
endforeach()
file(WRITE "${output}" "${page}")
