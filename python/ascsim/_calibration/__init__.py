"""Fits the timing model's parameters to measured launches."""
