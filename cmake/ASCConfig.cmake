# `find_package(ASC)`: makes ASC a language that `project` can enable, compiled by `ascsim cc`.
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
set(AICPU_DIR "${CMAKE_CURRENT_LIST_DIR}")
find_program(CMAKE_ASC_COMPILER ascsim HINTS "${CMAKE_CURRENT_LIST_DIR}/../../../bin" REQUIRED)

# Plain C and C++ files get the headers and the library of the ACL calls.
execute_process(COMMAND "${CMAKE_ASC_COMPILER}" cc --print-include-dirs
                OUTPUT_VARIABLE ASC_INCLUDE_DIRS OUTPUT_STRIP_TRAILING_WHITESPACE)
execute_process(COMMAND "${CMAKE_ASC_COMPILER}" cc --print-library-dir
                OUTPUT_VARIABLE ASC_LIBRARY_DIR OUTPUT_STRIP_TRAILING_WHITESPACE)
string(REPLACE "\n" ";" ASC_INCLUDE_DIRS "${ASC_INCLUDE_DIRS}")
include_directories(SYSTEM ${ASC_INCLUDE_DIRS})
link_libraries("${ASC_LIBRARY_DIR}/libascendcl.so" "${ASC_LIBRARY_DIR}/libascsim.so")

# Those two have the calls of the vendor's libraries, so a target that names one needs nothing more.
execute_process(COMMAND "${CMAKE_ASC_COMPILER}" cc --print-vendor-libraries
                OUTPUT_VARIABLE _asc_libraries OUTPUT_STRIP_TRAILING_WHITESPACE)
string(REPLACE "\n" ";" _asc_libraries "${_asc_libraries}")
set(_asc_empty "${CMAKE_BINARY_DIR}/CMakeFiles/ascsim")
foreach(_asc_library IN LISTS _asc_libraries)
  if(NOT _asc_library STREQUAL "ascendcl" AND NOT EXISTS "${_asc_empty}/lib${_asc_library}.a")
    file(WRITE "${_asc_empty}/lib${_asc_library}.a" "!<arch>\n")
  endif()
endforeach()
link_directories("${ASC_LIBRARY_DIR}" "${_asc_empty}")

# The vendor's names for commands about the code of an Ascend C target.
function(ascendc_compile_definitions)
  target_compile_definitions(${ARGV})
endfunction()
function(ascendc_compile_options)
  target_compile_options(${ARGV})
endfunction()
function(ascendc_include_directories)
  target_include_directories(${ARGV})
endfunction()
