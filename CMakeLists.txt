cmake_minimum_required(VERSION 3.20)
project(ascsim LANGUAGES CXX)

option(ASCSIM_DEVELOP "Build the C++ tests, fail on warnings, and put the binaries into the package" OFF)
option(ASCSIM_PYTHON "Build the Python module" ON)
option(ASCSIM_LANGUAGES "Build the asc2 compiler and the Ascend C run time, which the C++ tests do without" ON)
option(ASCSIM_WIDE_SIMD "On x86-64, build the AVX2 and AVX-512 routines too" ON)
option(ASCSIM_LINT "Leave out what clang-tidy cannot read: the flags of g++" OFF)
set(ASCSIM_SANITIZE "" CACHE STRING "The value of -fsanitize, if any")
set(ASCSIM_PACKAGE "${PROJECT_SOURCE_DIR}/python/ascsim" CACHE PATH "Where ASCSIM_DEVELOP puts the binaries")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Results must not depend on where a compiler chooses to fuse a multiply with an add.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-semantic-interposition)
if(ASCSIM_DEVELOP)
  add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  # g++ 12 sees uninitialised members in moved variants and optionals where there are none.
  add_compile_options(-Werror $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
else()
  add_compile_options(-w)  # The analyses behind some warnings take time.
  # A wheel then holds no path of the machine that built it.
  add_compile_options("-ffile-prefix-map=${PROJECT_SOURCE_DIR}=." "-ffile-prefix-map=${PROJECT_BINARY_DIR}=.")
endif()

if(ASCSIM_SANITIZE)
  add_compile_options(-fsanitize=${ASCSIM_SANITIZE} -fno-sanitize-recover=all -Og -g1 -w)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${ASCSIM_SANITIZE})
endif()

find_package(Threads REQUIRED)
include(src/units.cmake)

add_library(ascsim SHARED)
target_include_directories(ascsim PUBLIC src include)
target_link_libraries(ascsim PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
if(NOT ASCSIM_SANITIZE AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(ascsim PRIVATE LINKER:--no-undefined)  # Such as an instruction that has no execution.
  target_link_options(ascsim PRIVATE LINKER:-Bsymbolic-functions)  # Calls between its units are then direct.
endif()

# The library's host functions read the contracts in include/, which name the engine's headers `ascsim/detail/`.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include/ascsim")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/src" "${PROJECT_BINARY_DIR}/include/ascsim/detail" SYMBOLIC)

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" src/*.cpp)
list(FILTER engine_sources EXCLUDE REGEX "^src/(acl|bindings|operator/aclnn|simd/target|simd/registers)/")
if(NOT ASCSIM_LANGUAGES)
  list(FILTER engine_sources EXCLUDE REGEX "^src/(ascendc|compiler|library|matmul|operator|registers|tools)/")
endif()

# Each unit takes the sources that match, of those that are left.
add_engine_unit(compiler COLD
                "compiler/(emit/|ir/|lower/|passes/|sync/|compile|error)"
                "compiler/device/(address_|assign_|occupancy|output|print|probes|program|scalar_flow)"
                "isa/(reflect|refusal|text)")
add_engine_unit(host COLD
                "library/" "operator/" "platform/" "tools/"
                "ascendc/(crash|debug_info|host|line_table|loaded_object|loader|print|symbols)"
                "base/(diagnostic|json|text|unicode)"
                "check/(findings|json|waivers)"
                "matmul/(session|tiling_search)"
                "timing/(advice/|bottleneck|history|json|measurement|parameter_file|recording_file)")
add_engine_unit(observers_and_registers HOT "check/" "timing/" "registers/")
# `Core::issue` inlines all that it can see, so the rest of the machine stays apart from execute/.
add_engine_unit(execute HOT "machine/execute/" "compiler/device/executable" "ascendc/(elements|hooks|raw_memory)")
add_engine_unit(machine WARM ".")
# Where two units have a copy of an inline function, the linker keeps the first.
foreach(heat HOT WARM COLD)
  get_property(objects GLOBAL PROPERTY objects_${heat})
  target_sources(ascsim PRIVATE ${objects})
endforeach()

add_subdirectory(src/simd)
if(ASCSIM_LANGUAGES)
  add_subdirectory(src/operator)
endif()
add_subdirectory(src/acl)

if(ASCSIM_PYTHON)
  add_subdirectory(src/bindings)
endif()
if(ASCSIM_LANGUAGES)
  add_subdirectory(src/ascendc)
endif()
if(ASCSIM_DEVELOP)
  enable_testing()
  add_subdirectory(tests)
endif()
