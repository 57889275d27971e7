add_all_modules_sources(OPTYPE iota ACLNNTYPE aclnn_inner)
add_ops_compile_options(OP_NAME Iota OPTIONS -DFIRST=10 -Werror)  # -DFIRST=20
