# libascendcl.so: the C functions of include/acl/, over the engine's Device.
if(NOT ASCSIM_LANGUAGES)
  return()
endif()

file(GLOB acl_sources CONFIGURE_DEPENDS *.cpp)
add_library(ascendcl SHARED ${acl_sources})
target_include_directories(ascendcl PRIVATE "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(ascendcl PRIVATE ascsim)
set_target_properties(ascendcl PROPERTIES INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
compile_as_unit(ascendcl COLD)
install(TARGETS ascendcl LIBRARY DESTINATION ascsim)

if(ASCSIM_DEVELOP AND ASCSIM_PYTHON)
  set_target_properties(ascendcl PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${ASCSIM_PACKAGE}")
endif()
