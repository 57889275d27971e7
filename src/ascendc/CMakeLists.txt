# What a user's Ascend C is compiled with: include/, and the headers that ship_headers.cmake writes.
set(generated "${CMAKE_CURRENT_BINARY_DIR}/include")
if(ASCSIM_DEVELOP)
  set(generated "${ASCSIM_PACKAGE}/include")
endif()
set(version_source "${CMAKE_CURRENT_BINARY_DIR}/version_symbol.cpp")
add_custom_target(ascsim_headers
                  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DOUTPUT=${generated}" "-DSOURCE=${version_source}"
                          -P "${CMAKE_CURRENT_SOURCE_DIR}/ship_headers.cmake"
                  BYPRODUCTS "${version_source}" VERBATIM)
add_library(ascsim_version OBJECT "${version_source}")
add_dependencies(ascsim_version ascsim_headers)
target_link_libraries(ascsim PRIVATE ascsim_version)

if(SKBUILD)
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/" "${generated}/" DESTINATION ascsim/include)
  # The CMake package goes where `find_package` looks, beside the command, and where the stand-in toolkit looks.
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/cmake" DESTINATION ascsim)
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/cmake/" DESTINATION "${SKBUILD_DATA_DIR}/share/cmake/ASC")
endif()
