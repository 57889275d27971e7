# `find_package(AICPU)`, which the projects that need it mark REQUIRED.
set(AICPU_FOUND FALSE)
set(AICPU_NOT_FOUND_MESSAGE "ascsim does not support the AI CPU. Do the work of the .aicpu sources on the host.")
