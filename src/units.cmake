# Most of the compile time goes into headers and templates that many files need. So the engine is a few large units, and
# the private names of the files in one unit must differ.

# The passes of g++ that cost much time and gain nothing that `make bench` can see.
set(passes_off_HOT -fno-code-hoisting -fno-crossjumping -fno-gcse -fno-ipa-cp -fno-ipa-icf -fno-ipa-modref
    -fno-rerun-cse-after-loop -fno-schedule-insns2 -fno-tree-pta -fno-tree-tail-merge)
set(passes_off_SIMD ${passes_off_HOT} -fno-expensive-optimizations -fno-ipa-sra -fno-lifetime-dse -fno-thread-jumps
    -fno-tree-pre -fno-tree-vectorize -fno-tree-vrp)
set(passes_off_COLD -fno-lifetime-dse -fstack-reuse=none)

# Compiles the target's sources as one. COLD is for code that runs once for each kernel or call, or more seldom.
function(compile_as_unit target heat)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  if(heat STREQUAL "COLD")
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Og>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT ASCSIM_LINT)
    # g++ otherwise spends a tenth of its time collecting garbage.
    target_compile_options(${target} PRIVATE --param=ggc-min-heapsize=524288 ${passes_off_${heat}})
  endif()
endfunction()

# Moves the `engine_sources` whose path under src/ starts with one of the patterns into a unit of the engine.
function(add_engine_unit name heat)
  list(JOIN ARGN "|" pattern)
  set(taken ${engine_sources})
  list(FILTER taken INCLUDE REGEX "/src/(${pattern})")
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
