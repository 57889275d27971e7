"""The parts of generate_wrappers.py."""
