# `ascendc_library`: kernels in a library of their own, each with a header `aclrtlaunch_NAME.h` that launches it.
include("${CMAKE_CURRENT_LIST_DIR}/ASCConfig.cmake")

function(ascendc_library target type)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.ascsim")
  set(headers "${CMAKE_BINARY_DIR}/include/${target}")
  set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  set(macros "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  set(objects "")
  foreach(source IN LISTS ARGN)
    get_filename_component(source "${source}" ABSOLUTE)
    get_filename_component(name "${source}" NAME_WE)
    list(LENGTH objects index)
    set(object "${folder}/${index}_${name}.o")
    add_custom_command(
      OUTPUT "${object}"
      COMMAND "${ASCSIM_TOOLKIT}/bin/ascsim-toolkit" kernel "${source}" "${object}" "${headers}"
              "$<$<BOOL:${SOC_VERSION}>:--npu-soc=${SOC_VERSION}>"
              "$<$<BOOL:${includes}>:-I$<JOIN:${includes},;-I>>" "$<$<BOOL:${macros}>:-D$<JOIN:${macros},;-D>>"
              "$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>"
      DEPENDS "${source}"
      DEPFILE "${object}.d"
      COMMENT "Building the kernels of ${name}"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objects "${object}")
  endforeach()
  add_library(${target} ${type} ${objects})
  # As with the vendor's function, the folder's own options are for host code and do not reach the kernels.
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX COMPILE_OPTIONS "" INCLUDE_DIRECTORIES "")
  file(MAKE_DIRECTORY "${headers}")
  target_include_directories(${target} INTERFACE "${headers}")
  install(TARGETS ${target} LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
  install(DIRECTORY "${headers}" DESTINATION include)
endfunction()
