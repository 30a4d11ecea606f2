"""A Quarto project: what it renders, its profiles and settings, and what is generated in it."""
