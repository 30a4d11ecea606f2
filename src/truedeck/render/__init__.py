"""A page through Quarto: its inputs, the caches and the store."""
