# Run with `cmake -DROOT=<checkout> -DOUTPUT=<folder> -DSOURCE=<file> -P`.
#
# Users' code must not see the engine's headers under their own names, such as `base/dtype.h`. So a public header
# includes `ascsim/detail/base/dtype.h`, and this script copies each header that is reached that way into OUTPUT.
# It writes there the headers that only give ours another name, too.
# It also writes SOURCE, which defines a symbol that is named after a hash of those headers. Every object that the build
# of Ascend C makes refers to that symbol, so a program from another version of ascsim fails to start, and says why.

cmake_minimum_required(VERSION 3.20)

function(write_if_changed path text)
  if(EXISTS "${path}")
    file(READ "${path}" old)
  endif()
  if(NOT old STREQUAL text)
    file(WRITE "${path}" "${text}")
  endif()
endfunction()

function(add_included text)
  string(REGEX MATCHALL "#include \"ascsim/detail/[^\"]+" found "${text}")
  list(TRANSFORM found REPLACE "#include \"ascsim/detail/" "")
  set(pending ${pending} ${found} PARENT_SCOPE)
endfunction()

set(written "")
macro(ship path text)
  write_if_changed("${OUTPUT}/${path}" "${${text}}")
  list(APPEND written "${path}")
endmacro()

# forward(<our header> IN <folders> NAMES <names>): each <folder>/<name>.h that include/ lacks includes ours.
macro(forward header)
  cmake_parse_arguments(forwarded "" "" "IN;NAMES" ${ARGN})
  set(text "#pragma once\n\n#include \"${header}\"\n")
  foreach(folder IN LISTS forwarded_IN)
    foreach(name IN LISTS forwarded_NAMES)
      cmake_path(SET path NORMALIZE "${folder}/${name}.h")
      if(NOT EXISTS "${ROOT}/include/${path}")
        ship("${path}" text)
      endif()
    endforeach()
  endforeach()
endmacro()
include("${CMAKE_CURRENT_LIST_DIR}/vendor_headers.cmake")

file(GLOB_RECURSE public_headers "${ROOT}/include/*.h")
foreach(header IN LISTS public_headers)
  file(READ "${header}" text)
  add_included("${text}")
endforeach()

set(shipped "")
set(hashes "")
while(pending)
  list(POP_FRONT pending header)
  if(NOT header IN_LIST shipped)
    list(APPEND shipped "${header}")
    file(READ "${ROOT}/src/${header}" text)
    string(REPLACE "#include \"" "#include \"ascsim/detail/" text "${text}")
    ship("ascsim/detail/${header}" text)
    add_included("${text}")
    string(SHA256 hash "${text}")
    list(APPEND hashes ${hash})
  endif()
endwhile()

file(GLOB_RECURSE stale RELATIVE "${OUTPUT}" "${OUTPUT}/*.h")
list(REMOVE_ITEM stale ${written})
foreach(header IN LISTS stale)
  file(REMOVE "${OUTPUT}/${header}")
endforeach()

list(SORT hashes)
string(SHA256 hash "${hashes}")
string(SUBSTRING ${hash} 0 12 hash)
set(symbol "ascsim_has_changed_so_rebuild_this_file_${hash}")
write_if_changed("${SOURCE}" "extern \"C\" {
char ${symbol};
const char* ascsim_version_symbol() { return \"${symbol}\"; }
}
")
