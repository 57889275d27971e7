"""Builds Ascend C with the host's C++ compiler. `docs/building.md` describes what a build makes.

flags       reads the flags of every way in, and gives a Variant
products    programs and libraries, through the cache
unit        one source into one object: preprocess, rewrite, compile each image, combine
"""
