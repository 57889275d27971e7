"""The walk over a kernel's syntax tree."""
