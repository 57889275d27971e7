cmake_minimum_required(VERSION 3.20)
set(CMAKE_ASC_ARCHITECTURES "dav-2201" CACHE STRING "dav-2201 for Atlas A2 and A3, dav-3510 for the Ascend 950")
find_package(ASC REQUIRED)
project(examples LANGUAGES ASC)

set(examples add cumsum matmul)
if(CMAKE_ASC_ARCHITECTURES STREQUAL "dav-3510")
  list(APPEND examples softmax)
endif()

foreach(example ${examples})
  add_executable(${example} ${example}.asc)
  target_compile_options(${example} PRIVATE --npu-arch=${CMAKE_ASC_ARCHITECTURES})
endforeach()
