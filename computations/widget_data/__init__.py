"""What the widgets look up, step by step. A module is named for the one in `widgets/` that reads it."""
