# `find_package(ASC)`: makes ASC a language that `project` can enable, compiled by `ascsim cc`.
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
find_program(CMAKE_ASC_COMPILER ascsim HINTS "${CMAKE_CURRENT_LIST_DIR}/../../../bin" REQUIRED)

# Host code in plain C++ files includes acl/acl.h, which needs C++20.
execute_process(COMMAND "${CMAKE_ASC_COMPILER}" cc --print-include-dirs
                OUTPUT_VARIABLE ASC_INCLUDE_DIRS OUTPUT_STRIP_TRAILING_WHITESPACE)
string(REPLACE "\n" ";" ASC_INCLUDE_DIRS "${ASC_INCLUDE_DIRS}")
include_directories(SYSTEM ${ASC_INCLUDE_DIRS})
if(NOT DEFINED CMAKE_CXX_STANDARD)
  set(CMAKE_CXX_STANDARD 20)
endif()

# The vendor's names for commands that apply to device code alone. Here host and device code are compiled together.
function(ascendc_compile_definitions)
  target_compile_definitions(${ARGV})
endfunction()
function(ascendc_compile_options)
  target_compile_options(${ARGV})
endfunction()
function(ascendc_include_directories)
  target_include_directories(${ARGV})
endfunction()
