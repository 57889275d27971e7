"""asc2 kernels as Ascend C: the text of one, and a folder that runs several."""
