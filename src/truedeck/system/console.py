"""What truedeck says while it works. It goes to standard error, which leaves standard output to results."""

import os
import sys


def progress(message: str) -> None:
    # In one write, so that lines from two threads stay apart.
    print(f"{message}\n", end="", file=sys.stderr, flush=True)


def command(arguments: str) -> str:
    """A command, spelled the way the user started truedeck."""
    launcher = "python build.py" if os.environ.get("TRUEDECK_LAUNCHER") else "truedeck"
    return f"`{launcher} {arguments}`"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(names: list[str]) -> str:
    return f"{names[0]} and {len(names) - 1:,} more" if len(names) > 2 else " and ".join(names)


def as_sentence(text: str) -> str:
    """With a capital, unless it starts with the name of a folder."""
    return text if "/" in text.partition(" ")[0] else text[0].upper() + text[1:]
