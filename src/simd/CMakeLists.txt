# The routines are compiled once for each target.
