"""Kernels whose times on real chips are published, re-created so that the timing model can be held against them."""
