"""One module for each command. Each has `add_arguments(parser)` and `execute(arguments)`; its docstring is its help."""
