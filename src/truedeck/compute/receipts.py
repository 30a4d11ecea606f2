"""What is kept of a computation's last run: what it recorded and wrote, and the inputs on which that rests."""

import posixpath
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypedDict
from urllib.parse import quote

from truedeck.compute.computation import Computation
from truedeck.compute.handover import Outcome
from truedeck.compute.inputs import Answers, moved_with_neighbours, still_hold
from truedeck.compute.questions import World
from truedeck.compute.results import Entry, PageRun, Results
from truedeck.compute.scripts import FOLDER
from truedeck.project.course import Course
from truedeck.system.files import digest

INCLUDED_TWICE = "Each page that includes a cell runs it. Record in one page only: any page can quote the key."
IMPORTED = (
    "Importing a file runs it. Move the code that they share to a library in a sub-folder, "
    "and record in one script only."
)


class Receipt(TypedDict):
    name: str
    context: str
    root: str
    inputs: Answers | None  # None if they are not all known, so that the computation must run again
    written: dict[str, str]
    # One from a cell has `within`: the index of the cell and of the line in it, which an edit of the prose leaves true.
    entries: list[dict[str, Any]]
    printed: list[list[str]]


def receipt_path(course: Course, computation: Computation) -> Path:
    name = f"/{computation.name}".removeprefix(f"/{FOLDER}/").removesuffix(".py")
    return course.records / f"{quote(name, safe='')}{f'.{computation.language}' if computation.cells else ''}.json"


def is_current(receipt: Receipt | None, context: str, world: World) -> bool:
    if not receipt or receipt["context"] != context or receipt["inputs"] is None:
        return False
    return (
        still_hold(receipt["inputs"], world)
        and still_hold({"content": receipt["written"]}, world)
        and not moved_with_neighbours(receipt["inputs"], receipt["root"], world.root)
    )


def receipt_of(
    course: Course, computation: Computation, outcome: Outcome, context: str, inputs: Answers | None
) -> Receipt:
    return Receipt(
        name=computation.name,
        context=context,
        root=str(course.root),
        inputs=inputs,
        written={name: digest(content) for name, content in outcome.files.items()},
        entries=[_anchored(entry, computation) for entry in outcome.entries],
        printed=outcome.printed,
    )


def results_in(receipts: dict[Computation, Receipt | None]) -> Results:
    results, recorded_by = Results(), dict[tuple[str, str, str], Computation]()
    for computation, receipt in receipts.items():
        entries = list(_entries_in(receipt, computation)) if receipt else []
        for entry in entries:
            if (other := recorded_by.setdefault((entry.kind, entry.key, entry.place), computation)) != computation:
                remedy = INCLUDED_TWICE if computation.cells and other.cells else IMPORTED
                both = f"{other.name} and {computation.name} both run this line"
                raise entry.error(f"`{entry.key}` is recorded twice, because {both}. {remedy}")
            results.add(entry)
        if receipt and computation.cells:
            page = results.pages.setdefault(computation.name, PageRun())
            page.entries += entries
            page.languages.add(computation.language)
            page.read |= set(map(posixpath.normpath, (receipt["inputs"] or {}).get("content", {})))
            page.printed |= zip((cell.cell for cell in computation.cells), receipt["printed"], strict=False)
    return results


def _entries_in(receipt: Receipt, computation: Computation) -> Iterator[Entry]:
    """Each at the place where its line stands now."""
    for stored in receipt["entries"]:
        fields = dict(stored)
        if within := fields.pop("within", None):
            cell = computation.cells[min(within[0], len(computation.cells) - 1)]  # the receipt may be out of date
            fields |= {"file": cell.file, "cell": cell.cell, "line": cell.line + within[1]}
        yield Entry(**fields)


def _anchored(entry: dict[str, Any], computation: Computation) -> dict[str, Any]:
    index = computation.cell_at(entry["file"], entry["line"])
    return entry if index is None else entry | {"within": [index, entry["line"] - computation.cells[index].line]}
