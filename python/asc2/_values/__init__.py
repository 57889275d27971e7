"""What a kernel computes with: constants, scalars, tiles and global tensors."""
