cmake_minimum_required(VERSION 3.20)
set(CMAKE_ASC_ARCHITECTURES "dav-2201" CACHE STRING "dav-2201 for Atlas A2 and A3, dav-3510 for the Ascend 950")
find_package(ASC REQUIRED)
project(examples LANGUAGES ASC)

foreach(example add cumsum matmul)
  add_executable(${example} ${example}.asc)
  target_compile_options(${example} PRIVATE --npu-arch=${CMAKE_ASC_ARCHITECTURES})
endforeach()
