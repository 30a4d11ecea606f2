# A lecture in another field, on simulated data, on which benchmarks/adopt.py tries the ranking of keys.
project:
  type: default
