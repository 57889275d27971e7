cmake_minimum_required(VERSION 3.20)
project(ascsim LANGUAGES CXX)

option(ASCSIM_DEVELOP "Build the C++ tests, fail on warnings, and put the binaries into the package" OFF)
option(ASCSIM_PYTHON "Build the Python module" ON)
option(ASCSIM_LANGUAGES "Build the asc2 compiler and the Ascend C run time, which the C++ tests do without" ON)
option(ASCSIM_WIDE_SIMD "On x86-64, build the AVX2 and AVX-512 routines too" ON)
option(ASCSIM_UNITY "Compile the files of each folder as one" ON)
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
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
if(ASCSIM_DEVELOP)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  # g++ 12 sees uninitialised members in moved variants and optionals where there are none.
  add_compile_options(-Werror $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endif()

if(ASCSIM_SANITIZE)
  add_compile_options(-fsanitize=${ASCSIM_SANITIZE} -fno-sanitize-recover=all -Og -g1 -w)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${ASCSIM_SANITIZE})
endif()

find_package(Threads REQUIRED)

# Most of a file's compile time goes into headers and templates that its neighbours need too. So the files of a folder
# are compiled as one, and their private names must differ. `make lint` still checks that each file stands alone.
function(compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${ASCSIM_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${source}")
    get_filename_component(folder "${path}" DIRECTORY)
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties("${source}" TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
set(standard_headers <algorithm> <array> <atomic> <chrono> <cmath> <filesystem> <functional> <map> <memory> <mutex>
                     <optional> <set> <span> <sstream> <thread> <unordered_map> <variant> <vector>)

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER engine_sources EXCLUDE REGEX "/src/(acl|bindings|simd)/")
if(NOT ASCSIM_LANGUAGES)
  list(FILTER engine_sources EXCLUDE REGEX "/src/(ascendc|compiler|tools)/")
endif()
add_library(ascsim SHARED ${engine_sources})
target_include_directories(ascsim PUBLIC src)
target_link_libraries(ascsim PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
if(NOT ASCSIM_SANITIZE AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(ascsim PRIVATE LINKER:--no-undefined)  # Such as an instruction that has no execution.
endif()
target_precompile_headers(ascsim PRIVATE ${standard_headers})
compile_by_folder(ascsim ${engine_sources})
add_subdirectory(src/simd)
add_subdirectory(src/acl)

if(ASCSIM_PYTHON)
  add_subdirectory(src/bindings)
endif()
if(SKBUILD)
  # What a user's Ascend C is compiled with, and the CMake package, where `find_package` looks beside the command.
  install(DIRECTORY include/ src/ascendc src/base src/isa src/platform DESTINATION ascsim/include
          FILES_MATCHING PATTERN "*.h")
  install(DIRECTORY cmake/ DESTINATION "${SKBUILD_DATA_DIR}/share/cmake/ASC")
endif()
if(ASCSIM_DEVELOP)
  enable_testing()
  add_subdirectory(tests)
endif()
