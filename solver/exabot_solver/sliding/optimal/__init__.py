"""Shortest plans for grids of up to 16 cells, proved by pattern tables."""
