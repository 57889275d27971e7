# `find_package(ASC)` in the stand-in toolkit: the language, and the functions of operator projects.
get_filename_component(ASCSIM_TOOLKIT "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
set(ASCSIM_TOOLKIT "${ASCSIM_TOOLKIT}" CACHE INTERNAL "")
set(CMAKE_ASC_COMPILER "${ASCSIM_TOOLKIT}/bin/ascsim" CACHE FILEPATH "")
include("${ASCSIM_TOOLKIT}/ascsim-language/ASCConfig.cmake")
link_directories("${ASCSIM_TOOLKIT}/lib64")
include("${CMAKE_CURRENT_LIST_DIR}/operators.cmake")
