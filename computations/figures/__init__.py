"""The drawing. A module is named for the script that calls it, and each `draw_` function records one figure."""
