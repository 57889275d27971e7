file(GLOB common_sources CONFIGURE_DEPENDS *.cpp)
file(GLOB target_sources CONFIGURE_DEPENDS target/*.cpp)
target_sources(ascsim PRIVATE ${common_sources})
compile_by_folder(ascsim ${common_sources})

set(simd_level -O2)
if(ASCSIM_SANITIZE)
  set(simd_level -O1)
endif()

# target/ and registers/ are compiled once for each instruction set, into a namespace of its own. They are optimised in
# every build type: an inline function from elsewhere that was left out of line could be merged with the baseline's copy.
function(add_simd_target name)
  add_library(simd_${name} OBJECT ${target_sources} registers/kernels.cpp)
  target_include_directories(simd_${name} PRIVATE ..)
  target_compile_definitions(simd_${name} PRIVATE ASCSIM_TARGET=${name})
  target_compile_options(simd_${name} PRIVATE ${simd_level} -Wno-psabi ${ARGN})
  set_target_properties(simd_${name} PROPERTIES CXX_VISIBILITY_PRESET hidden)
  compile_by_folder(simd_${name} ${target_sources})
  target_sources(ascsim PRIVATE $<TARGET_OBJECTS:simd_${name}>)
endfunction()

add_simd_target(Baseline)
if(NOT ASCSIM_WIDE_SIMD)
  set_source_files_properties(dispatch.cpp TARGET_DIRECTORY ascsim PROPERTIES COMPILE_DEFINITIONS ASCSIM_BASELINE_ONLY
                              SKIP_PRECOMPILE_HEADERS ON)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  optimise_lightly(simd_Baseline)  # Hardly any x86-64 host still lacks AVX2.
  set(avx2 -mavx2 -mfma -mf16c -mbmi2)
  add_simd_target(Avx2 ${avx2})
  add_simd_target(Avx512 ${avx2} -mavx512f -mavx512vl -mavx512bw -mavx512dq)
  # clang-tidy would otherwise read each file three times.
  set_target_properties(simd_Baseline simd_Avx2 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()
