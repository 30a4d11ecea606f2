"""Computations in R. `truedeck/` is the R package."""
