"""The functions of the language. Each checks its arguments and adds operations to the kernel."""
