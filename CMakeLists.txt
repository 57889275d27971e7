cmake_minimum_required(VERSION 3.20)
project(ascsim LANGUAGES CXX)

option(ASCSIM_DEVELOP "Build the C++ tests, fail on warnings, and put the binaries into the package" OFF)
option(ASCSIM_PYTHON "Build the Python module" ON)
option(ASCSIM_LANGUAGES "Build the asc2 compiler and the Ascend C run time, which the C++ tests do without" ON)
option(ASCSIM_WIDE_SIMD "On x86-64, build the AVX2 and AVX-512 routines too" ON)
option(ASCSIM_LINT "Leave out what clang-tidy cannot read: the precompiled headers and the flags of g++" OFF)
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
  # A wheel then holds no path of the machine that built it.
  add_compile_options("-ffile-prefix-map=${PROJECT_SOURCE_DIR}=." "-ffile-prefix-map=${PROJECT_BINARY_DIR}=.")
endif()

if(ASCSIM_SANITIZE)
  add_compile_options(-fsanitize=${ASCSIM_SANITIZE} -fno-sanitize-recover=all -Og -g1 -w)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${ASCSIM_SANITIZE})
endif()

if(ASCSIM_LINT)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()

find_package(Threads REQUIRED)

# Most of a file's compile time goes into headers and templates that its neighbours need too. So the files under each
# folder of src/ are compiled as one, and their private names must differ.
function(compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}/src" "${source}")
    # `Core::issue` inlines all that it can see, so execute/ stays apart from the rest of the machine.
    string(REGEX MATCH "^machine/execute|^[^/]+" folder "${path}")
    string(MAKE_C_IDENTIFIER "${folder}" folder)
    set_source_files_properties("${source}" TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
endfunction()
# g++ otherwise spends a tenth of its time collecting garbage.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=524288>)

# For code that seldom runs, such as once for each kernel or call.
function(optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT ASCSIM_SANITIZE AND NOT ASCSIM_LINT)
    target_compile_options(${target} PRIVATE -fno-lifetime-dse -fstack-reuse=none -fno-tree-pta -fno-ipa-modref
                           -fno-tree-dominator-opts -fno-thread-jumps -fno-ivopts -fno-inline-functions-called-once)
  endif()
endfunction()

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER engine_sources EXCLUDE REGEX "/src/(acl|bindings|library|operator/aclnn|simd)/")
if(NOT ASCSIM_LANGUAGES)
  list(FILTER engine_sources EXCLUDE REGEX "/src/(ascendc|compiler|matmul|operator|registers|tools)/")
endif()
set(cold_pattern "/src/(compiler/(emit|ir|lower|passes)|matmul|operator|tools)/|/src/compiler/[^/]*$")
set(cold_sources ${engine_sources})
list(FILTER cold_sources INCLUDE REGEX "${cold_pattern}")
list(FILTER engine_sources EXCLUDE REGEX "${cold_pattern}")

add_library(ascsim SHARED ${engine_sources})
target_include_directories(ascsim PUBLIC src)
target_link_libraries(ascsim PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
if(NOT ASCSIM_SANITIZE AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(ascsim PRIVATE LINKER:--no-undefined)  # Such as an instruction that has no execution.
  target_link_options(ascsim PRIVATE LINKER:-Bsymbolic-functions)  # Calls between its folders are then direct.
endif()
target_precompile_headers(ascsim PRIVATE src/precompiled.h)
compile_by_folder(ascsim ${engine_sources})
if(cold_sources)
  add_library(ascsim_cold OBJECT ${cold_sources})
  target_include_directories(ascsim_cold PRIVATE src include)
  optimise_lightly(ascsim_cold)
  target_precompile_headers(ascsim_cold PRIVATE src/precompiled.h)
  compile_by_folder(ascsim_cold ${cold_sources})
  target_sources(ascsim PRIVATE $<TARGET_OBJECTS:ascsim_cold>)
endif()
add_subdirectory(src/simd)
if(ASCSIM_LANGUAGES)
  add_subdirectory(src/operator)
  add_subdirectory(src/library)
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
