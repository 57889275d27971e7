"""Building Ascend C with the host's C++ compiler, and loading it."""
