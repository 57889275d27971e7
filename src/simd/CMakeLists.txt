file(GLOB target_sources CONFIGURE_DEPENDS target/*.cpp registers/*.cpp)

set(simd_level -O2)
if(ASCSIM_SANITIZE)
  set(simd_level -O1)
endif()

# target/ and registers/ are compiled once for each instruction set, into a namespace of its own. They are optimised in
# every build type: an inline function from elsewhere that was left out of line could be merged with the baseline's copy.
function(add_simd_unit unit name heat sources)
  add_library(${unit} OBJECT ${sources})
  target_include_directories(${unit} PRIVATE ..)
  target_compile_definitions(${unit} PRIVATE ASCSIM_TARGET=${name})
  target_compile_options(${unit} PRIVATE ${simd_level} -Wno-psabi ${ARGN})
  set_target_properties(${unit} PROPERTIES CXX_VISIBILITY_PRESET hidden)
  compile_as_unit(${unit} ${heat})
  target_sources(ascsim PRIVATE $<TARGET_OBJECTS:${unit}>)
  if(NOT name STREQUAL linted)  # clang-tidy would otherwise read each file three times.
    set_target_properties(${unit} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endif()
endfunction()

# The matrix product loses up to a fifth of its speed without some passes of g++.
function(add_simd_target name)
  set(others ${target_sources})
  list(FILTER others EXCLUDE REGEX "/product.cpp$")
  add_simd_unit(simd_${name} ${name} SIMD "${others}" ${ARGN})
  add_simd_unit(product_${name} ${name} EVERY_PASS target/product.cpp ${ARGN})
endfunction()

if(NOT ASCSIM_WIDE_SIMD)
  target_compile_definitions(engine_machine PRIVATE ASCSIM_BASELINE_ONLY)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(linted Avx512)
  add_simd_unit(simd_Baseline Baseline SIMD "${target_sources}" -O1)  # See `kIsLastResort`.
  if(ASCSIM_WIDE_SIMD)
    set(avx2 -mavx2 -mfma -mf16c -mbmi2)
    add_simd_target(Avx2 ${avx2})
    add_simd_target(Avx512 ${avx2} -mavx512f -mavx512vl -mavx512bw -mavx512dq)
  endif()
else()
  set(linted Baseline)
  add_simd_target(Baseline)
endif()
