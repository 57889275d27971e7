find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB binding_sources CONFIGURE_DEPENDS *.cpp)
if(ASCSIM_SANITIZE)
  set(unpolished NOSTRIP)
endif()
nanobind_add_module(_engine NB_SUPPRESS_WARNINGS NOMINSIZE ${unpolished} ${binding_sources})
target_link_libraries(_engine PRIVATE ascsim)
compile_as_unit(_engine COLD)
compile_as_unit(nanobind-static COLD)
set_target_properties(_engine PROPERTIES INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
install(TARGETS ascsim _engine LIBRARY DESTINATION ascsim)

if(ASCSIM_DEVELOP)
  set_target_properties(ascsim _engine PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${ASCSIM_PACKAGE}")
endif()

if(ASCSIM_SANITIZE)
  return()  # Python can import the module only with the sanitizer preloaded.
endif()
set(stub "$<IF:$<BOOL:${ASCSIM_DEVELOP}>,${ASCSIM_PACKAGE},${CMAKE_CURRENT_BINARY_DIR}>/_engine.pyi")
add_custom_command(TARGET _engine POST_BUILD
                   COMMAND "${Python_EXECUTABLE}" -m nanobind.stubgen -q -i "$<TARGET_FILE_DIR:_engine>" -m _engine -o "${stub}")
install(FILES "${stub}" DESTINATION ascsim)
