"""Compare what documents quote with what scripts recorded."""
