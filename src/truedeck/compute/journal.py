"""The file in which all processes of a script note what they ask and do, one JSON list a line."""

import json
import os
from pathlib import Path
from typing import Literal, NamedTuple

from truedeck.compute.questions import Question

# Names the journal to the processes that a script starts.
VARIABLE = "TRUEDECK_JOURNAL"
# The exit status of a process that has no other way left to say so.
CANNOT_WRITE = 74

Deed = Literal[
    "made",  # a file was written from its start, or a folder was created
    "altered",  # a file was opened to be changed, or was removed
    "named",  # a file's name stands in code that was run
    "unseen",  # a program was started whose inputs cannot be followed
    "lost",  # a worker called `record`. The subject is the key, the file and the line, as JSON.
]


class Note(NamedTuple):
    kind: Question | Deed
    subject: str
    glimpse: str = ""


def append(journal: Path, note: Note) -> None:
    try:
        with journal.open("a", encoding="ascii") as file:
            file.write(json.dumps(note) + "\n")
    except OSError:
        os._exit(CANNOT_WRITE)  # the script could catch an exception, and go on unwatched


def read(journal: Path) -> list[Note]:
    # What follows the last line end is from a worker that was stopped while it wrote.
    return [Note(*json.loads(line)) for line in journal.read_bytes().split(b"\n")[:-1]] if journal.exists() else []
