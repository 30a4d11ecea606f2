"""One type of problem, and its forms for a terminal, JSON and GitHub."""
