"""What a cell printed, in a form that tells whether another run printed the same numbers."""

import re

from truedeck.system.files import fingerprint

NUMBER = re.compile(r"-?\d+(?:\.\d*)?(?:e[-+]?\d+)?")
# Lines that differ between runs with the same results: clocks, timings, addresses and the size of a figure.
PASSING = re.compile(r"\bDate:|\d:\d\d:\d\d|CPU times:|Wall time:| per loop|\b0x[0-9a-f]+|<Figure size|^<.*>$")


def digests_of(printed: str) -> list[str]:
    """That of its words and that of its numbers, or nothing if it has no number."""
    text = "\n".join(line for line in printed.splitlines() if not PASSING.search(line))
    # The last bits of a sum depend on the machine.
    numbers = [f"{round(float(number), 12) + 0:.9g}" for number in NUMBER.findall(text)]
    return [fingerprint("".join(NUMBER.sub("#", text).split())), fingerprint(numbers)] if numbers else []
