# libnnopbase.so: the C functions of include/aclnn/. Bindings also look for them, with dlsym, in libopapi.so.
file(GLOB aclnn_sources CONFIGURE_DEPENDS aclnn/*.cpp)
add_library(nnopbase SHARED ${aclnn_sources})
target_link_libraries(nnopbase PRIVATE ascsim)
compile_as_unit(nnopbase COLD)

file(CONFIGURE OUTPUT opapi.cpp CONTENT "")
add_library(opapi SHARED "${CMAKE_CURRENT_BINARY_DIR}/opapi.cpp")
target_link_options(opapi PRIVATE LINKER:--no-as-needed)
target_link_libraries(opapi PRIVATE nnopbase)

set_target_properties(nnopbase opapi PROPERTIES INSTALL_RPATH "$ORIGIN")
install(TARGETS nnopbase opapi LIBRARY DESTINATION ascsim)
if(ASCSIM_DEVELOP AND ASCSIM_PYTHON)
  set_target_properties(nnopbase opapi PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${ASCSIM_PACKAGE}")
endif()
