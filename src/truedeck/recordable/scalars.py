"""One number or text."""

import datetime
import math
import re
import sys
from decimal import Decimal
from enum import Enum
from numbers import Integral, Rational, Real
from typing import Any

from truedeck.recordable.refusal import Refusal

LARGEST_WHOLE = 10**4000  # Python refuses to spell a number that is much longer
CLOCK = re.compile(r"\bDate: +(?:\w+\.?, \d\d \w+\.? \d{4}|\d{4}-\d\d-\d\d \d\d:\d\d)|\bTime: +\d\d:\d\d:\d\d")


def native(item: Any) -> Any:
    """As a type of Python's own. A date becomes the text `2009-03-14`, with its time unless that is midnight."""
    item = item.value if isinstance(item, Enum) else item
    if getattr(getattr(item, "dtype", None), "str", "")[1:3] == "M8":
        item = item.astype("datetime64[us]")  # a finer one would turn into a count of nanoseconds
    item = item.tolist() if hasattr(item, "tolist") else item
    if isinstance(item, datetime.date | datetime.time):
        return None if item != item else str(item).removesuffix(" 00:00:00")
    return str(item) if type(item).__name__ in ("Period", "Interval") else item


def scalar(key: str, item: Any) -> int | float | str:
    item = native(item)
    if isinstance(item, bool):
        raise Refusal(key, "is True or False. Record it with record.claim, or turn it into a text")
    if isinstance(item, str):
        return item
    if hasattr(item, "as_text"):  # a summary of statsmodels, whose clock would make it stale at every run
        return CLOCK.sub(lambda clock: " " * len(clock[0]), item.as_text())
    if isinstance(item, Integral):
        return int(within(key, item, LARGEST_WHOLE))
    if not isinstance(item, Real | Decimal):
        raise Refusal(key, f"is {type(item).__name__}. Record a number, a text, a date, a list, a mapping or a table")
    if isinstance(item, Rational):
        return float(within(key, item, sys.float_info.max))
    if not math.isfinite(item):
        raise Refusal(key, f"is {item}, which no lecture can quote. Mend the computation, or record a text")
    return float(item)


def within(key: str, number: Any, limit: float) -> Any:
    if abs(number) > limit:
        raise Refusal(key, "is too large to store. Record its logarithm or its number of digits")
    return number
