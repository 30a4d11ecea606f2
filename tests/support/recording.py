"""Recording in the test's own process."""

from contextlib import contextmanager
from unittest.mock import patch

from truedeck.compute import recording
from truedeck.compute.results import Results


@contextmanager
def recorder():
    """Gives the results that `record` adds to."""
    with patch.object(recording, "RECORDED", Results()), patch.object(recording, "RECORDED_FILES", {}):
        yield recording.RECORDED
