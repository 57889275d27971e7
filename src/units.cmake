# Most of the compile time goes into headers and templates that many files need. So the engine is a few large units, and
# the private names of the files in one unit must differ.

# A unit takes up to 1.5 GB, and Ninja would start two more than there are cores.
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
set_property(GLOBAL PROPERTY JOB_POOLS cores=${cores})
set(CMAKE_JOB_POOL_COMPILE cores)

# The passes of g++ that each kind of code does without. They cost much time, and gain little or no speed.
# HOT code runs for each instruction or element, and WARM code is the rest of what a launch spends time in. COLD code
# runs once for each kernel or call, or more seldom.
set(passes_off_HOT code-hoisting crossjumping gcse ipa-cp ipa-icf ipa-modref rerun-cse-after-loop schedule-insns2
    tree-pta tree-tail-merge)
set(passes_off_SIMD ${passes_off_HOT} expensive-optimizations ipa-sra lifetime-dse thread-jumps tree-pre tree-vectorize
    tree-vrp)
set(passes_off_WARM ${passes_off_SIMD} cse-follow-jumps devirtualize ipa-bit-cp ipa-vrp ivopts optimize-strlen
    partial-inlining peephole2 tree-bit-ccp tree-dominator-opts tree-reassoc tree-sink tree-slsr)
set(passes_off_COLD cprop-registers forward-propagate ipa-reference lifetime-dse shrink-wrap tree-fre)

# Compiles the target's sources as one.
function(compile_as_unit target heat)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  if(heat STREQUAL "COLD")
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Og>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT ASCSIM_LINT)
    list(TRANSFORM passes_off_${heat} PREPEND -fno- OUTPUT_VARIABLE flags)
    # g++ otherwise spends a tenth of its time collecting garbage.
    target_compile_options(${target} PRIVATE --param=ggc-min-heapsize=524288 ${flags})
  endif()
endfunction()

# Moves the `engine_sources` whose path under src/ starts with one of the patterns into a unit of the engine.
function(add_engine_unit name heat)
  list(JOIN ARGN "|" pattern)
  set(taken ${engine_sources})
  list(FILTER taken INCLUDE REGEX "^src/(${pattern})")
  if(NOT taken)
    return()
  endif()
  list(REMOVE_ITEM engine_sources ${taken})
  set(engine_sources ${engine_sources} PARENT_SCOPE)
  add_library(engine_${name} OBJECT ${taken})
  target_include_directories(engine_${name} PRIVATE src include "${PROJECT_BINARY_DIR}/include")
  compile_as_unit(engine_${name} ${heat})
  set_property(GLOBAL APPEND PROPERTY objects_${heat} $<TARGET_OBJECTS:engine_${name}>)
endfunction()
