# The library's host functions. They read the contracts in include/, which name the engine's headers `ascsim/detail/`.
file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/ascsim")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/src" "${CMAKE_CURRENT_BINARY_DIR}/ascsim/detail" SYMBOLIC)

file(GLOB library_sources CONFIGURE_DEPENDS *.cpp)
add_library(ascsim_library OBJECT ${library_sources})
target_include_directories(ascsim_library PRIVATE .. "${PROJECT_SOURCE_DIR}/include" "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_options(ascsim_library PRIVATE $<$<CONFIG:Release>:-Og>)
compile_by_folder(ascsim_library ${library_sources})
target_sources(ascsim PRIVATE $<TARGET_OBJECTS:ascsim_library>)
