"""Ascend C kernels as Python callables."""
