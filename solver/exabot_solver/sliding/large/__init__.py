"""Short plans for grids of over 16 cells, where a proof is seldom within reach."""
