"""What the script in this process has recorded so far."""

from truedeck.compute.results import Results

RECORDED = Results()
RECORDED_FILES: dict[str, bytes] = {}
