add_all_modules_sources(OPTYPE iota ACLNNTYPE aclnn_inner)
add_ops_compile_options(OP_NAME Iota OPTIONS -DFIRST=10 -Werror)  # -DFIRST=20
add_ops_compile_options(OP_NAME Iota COMPUTE_UNIT Ascend950PR_9599 Ascend310P3 OPTIONS -DFIRST=30)
add_kernel_sources(KERNEL_SRC arch22/count_up.cpp COMPUTE_UNITS ascend910b ascend910_93 AUTO_SYNC false)
add_kernel_sources(KERNEL_SRC count_up.cpp COMPUTE_UNITS ascend950)
